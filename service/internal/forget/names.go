package forget

import (
	"context"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// addRenamings sees to it that no assertion keeps a type or a name that only the removed ones stated.
func (p *plan) addRenamings(ctx context.Context, tx *record.Tx, removed, testators []knowledge.Assertion, holds *record.HoldChanges) error {
	loss := record.NameLoss{Gone: lists.Set(p.Unassert), Testators: testators}
	for _, a := range removed {
		loss.Stated = append(loss.Stated, a.Stated()...)
	}
	renamings, remaining, err := loss.Renamings(ctx, tx)
	for _, renaming := range renamings {
		a := p.afterwards(remaining[renaming.Seq])
		holds.Add([]knowledge.Assertion{a}, -1)
		renaming.Apply(&a)
		holds.Add([]knowledge.Assertion{a}, +1)
	}
	p.Rename = renamings
	return err
}
