package neo4j

import (
	"context"
	"errors"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

// errViewed rolls back the transaction of a view.
var errViewed = errors.New("the view has ended")

// View implements graphrepo.Store. Neo4j has no snapshots, so it holds the namespace's lock.
func (s *Store) View(ctx context.Context, namespace string, do func(graphrepo.Reader, graphrepo.Position) error) error {
	err := s.transact(ctx, func(tx runner) error {
		in := scope{tx, namespace}
		at, err := one(ctx, in, "transfer/hold", nil, func(r row) graphrepo.Position {
			return graphrepo.Position{Clock: as[int64](r[0]), Sweeping: as[bool](r[1])}
		})
		if err != nil {
			return err
		}
		if err := do(in, at); err != nil {
			return err
		}
		return errViewed
	})
	if errors.Is(err, errViewed) {
		return nil
	}
	return err
}

func (s scope) Serials(ctx context.Context, after int64, limit int) ([]int64, error) {
	return collect(ctx, s, "transfer/serials", params{"after": after, "limit": limit}, first[int64])
}

func (s scope) Outlines(ctx context.Context, serials []int64) ([]graphrepo.Outline, error) {
	return collect(ctx, s, "transfer/outlines", params{"serials": serials}, func(r row) graphrepo.Outline {
		parents := asList[int64](r[2])
		slices.Sort(parents)
		return graphrepo.Outline{Node: memory.Node{Ref: decodeRef(r), Parents: parents}, Size: asInt(r[3])}
	})
}

func (s scope) Voices(ctx context.Context, statements map[int64][]int64) ([]graphrepo.Voice, error) {
	asked := make([]params, 0, len(statements))
	for serial, seqs := range statements {
		asked = append(asked, params{"serial": serial, "seqs": seqs})
	}
	return collect(ctx, s, "transfer/voices", params{"asked": asked}, func(r row) graphrepo.Voice {
		return graphrepo.Voice{Memory: decodeRef(r), Seq: as[int64](r[2]), Source: as[string](r[3]), Current: as[bool](r[4])}
	})
}

func (s scope) RevokedSources(ctx context.Context, after string, limit int) ([]string, error) {
	return collect(ctx, s, "transfer/revoked_sources", params{"after": after, "limit": limit}, first[string])
}

func (s scope) LastReceipt(ctx context.Context) (int64, error) {
	return one(ctx, s, "transfer/last_receipt", nil, first[int64])
}

func (s scope) Burying(ctx context.Context, serials []int64) (bool, error) {
	return one(ctx, s, "transfer/burying", params{"serials": serials}, first[bool])
}

// Revive gives each trail the negative of its serial, until its memory has taken over its links.
func (s scope) Revive(ctx context.Context, records []*memory.Record, stamp graphrepo.Stamp) error {
	serials := column(records, func(r *memory.Record) int64 { return r.Serial })
	if err := exec(ctx, s, "transfer/set_aside", params{"serials": serials}); err != nil {
		return err
	}
	if err := s.Save(ctx, records, stamp); err != nil {
		return err
	}
	if err := exec(ctx, s, "transfer/take_over", params{"serials": serials}); err != nil {
		return err
	}
	_, err := s.Remove(ctx, column(serials, func(serial int64) int64 { return -serial }))
	return err
}
