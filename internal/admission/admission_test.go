package admission

import (
	"bytes"
	"context"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/stemma-memory/stemma/internal/fair"
)

const patience = 30 * time.Second

// onGate runs a test on a fake clock, and checks that nothing is held once its requests have ended.
func onGate(t *testing.T, test func(t *testing.T, g *Gate)) {
	synctest.Test(t, func(t *testing.T) {
		g := NewGate(patience)
		t.Cleanup(func() {
			synctest.Wait()
			report := g.Report()
			for name, load := range report.Queues {
				if load != (fair.Load{}) || report.BodyBytes+report.ParkedBytes > 0 {
					t.Errorf("%s is left with %+v of %+v", name, load, report)
				}
			}
		})
		test(t, g)
	})
}

// crowd starts requests that run until the test ends.
func crowd(t *testing.T, g *Gate, n int, namespace string, lane Lane, do func(*Ticket)) {
	for range n {
		go func() {
			_, ticket := g.Enter(t.Context(), namespace, lane)
			defer ticket.Close()
			do(ticket)
			<-t.Context().Done()
		}()
	}
	synctest.Wait()
}

// request returns how long a request with a body of this size waited.
func request(ctx context.Context, g *Gate, namespace string, lane Lane, size int) (time.Duration, error) {
	start := time.Now()
	_, ticket := g.Enter(ctx, namespace, lane)
	defer ticket.Close()
	_, err := ticket.Receive(bytes.NewReader(make([]byte, size)), int64(size))
	if err == nil {
		err = ticket.Start(size)
	}
	return time.Since(start), err
}

func passes(t *testing.T, g *Gate, namespace string, lane Lane, size int) {
	t.Helper()
	if waited, err := request(t.Context(), g, namespace, lane, size); waited > 0 || err != nil {
		t.Errorf("waited %v, with %v", waited, err)
	}
}

func isRefused(t *testing.T, g *Gate, namespace string, lane Lane, size int) {
	t.Helper()
	if waited, err := request(t.Context(), g, namespace, lane, size); waited != patience || err != ErrBusy {
		t.Errorf("waited %v, with %v", waited, err)
	}
}

// stalled is a client that sends nothing more.
type stalled struct{ context.Context }

func (s stalled) Read([]byte) (int, error) { return 0, s.wait() }

func (s stalled) wait() error {
	<-s.Done()
	return s.Err()
}

func stallsAfter(t *testing.T, size int) io.Reader {
	return io.MultiReader(bytes.NewReader(make([]byte, size)), stalled{t.Context()})
}

func TestWritersHoldUpOnlyTheirOwnNamespacesWrites(t *testing.T) {
	onGate(t, func(t *testing.T, g *Gate) {
		crowd(t, g, 500, "busy", Write, func(ticket *Ticket) { _ = ticket.Start(0) })
		crowd(t, g, 50, "busy", Write, func(ticket *Ticket) { _ = ticket.Start(MaxBody) })
		passes(t, g, "busy", Read, 100)
		passes(t, g, "other", Write, 100)
		passes(t, g, "other", Write, 2*mib)
		isRefused(t, g, "busy", Write, 100)
	})
}

func TestStalledBodiesHoldLittle(t *testing.T) {
	onGate(t, func(t *testing.T, g *Gate) {
		crowd(t, g, 500, "a", Write, func(ticket *Ticket) { _, _ = ticket.Receive(stallsAfter(t, 10), MaxBody) })
		passes(t, g, "a", Write, 2*mib)

		crowd(t, g, 5, "a", Write, func(ticket *Ticket) { _, _ = ticket.Receive(stallsAfter(t, mib+1), MaxBody) })
		if got, want := g.Report().BodyBytes, 5*mib+2*MaxBody; got != want {
			t.Errorf("%d bytes are reserved, want %d", got, want)
		}
		passes(t, g, "a", Write, mib)
		passes(t, g, "other", Write, 2*mib)
		isRefused(t, g, "a", Write, 2*mib)
	})
}

func TestStalledRepliesGiveUpTheirSlotsUntilTheyFillTheirMemory(t *testing.T) {
	onGate(t, func(t *testing.T, g *Gate) {
		reply := func(ticket *Ticket) {
			if ticket.Start(0) == nil {
				_ = ticket.Send(mib/2, stalled{t.Context()}.wait)
			}
		}
		crowd(t, g, 128, "a", Read, reply)
		passes(t, g, "a", Read, 0)
		crowd(t, g, 64, "a", Read, reply)
		passes(t, g, "other", Read, 0)
		isRefused(t, g, "a", Read, 0)
	})
}

func TestStalledStreamsHoldNoSlot(t *testing.T) {
	onGate(t, func(t *testing.T, g *Gate) {
		crowd(t, g, 20, "a", Stream, func(ticket *Ticket) {
			_ = ticket.Start(0)
			_ = ticket.Send(smallBody, stalled{t.Context()}.wait)
		})
		crowd(t, g, 20, "a", Stream, func(ticket *Ticket) {
			_ = ticket.Start(0)
			_, _ = io.Copy(io.Discard, ticket.Lines(stallsAfter(t, 1000)))
		})
		passes(t, g, "a", Stream, 0)
	})
}

func TestALongLineIsPaidForUntilItEnds(t *testing.T) {
	onGate(t, func(t *testing.T, g *Gate) {
		body, client := io.Pipe()
		crowd(t, g, 1, "a", Stream, func(ticket *Ticket) { _, _ = io.Copy(io.Discard, ticket.Lines(body)) })
		defer client.Close()
		for _, step := range []struct {
			send string
			want int
		}{{strings.Repeat("short\n", mib), 0}, {strings.Repeat("x", 2*mib), mib + MaxBody}, {"\nshort", 0}} {
			_, _ = io.WriteString(client, step.send)
			if synctest.Wait(); g.Report().BodyBytes != step.want {
				t.Errorf("after %.5q: %d bytes are reserved, want %d", step.send, g.Report().BodyBytes, step.want)
			}
		}
	})
}

func TestARelayNeverWaitsForItself(t *testing.T) {
	onGate(t, func(t *testing.T, g *Gate) {
		ctx, relay := g.Enter(t.Context(), "a", Relay)
		defer relay.Close()
		_, _ = relay.Receive(bytes.NewReader(make([]byte, MaxBody)), MaxBody)
		_ = relay.Start(MaxBody)
		crowd(t, g, 1, "a", Relay, func(ticket *Ticket) { _, _ = ticket.Receive(stallsAfter(t, mib+1), -1) })
		if waited, err := request(ctx, g, "a", Write, MaxBody); waited > 0 || err != nil {
			t.Errorf("waited %v, with %v", waited, err)
		}
	})
}

func TestBodiesArriveWholeAtEveryBoundary(t *testing.T) {
	onGate(t, func(t *testing.T, g *Gate) {
		all := bytes.Repeat([]byte("0123456"), MaxBody/7+1)
		for _, size := range []int{0, smallBody, smallBody + 1, mib, mib + 1, MaxBody, MaxBody + 1} {
			for _, length := range []int64{int64(size), -1} {
				_, ticket := g.Enter(t.Context(), "a", Write)
				got, err := ticket.Receive(iotest.HalfReader(bytes.NewReader(all[:size])), length)
				if ticket.Close(); size > MaxBody && err != ErrTooLarge || size <= MaxBody && (err != nil || !bytes.Equal(got, all[:size])) {
					t.Errorf("%d bytes announced as %d: got %d, with %v", size, length, len(got), err)
				}
			}
		}
	})
}
