package admission

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/internal/fair"
	"github.com/stemma-memory/stemma/internal/problem"
)

// ErrBusy refuses a request that has waited for as long as it may.
var ErrBusy = problem.Down("the service is busy, most likely with this namespace's other requests; send fewer at once, and try again shortly", nil)

// Ticket is all that one request holds. It is not safe for concurrent use.
type Ticket struct {
	gate *Gate
	ctx  context.Context
	lane Lane
	// patience is how much longer the request may wait.
	patience time.Duration
	// relayed is true for a request that a Relay makes, which has paid for the body.
	relayed bool
	// refusal is why the gate broke off a stream.
	refusal error

	// body has a hold for each tier that the body has reached.
	body            []hold
	slot, processor hold
}

// hold releases what was acquired, and is nil if nothing is held.
type hold func()

func (h *hold) release() {
	if *h != nil {
		(*h)()
		*h = nil
	}
}

type ticketKey struct{}

// TicketOf returns the ticket of a context that Enter returned, and otherwise nil.
func TicketOf(ctx context.Context) *Ticket {
	t, _ := ctx.Value(ticketKey{}).(*Ticket)
	return t
}

// wait spends the request's patience on a queue.
func (t *Ticket) wait(q *fair.Queue, amount int) (hold, error) {
	if release, ok := q.TryAcquire(t.ctx, amount); ok {
		return release, nil
	}
	start := time.Now()
	ctx, cancel := context.WithTimeout(t.ctx, t.patience)
	defer cancel()
	release, err := q.Acquire(ctx, amount)
	t.patience -= time.Since(start)
	if err != nil {
		return nil, ErrBusy
	}
	return release, nil
}

// Start waits for a slot in which to work on a body of this size.
func (t *Ticket) Start(size int) (err error) {
	switch {
	case size > smallBody && !t.relayed:
		t.slot, err = t.wait(t.gate.bulk, max(size, bulkUnit))
	case t.lane == Read:
		t.slot, err = t.wait(t.gate.reads, 1)
	case t.lane == Write:
		t.slot, err = t.wait(t.gate.writes, 1)
	case t.lane == Stream:
		t.slot, err = t.wait(t.gate.streams, 1)
	}
	return err
}

// StartComputing waits for the processor, and holds it until StopComputing or
// Send. If the client has gone, the work goes on without it.
func (t *Ticket) StartComputing() {
	t.processor.release()
	t.processor, _ = fair.Processor.Acquire(t.ctx, 1)
}

// StopComputing releases the processor.
func (t *Ticket) StopComputing() { t.processor.release() }

// Send calls write, which hands the client size bytes and may have to wait for it.
// That ends the request's work, except that a stream goes on.
func (t *Ticket) Send(size int, write func() error) error {
	t.StopComputing()
	if t.lane == Stream && t.slot != nil {
		if err := t.park(size+streamState, write); err != nil {
			return err
		}
		return t.resume()
	}
	t.releaseBody()
	if size <= smallBody {
		t.slot.release()
		return write()
	}
	return t.park(size, write)
}

// park trades the slot for room in memory while await waits for the client. If
// there is no room the request keeps its slot, so that a namespace whose clients
// have stalled holds up only itself, and can't fill the memory.
func (t *Ticket) park(size int, await func() error) error {
	if release, ok := t.gate.parked.TryAcquire(t.ctx, size); ok {
		defer release()
		t.slot.release()
	}
	return await()
}

// resume takes a stream's slot back. A stream that has begun waits as long as it takes.
func (t *Ticket) resume() (err error) {
	if t.slot == nil {
		t.slot, err = t.gate.streams.Acquire(t.ctx, 1)
	}
	return err
}

func (t *Ticket) releaseBody() {
	for i := range t.body {
		t.body[i].release()
	}
	t.body = nil
}

// Refusal returns the error with which the gate broke off a stream, or nil.
func (t *Ticket) Refusal() error { return t.refusal }

// Close releases all that the request holds.
func (t *Ticket) Close() {
	t.processor.release()
	t.slot.release()
	t.releaseBody()
}
