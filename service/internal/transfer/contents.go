package transfer

import (
	"cmp"
	"slices"

	"github.com/stemma-memory/stemma/memory"
)

// contents is what an export has written so far. Later lines name only that,
// however the namespace has changed. It takes 16 bytes for most records.
type contents struct {
	// ordered is sorted. strays holds the records that were written out of their order.
	ordered []entry
	strays  map[int64]entry
}

type entry struct {
	serial int64
	// lastStatement is the Seq of a memory's newest, and 0 for a trail.
	lastStatement int64
}

// add notes a record. All serials up to reached have been listed.
func (c *contents) add(r *memory.Record, reached int64) {
	e := entry{serial: r.Serial}
	if !r.Trail {
		e.lastStatement = r.Statements[len(r.Statements)-1].Seq
	}
	if e.serial <= reached && (len(c.ordered) == 0 || c.ordered[len(c.ordered)-1].serial < e.serial) {
		c.ordered = append(c.ordered, e)
		return
	}
	if c.strays == nil {
		c.strays = map[int64]entry{}
	}
	c.strays[e.serial] = e
}

func (c *contents) find(serial int64) entry {
	if i, found := slices.BinarySearchFunc(c.ordered, serial, func(e entry, serial int64) int { return cmp.Compare(e.serial, serial) }); found {
		return c.ordered[i]
	}
	return c.strays[serial]
}

func (c *contents) has(serial int64) bool { return c.find(serial).serial != 0 }

func (c *contents) hasMemory(serial int64) bool { return c.find(serial).lastStatement != 0 }

// hasStatement reports whether a statement that a memory has now was there when the memory was written.
func (c *contents) hasStatement(serial, seq int64) bool { return seq <= c.find(serial).lastStatement }
