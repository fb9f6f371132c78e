package transfer

import (
	"reflect"

	"github.com/stemma-memory/stemma/internal/archive"
	"github.com/stemma-memory/stemma/internal/journal"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// withholding is how an import treats what the journal says has been forgotten.
type withholding struct {
	// index is nil if there is no journal.
	index     *journal.Index
	resurrect bool
	// removed are the serials in the file of the memories that went with their descendants.
	removed map[int64]bool
}

// forgotten returns the fate of an identity, or Kept if the import brings it back.
func (r *restorer) forgotten(identity string, fate journal.Fate) journal.Fate {
	if fate != journal.Kept && r.withholding.resurrect {
		r.resurrected = append(r.resurrected, identity)
		return journal.Kept
	}
	return fate
}

// withhold returns a memory's line without what has been forgotten of it, or as a trail if that is all. It returns nil if nothing has.
func (r *restorer) withhold(line *archive.Record) *archive.Record {
	w := r.withholding
	if w.index == nil || line.Type != archive.TypeMemory {
		return nil
	}
	asTrail, weakened := *line, *line
	asTrail.Type, weakened.Statements = archive.TypeTrail, nil
	for _, s := range line.Statements {
		identity := journal.Identity(line.ID, s.Source, s.CreatedAt)
		switch r.forgotten(identity, w.index.FateOf(r.Namespace, identity)) {
		case journal.Kept:
			weakened.Statements = append(weakened.Statements, s)
		case journal.Removed:
			w.removed[line.Serial] = true
			return &asTrail
		case journal.Buried:
			return &asTrail
		}
	}
	weakened.Statements = memory.Withdrawal{Gone: w.removed}.Leaves(weakened.Statements)
	switch {
	case len(weakened.Statements) == 0:
		return &asTrail
	case reflect.DeepEqual(weakened.Statements, line.Statements):
		return nil
	}
	weakened.Amendments.DropBefore(weakened.Statements[0].Seq)
	return &weakened
}

func (r *restorer) withholdsAssertion(a *knowledge.Assertion) bool {
	index := r.withholding.index
	return index != nil && index.Withholds(r.Namespace, a) && r.forgotten(journal.AssertionItem(a).Identity, journal.Withdrawn) != journal.Kept
}
