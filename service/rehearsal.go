package service

import (
	"context"
	"fmt"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/forget"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/search"
	"github.com/stemma-memory/stemma/service/internal/write"
)

// rehearse asks of the record what the commonest requests do: write, search and delete.
func (s *Service) rehearse(ctx context.Context, tx *record.Tx) error {
	var refs []memory.Ref
	// Neo4j keeps a plan for each order of magnitude of a list.
	for _, size := range []int{1, 5, 20} {
		statements := make([]api.Statement, size)
		for i := range statements {
			statements[i] = api.Statement{Text: fmt.Sprint("rehearsal ", len(refs)+i), Origin: api.Origin{SourceID: new("rehearsal")}}
		}
		records, err := write.Rehearse(ctx, s.Remember, tx, statements)
		if err != nil {
			return err
		}
		for _, r := range records {
			refs = append(refs, r.Ref())
		}
		if err := search.Rehearse(ctx, tx, memory.Serials(refs)); err != nil {
			return err
		}
	}
	return forget.Rehearse(ctx, s.Forget, tx, refs[0].ID)
}
