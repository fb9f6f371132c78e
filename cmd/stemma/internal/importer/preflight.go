package importer

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
)

// mostLookups is how many ids are asked for one by one. For more, the namespace is listed.
const mostLookups = 250

// preflight finds what would be refused halfway, or do harm, before anything is written.
func (p *Plan) preflight(ctx context.Context, to *client.Namespace) error {
	source, err := to.Source(ctx, p.Source)
	if err != nil && client.Code(err) != string(problem.NotFound) {
		return err
	}
	if source.Revoked {
		return &api.Problem{Status: http.StatusConflict, Code: string(problem.SourceRevoked),
			Detail: fmt.Sprintf("the source %q has been revoked; restore it, or give this import another with --source", p.Source)}
	}
	err = p.stage.needs(func(at place, id string) error {
		_, err := to.Memory(ctx, id)
		if client.Code(err) == string(problem.NotFound) {
			return at.wrap(&api.Problem{Status: http.StatusUnprocessableEntity, Code: string(problem.UnknownParent),
				Detail: fmt.Sprintf("links to the memory %q, which is neither in the namespace nor earlier in the file; put its record first", id)})
		}
		return err
	})
	if err != nil || p.stage.options.Overwrite {
		return err
	}
	return p.stage.checkIDs(ctx, to)
}

// checkIDs refuses a file whose ids belong to other memories, as when two spreadsheets number their rows.
func (s *stage) checkIDs(ctx context.Context, to *client.Namespace) error {
	if len(s.ownIDs) > mostLookups {
		for m, err := range to.Memories(ctx, api.MemoryFilter{}) {
			if err = cmp.Or(err, s.checkClash(m)); err != nil {
				return err
			}
		}
		return nil
	}
	for _, id := range s.ownIDs {
		m, err := to.Memory(ctx, id)
		if client.Code(err) == string(problem.NotFound) {
			continue
		}
		if err = cmp.Or(err, s.checkClash(m)); err != nil {
			return err
		}
	}
	return nil
}

// checkClash lets records have a stored memory's id if one of them shows that it means that memory.
func (s *stage) checkClash(stored api.Memory) error {
	var first place
	meant := false
	err := s.about(memoryItem, stored.ID, func(record item) error {
		var m api.Statement
		if err := json.Unmarshal(record.body, &m); err != nil {
			return err
		}
		first = cmp.Or(first, record.at)
		meant = meant || m.ExpectedVersion != nil || text.Canonical(m.Text) == text.Canonical(stored.Text) ||
			slices.Contains(stored.Provenance.Sources, *m.SourceID)
		return nil
	})
	if err != nil || first == "" || meant {
		return err
	}
	return first.wrap(&api.Problem{Status: http.StatusConflict, Code: string(problem.VersionConflict), Detail: fmt.Sprintf(
		"the id %q belongs to a memory with another text and source; rename the id column if it only numbers the rows, or give --overwrite to edit such memories", stored.ID)})
}
