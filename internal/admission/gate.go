// Package admission bounds the requests that run at once and the memory that
// their bodies and replies hold, for each namespace and in all. It touches only
// its own queues and the processor's.
//
// A request takes memory for its body first, from the small tier to the large,
// and a slot after that. Nothing waits for an earlier one of these while it
// holds a later one, so no two requests wait for each other.
package admission

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/internal/fair"
)

const (
	mib = 1 << 20

	// MaxBody is the size of the largest body that is read whole.
	MaxBody = 16 * mib
	// smallBody is not counted: it is about what a connection's own buffers take.
	smallBody = 64 << 10
	// bulkUnit is the least that a body beyond smallBody counts as while it is worked on.
	bulkUnit = 2 * mib
	// streamState stands for what an export or an import keeps between reads or writes.
	streamState = mib
)

// Lane is a kind of work with slots of its own, so that a namespace's reads do not queue behind its writes.
type Lane int

// The lanes.
const (
	// Read is for requests that change nothing.
	Read Lane = iota
	// Write is for the other requests.
	Write
	// Stream is for exports and imports, which give up their slot whenever they wait for the client.
	Stream
	// Relay is for a request that does its work by making others. It takes no slot that they need.
	Relay
)

// Gate admits the requests of one service.
type Gate struct {
	patience time.Duration
	tenants  fair.Tenants

	reads, writes, streams *fair.Queue
	// bulk takes the place of a lane for a large body. It counts bytes, since a decoded body takes several times its size.
	bulk *fair.Queue
	// tiers hold the bodies that are arriving, waiting or being worked on.
	tiers []tier
	// parked holds the replies and streams that wait for their client.
	parked *fair.Queue
}

// tier is the memory for bodies of one range of sizes. A body reserves room in a
// tier only once it has filled the one below, so a client that announces much
// and sends little holds little, and stalled large bodies leave room for smaller ones.
type tier struct {
	above, upTo int
	*fair.Queue
}

// NewGate returns a gate at which a request waits for at most patience.
func NewGate(patience time.Duration) *Gate {
	requests := fair.Limits{Total: 256, Alone: 64, Shared: 16}
	halfTheCores := min(max(fair.Cores/2, 1), 8)
	return &Gate{
		patience: patience,
		reads:    fair.NewQueue(requests),
		writes:   fair.NewQueue(requests),
		streams:  fair.NewQueue(fair.Limits{Total: 16, Alone: 8, Shared: halfTheCores}),
		bulk:     fair.NewQueue(fair.Limits{Total: 2*MaxBody + 2*bulkUnit, Alone: MaxBody, Shared: halfTheCores * bulkUnit}),
		tiers: []tier{
			{smallBody, mib, newBudget(48*mib, 16*mib)},
			{mib, MaxBody, newBudget(6*MaxBody, 2*MaxBody)},
			{MaxBody, 4 * MaxBody, newBudget(4*MaxBody, 4*MaxBody)}, // Only a line of an import is this long.
		},
		parked: newBudget(256*mib, 64*mib),
	}
}

func newBudget(total, each int) *fair.Queue {
	return fair.NewQueue(fair.Limits{Total: total, Alone: each, Shared: each})
}

// Enter starts a request. The work that is done with the returned context counts
// against the namespace. The caller closes the ticket.
func (g *Gate) Enter(ctx context.Context, namespace string, lane Lane) (context.Context, *Ticket) {
	t := &Ticket{gate: g, lane: lane, patience: g.patience, relayed: TicketOf(ctx) != nil}
	t.ctx = context.WithValue(g.tenants.With(ctx, namespace), ticketKey{}, t)
	return t.ctx, t
}

// Report is the load of a gate.
type Report struct {
	// Queues has a fixed set of names.
	Queues map[string]fair.Load
	// BodyBytes are reserved for bodies, and ParkedBytes for what waits for a client.
	BodyBytes, ParkedBytes int
}

// Report returns the load of the gate and of the processor.
func (g *Gate) Report() Report {
	var bodies fair.Load
	for _, tier := range g.tiers {
		load := tier.Load()
		bodies.Held += load.Held
		bodies.Waiters += load.Waiters
	}
	bodies.Holders = g.tiers[0].Load().Holders // A body in a higher tier is in this one too.
	return Report{
		Queues: map[string]fair.Load{
			"read": g.reads.Load(), "write": g.writes.Load(), "stream": g.streams.Load(), "bulk": g.bulk.Load(),
			"body": bodies, "processor": fair.Processor.Load(),
		},
		BodyBytes: bodies.Held, ParkedBytes: g.parked.Load().Held,
	}
}
