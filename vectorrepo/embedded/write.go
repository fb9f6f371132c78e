package embedded

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// changes are what a transaction did to the points. A removed one is nil.
type changes map[place]*vectorrepo.Point

// write runs a transaction, and repeats its changes in memory once they are on disk.
func (x *Index) write(ctx context.Context, do func(tx *sqlitedb.Tx, dimensions int, made changes) error) error {
	return x.db.Write(ctx, func(tx *sqlitedb.Tx) error {
		dimensions, err := x.usable()
		if err != nil {
			return err
		}
		made := changes{}
		tx.OnCommit(func() { x.publish(made) })
		return do(tx, dimensions, made)
	})
}

// publish runs in the writer's turn. It swaps in one segment at a time, so
// that scattered changes never hold two copies of a namespace.
func (x *Index) publish(made changes) {
	byNamespace := map[namespaceID][]edit{}
	for at, p := range made {
		byNamespace[at.namespace] = append(byNamespace[at.namespace], edit{at.serial, p})
	}
	for id, edits := range byNamespace {
		slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(a.serial, b.serial) })
		for s := x.shelves[id]; len(edits) > 0; {
			s, edits = s.apply(edits)
			x.mu.Lock()
			x.shelves[id] = s
			if len(s) == 0 {
				delete(x.shelves, id)
			}
			x.mu.Unlock()
		}
	}
}

// Upsert implements vectorrepo.Index. It stores all of the points or none.
func (x *Index) Upsert(ctx context.Context, points []vectorrepo.Point) error {
	return x.write(ctx, func(tx *sqlitedb.Tx, dimensions int, made changes) error {
		for i := range points {
			if err := checkShape(&points[i], dimensions); err != nil {
				return err
			}
			if err := upsert(ctx, tx, &points[i], made); err != nil {
				return err
			}
		}
		return nil
	})
}

func upsert(ctx context.Context, tx *sqlitedb.Tx, p *vectorrepo.Point, made changes) error {
	at := place{idOf(p.Namespace), p.Serial}
	buried, err := sqlitedb.Value[bool](ctx, tx, `SELECT 1 FROM tombstones WHERE place = ?1`, at.key())
	if err != nil || buried {
		return err
	}
	old, err := pointAt(ctx, tx, at)
	if err != nil || old != nil && old.Order() > p.Order() {
		return err
	}
	if old != nil && (old.TextID != p.TextID || losesLabels(old.Labels, p.Labels)) {
		tx.Wipe()
	}
	made[at] = p
	_, err = tx.Exec(ctx, `INSERT INTO points VALUES (?1, ?2) ON CONFLICT (place) DO UPDATE SET point = excluded.point`, at.key(), encode(p))
	return err
}

func losesLabels(before, after []string) bool {
	kept := slices.Sorted(slices.Values(after))
	return slices.ContainsFunc(before, func(label string) bool {
		_, found := slices.BinarySearch(kept, label)
		return !found
	})
}

var errKeywords = errors.New("embedded index: a keyword vector has too many terms, or not one weight for each")

// checkShape guards what segments and searches take for granted.
func checkShape(p *vectorrepo.Point, dimensions int) error {
	if n := len(p.Keywords.Terms); n != len(p.Keywords.Weights) || n > maxTerms {
		return errKeywords
	}
	for _, part := range p.Dense {
		if len(part) != dimensions {
			return errDimensions(len(part), dimensions)
		}
	}
	return nil
}

func errDimensions(got, want int) error {
	return fmt.Errorf("embedded index: a vector has %d dimensions, and the index has %d", got, want)
}

// Bury implements vectorrepo.Index.
func (x *Index) Bury(ctx context.Context, namespace string, serials []int64, at time.Time) error {
	id := idOf(namespace)
	return x.write(ctx, func(tx *sqlitedb.Tx, _ int, made changes) error {
		for _, serial := range serials {
			grave := place{id, serial}
			if err := remove(ctx, tx, grave, made); err != nil {
				return err
			}
			if _, err := tx.Exec(ctx, `INSERT OR REPLACE INTO tombstones VALUES (?1, ?2)`, grave.key(), at.UnixMicro()); err != nil {
				return err
			}
		}
		return nil
	})
}

// remove wipes even if the point has gone, since this may be the retry of a wipe that failed.
func remove(ctx context.Context, tx *sqlitedb.Tx, at place, made changes) error {
	tx.Wipe()
	n, err := tx.Exec(ctx, `DELETE FROM points WHERE place = ?1`, at.key())
	if n > 0 {
		made[at] = nil
	}
	return err
}

// Collect implements vectorrepo.Index.
func (x *Index) Collect(ctx context.Context, before time.Time) error {
	return x.write(ctx, func(tx *sqlitedb.Tx, _ int, _ changes) error {
		_, err := tx.Exec(ctx, `DELETE FROM tombstones WHERE buried < ?1`, before.UnixMicro())
		return err
	})
}

// Drop implements vectorrepo.Index.
func (x *Index) Drop(ctx context.Context, places []vectorrepo.Place) error {
	return x.write(ctx, func(tx *sqlitedb.Tx, _ int, made changes) error {
		for _, name := range places {
			at, err := parsePlace(name)
			if err != nil {
				return err
			}
			if err := remove(ctx, tx, at, made); err != nil {
				return err
			}
			if _, err := tx.Exec(ctx, `DELETE FROM tombstones WHERE place = ?1`, at.key()); err != nil {
				return err
			}
		}
		return nil
	})
}
