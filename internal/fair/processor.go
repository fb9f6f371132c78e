package fair

import (
	"context"
	"runtime"
)

// Cores is how many goroutines the process runs at once.
var Cores = runtime.GOMAXPROCS(0)

// ProcessorSlots is the most slots of Processor that are held at once.
var ProcessorSlots = 2 * (Cores + 1)

// Processor is held for one stretch of computing: a read of SQLite, a search of
// the embedded index, the decoding of a body or the encoding of a reply. Go's
// scheduler treats all goroutines alike, so without it a tenant's share of the
// processor would be its share of the requests.
//
// A holder must not wait for a lock, a server, a client or another slot. A
// tenant leaves a core free while another is active, and a newcomer finds a slot
// at once.
var Processor = NewQueue(Limits{Total: ProcessorSlots, Alone: Cores + 1, Shared: Cores - 1, TenantsOnly: true})

// Compute calls work while it holds Processor. It fails only if ctx ends first.
func Compute(ctx context.Context, work func()) error {
	release, err := Processor.Acquire(ctx, 1)
	if err != nil {
		return err
	}
	defer release()
	work()
	return nil
}
