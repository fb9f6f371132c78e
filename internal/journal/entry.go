// Package journal is the format and the file of the journal, which outlives a restore
// and says what has been forgotten. It holds no text of a memory, and touches no store.
package journal

import (
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// Format is the newest that this code reads.
const Format = 1

// The operations that are no forgetting. Any other is that of a receipt.
const (
	// Adopt says that a record keeps this journal.
	Adopt = "adopt"
	// Restore lifts the block on a source.
	Restore = "restore"
	// Resurrect says that an import has brought back the memories and assertions that it names.
	Resurrect = "resurrect"
)

// Entry is one change, or a part of a large one. It says nothing of what was written after Seq.
type Entry struct {
	Format    int       `json:"format"`
	ID        string    `json:"id"`
	Namespace string    `json:"namespace,omitzero"`
	Seq       int64     `json:"seq"`
	At        time.Time `json:"at"`
	Operation string    `json:"operation"`
	// Receipt is the id of the forgetting's. Only its last part has Counts, and what follows them.
	Receipt string `json:"receipt,omitzero"`
	// Source is the one that was revoked or restored.
	Source string `json:"source,omitzero"`

	// Removed went with their descendants, Buried without, and Weakened lost the statements in Withdrawn.
	Removed    []Item   `json:"removed,omitzero"`
	Buried     []Item   `json:"buried,omitzero"`
	Weakened   []Item   `json:"weakened,omitzero"`
	Withdrawn  []string `json:"withdrawn,omitzero"`
	Assertions []Item   `json:"assertions,omitzero"`
	// Places are those of the turns that went, and Bars the keys of the facts that were themselves forgotten.
	Places []memory.Place `json:"places,omitzero"`
	Bars   []string       `json:"bars,omitzero"`

	Counts *api.Counts `json:"counts,omitzero"`
	Actor  string      `json:"actor,omitzero"`
	Reason string      `json:"reason,omitzero"`
	// Subjects are the keys of the entities and relations that went with all their assertions.
	Subjects []string `json:"subjects,omitzero"`
}

// Item is a memory by its serial, or an assertion by its Seq, with an identity that survives an import.
type Item struct {
	Serial   int64  `json:"serial"`
	Identity string `json:"is"`
}

// Identity names a memory's statement. A memory has that of its first.
func Identity(memoryID, source string, created time.Time) string {
	return memory.Digest(memoryID, source, strconv.FormatInt(created.UnixNano(), 10))
}

// ItemOf returns a memory's.
func ItemOf(m *memory.Memory) Item { return Item{m.Serial, Identity(m.ID, m.Sources[0], m.CreatedAt)} }

// AssertionItem returns an assertion's.
func AssertionItem(a *knowledge.Assertion) Item {
	return Item{a.Seq, Identity(strconv.FormatInt(a.Seq, 10), a.Source, a.At)}
}

// itemsPerPart keeps a line and its replay small.
const itemsPerPart = 1000

// Parts splits an entry into some that are applied in order, and gives each its id.
func (e Entry) Parts() (parts []Entry) {
	for more := true; more; {
		part := Entry{
			Format: Format, ID: fmt.Sprintf("%s/%06d", e.ID, len(parts)), Namespace: e.Namespace,
			Seq: e.Seq, At: e.At, Operation: e.Operation, Receipt: e.Receipt, Source: e.Source,
		}
		// A fact is weakened once all its turns have gone.
		if len(e.Removed) <= itemsPerPart {
			part.Weakened = take(&e.Weakened)
		}
		part.Removed, part.Buried, part.Assertions = take(&e.Removed), take(&e.Buried), take(&e.Assertions)
		part.Withdrawn, part.Places, part.Bars = take(&e.Withdrawn), take(&e.Places), take(&e.Bars)
		more = len(e.Removed)+len(e.Buried)+len(e.Weakened)+len(e.Withdrawn)+len(e.Assertions)+len(e.Places)+len(e.Bars) > 0
		if !more {
			part.Counts, part.Actor, part.Reason, part.Subjects = e.Counts, e.Actor, e.Reason, e.Subjects
		}
		parts = append(parts, part)
	}
	return parts
}

func take[T any](items *[]T) []T {
	if len(*items) == 0 {
		return nil
	}
	taken := lists.First(*items, itemsPerPart)
	*items = (*items)[len(taken):]
	return taken
}

// Encode returns the entry as the record and the file have it.
func (e Entry) Encode() string {
	encoded, _ := json.Marshal(e) // It holds nothing that can't be encoded.
	return string(encoded)
}

// Decode reads and checks what Encode has returned.
func Decode(body string) (e Entry, err error) {
	if json.Unmarshal([]byte(body), &e) != nil || e.Format < 1 || text.CheckName("id", e.ID) != nil || e.Seq <= 0 ||
		e.Operation != Adopt && text.CheckID("namespace", e.Namespace) != nil {
		return e, errDamaged
	}
	if e.Format > Format {
		return e, fmt.Errorf("has format %d, and this release reads up to format %d; upgrade Stemma", e.Format, Format)
	}
	return e, nil
}
