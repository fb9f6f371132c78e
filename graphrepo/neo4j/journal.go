package neo4j

import (
	"context"

	"github.com/stemma-memory/stemma/graphrepo"
)

// AddEntry implements graphrepo.Journal.
func (s *Store) AddEntry(ctx context.Context, entry graphrepo.Entry) error {
	return scope{runner: s}.AddEntry(ctx, entry)
}

func (s scope) AddEntry(ctx context.Context, e graphrepo.Entry) error {
	return exec(ctx, s, "journal/add", params{"id": e.ID, "seq": e.Seq, "body": e.Body})
}

func (s scope) HasEntry(ctx context.Context, id string) (bool, error) {
	if id == "" {
		n, err := one(ctx, s, "journal/count", nil, decodeCount)
		return n > 0, err
	}
	found, err := collect(ctx, s, "journal/by_id", params{"ids": []string{id}, "whole": false}, decodeEntry)
	return len(found) > 0, err
}

// CountEntries implements graphrepo.Journal.
func (s *Store) CountEntries(ctx context.Context) (int, error) {
	return one(ctx, s, "journal/count", nil, decodeCount)
}

func decodeEntry(r row) graphrepo.Entry {
	return graphrepo.Entry{ID: as[string](r[0]), Seq: as[int64](r[1]), Body: as[string](r[2])}
}

// NewestEntries implements graphrepo.Journal.
func (s *Store) NewestEntries(ctx context.Context, limit int) ([]graphrepo.Entry, error) {
	return collect(ctx, s, "journal/newest", params{"limit": limit}, decodeEntry)
}

// Entries implements graphrepo.Journal.
func (s *Store) Entries(ctx context.Context, ids []string, whole bool) ([]graphrepo.Entry, error) {
	return collect(ctx, s, "journal/by_id", params{"ids": ids, "whole": whole}, decodeEntry)
}
