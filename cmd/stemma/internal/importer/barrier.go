package importer

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
)

// barrier holds back the memories of revoked sources, and what derives from
// them. The service does that within one request, but would refuse a child as
// an orphan if its parent was left out of an earlier one.
type barrier struct {
	sources, ids map[string]bool
}

func (b *barrier) load(ctx context.Context, from *client.Namespace) error {
	b.sources, b.ids = map[string]bool{}, map[string]bool{}
	for source, err := range from.Sources(ctx) {
		if err != nil {
			return err
		}
		if source.Revoked {
			b.sources[source.ID] = true
		}
	}
	return nil
}

// admit returns the items that may be sent.
func (b *barrier) admit(batch []item) (admitted []item, err error) {
	if len(b.sources) == 0 {
		return batch, nil
	}
	barred := func(id string) bool { return b.ids[id] }
	for _, next := range batch {
		var m api.Statement
		if err := json.Unmarshal(next.body, &m); err != nil {
			return nil, err
		}
		if b.sources[*m.SourceID] || slices.ContainsFunc(m.DerivedFrom, barred) {
			b.ids[*m.ID] = true
			continue
		}
		delete(b.ids, *m.ID) // Another source states it, so it will be there.
		m.Supersedes = slices.DeleteFunc(m.Supersedes, barred)
		if next.body, err = encode(m); err != nil {
			return nil, err
		}
		admitted = append(admitted, next)
	}
	return admitted, nil
}
