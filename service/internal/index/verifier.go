package index

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/jobs"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/vectorrepo"
)

const auditPage = 500

// Verifier checks and rebuilds the index, over all namespaces, while the service runs.
type Verifier struct {
	vectors vectorrepo.Index
	outbox  *record.Outbox
	policy  memory.Policy
	store   *record.Store
	builder *Builder
	syncer  *Syncer
}

// Verify compares the index with the record. Work that is pending is not drift,
// and whatever looks wrong is read again, in case a write came in between.
func (v *Verifier) Verify(ctx context.Context, repair bool) (drift api.Drift, err error) {
	spec, err := v.awaitIndex(ctx)
	if err != nil {
		return drift, err
	}
	audit := audit{Verifier: v, spec: spec, repair: repair}
	if err := v.store.EachNamespace(ctx, func(namespace string) error { return audit.memories(ctx, namespace) }); err != nil {
		return drift, err
	}
	if err := audit.points(ctx); err != nil {
		return drift, err
	}
	audit.drift.Repaired = repair
	audit.drift.Pending, err = v.outbox.Pending(ctx)
	return audit.drift, err
}

// Reindex removes what does not belong in the index and makes every point
// anew, each replacing its old one. It waits a while for that to finish.
func (v *Verifier) Reindex(ctx context.Context) (result api.Reindexing, err error) {
	if _, err := v.Verify(ctx, true); err != nil {
		return result, err
	}
	if result.Memories, err = v.outbox.MarkAll(ctx, record.Reembedding); err != nil {
		return result, err
	}
	for deadline := time.Now().Add(writeBudget); ; {
		result.Pending, err = v.outbox.Pending(ctx)
		if err != nil || result.Pending == 0 || time.Now().After(deadline) || !jobs.Sleep(ctx, jobs.PollInterval/5) {
			return result, err
		}
	}
}

// awaitIndex gives a rebuild that is under way, as after a wipe, some time to finish.
func (v *Verifier) awaitIndex(ctx context.Context) (*vectorrepo.Spec, error) {
	if err := v.store.Admit(ctx); err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(record.StartWait); ; {
		var spec *vectorrepo.Spec
		err := v.builder.ping(ctx, outage.CheckTimeout)
		if err == nil {
			spec, err = v.builder.searchable(ctx)
		}
		if err != errRebuilding || time.Now().After(deadline) || !jobs.Sleep(ctx, jobs.PollInterval/5) {
			return spec, err
		}
	}
}

// audit is one run of Verify.
type audit struct {
	*Verifier
	spec   *vectorrepo.Spec
	repair bool
	drift  api.Drift
}

func (a *audit) stored(ctx context.Context, namespace string, serials []int64) (map[int64]vectorrepo.Point, error) {
	points, err := a.syncer.get(ctx, namespace, serials)
	if err != nil {
		return nil, errIndexDown(err)
	}
	return points, nil
}

// memories finds those whose point is missing or outdated.
func (a *audit) memories(ctx context.Context, namespace string) error {
	reader := a.store.Committed(namespace)
	for after := int64(0); ; {
		page, err := reader.List(ctx, graphrepo.ListFilter{After: after, Limit: auditPage})
		if err != nil || len(page) == 0 {
			return err
		}
		after = page[len(page)-1].Serial
		points, err := a.stored(ctx, namespace, lists.Map(page, func(m memory.Memory) int64 { return m.Serial }))
		if err != nil {
			return err
		}
		suspects := map[int64]int64{}
		for i, m := range page {
			if point, found := points[m.Serial]; !m.Pending && !(found && a.matches(&point, namespace, &page[i])) {
				suspects[m.Serial] = m.Revision
			}
		}
		if len(suspects) == 0 {
			continue
		}

		again, err := reader.Memories(ctx, lists.SortedKeys(suspects))
		if err != nil {
			return err
		}
		var drifted []int64
		for _, m := range again {
			if m.Revision != suspects[m.Serial] {
				continue
			}
			drifted = append(drifted, m.Serial)
			if _, found := points[m.Serial]; found {
				a.drift.Outdated++
			} else {
				a.drift.Missing++
			}
		}
		if err := a.rewrite(ctx, namespace, drifted); err != nil {
			return err
		}
	}
}

func (a *audit) matches(point *vectorrepo.Point, namespace string, m *memory.Memory) bool {
	want, words := PointOf(namespace, m, a.policy), keywords.Document(m.SearchText(), m.Tags...)
	// A store that keeps its payloads as text may round a key's last digit.
	if math.Abs(point.Strength.Key-want.Strength.Key) <= 1e-12*math.Abs(want.Strength.Key) {
		want.Strength.Key = point.Strength.Key
	}
	want.Space = a.spec.Space
	return point.Namespace == namespace && point.Summary == want.Summary && point.Revision == want.Revision &&
		point.Observed == want.Observed && point.AlsoObserved == want.AlsoObserved &&
		slices.Equal(lists.Distinct(point.Labels), lists.Distinct(want.Labels)) && slices.Equal(point.Numbers, want.Numbers) &&
		slices.Equal(point.Keywords.Terms, words.Terms) && slices.Equal(point.Keywords.Weights, words.Weights) &&
		(len(point.Dense) > 0) == (a.spec.Space != "")
}

// rewrite marks memories before it drops their points, so a crash in between
// loses nothing. It drops them because a damaged point may outrank any write.
func (a *audit) rewrite(ctx context.Context, namespace string, serials []int64) error {
	if !a.repair || len(serials) == 0 {
		return nil
	}
	if _, err := a.remark(ctx, namespace, serials); err != nil {
		return err
	}
	if err := a.drop(ctx, a.syncer.places(namespace, serials)); err != nil {
		return err
	}
	// The reconciler may have cleared the first marks before the drop.
	work, err := a.remark(ctx, namespace, serials)
	a.syncer.Sync(ctx, namespace, work, nil)
	return err
}

func (a *audit) remark(ctx context.Context, namespace string, serials []int64) (record.IndexWork, error) {
	return a.store.WriteInBackground(ctx, namespace, func(tx *record.Tx) error { return tx.Reindex(ctx, serials) })
}

func (a *audit) drop(ctx context.Context, places []vectorrepo.Place) error {
	if !a.repair || len(places) == 0 {
		return nil
	}
	return a.syncer.drop(ctx, places)
}

// points finds those that no memory accounts for.
func (a *audit) points(ctx context.Context) error {
	for cursor := ""; ; {
		var entries []vectorrepo.Entry
		err := call(ctx, func(ctx context.Context) (err error) {
			entries, cursor, err = a.vectors.Scan(ctx, cursor, auditPage)
			return err
		})
		if err != nil {
			return errIndexDown(err)
		}
		var strays []vectorrepo.Place
		byNamespace := map[string][]int64{}
		for _, e := range entries {
			if e.Place == a.vectors.Place(e.Namespace, e.Serial) {
				byNamespace[e.Namespace] = append(byNamespace[e.Namespace], e.Serial)
			} else {
				strays = append(strays, e.Place)
			}
		}
		a.drift.Orphaned += len(strays)
		if err := a.drop(ctx, strays); err != nil {
			return err
		}
		for namespace, serials := range byNamespace {
			if err := a.orphans(ctx, namespace, serials); err != nil {
				return err
			}
		}
		if cursor == "" {
			return nil
		}
	}
}

// orphans reads in the order in which forgetting writes: the record, its purges, the index.
func (a *audit) orphans(ctx context.Context, namespace string, serials []int64) error {
	memories, err := a.store.Committed(namespace).Memories(ctx, serials)
	if err != nil || len(memories) == len(serials) {
		return err
	}
	unaccounted := lists.Set(serials)
	for _, m := range memories {
		delete(unaccounted, m.Serial)
	}
	purges, err := a.outbox.PurgesOf(ctx, namespace)
	if err != nil {
		return err
	}
	for _, p := range purges {
		for _, serial := range p.Serials {
			delete(unaccounted, serial)
		}
	}
	left, err := a.stored(ctx, namespace, lists.SortedKeys(unaccounted))
	a.drift.Orphaned += len(left)
	if err != nil || !a.repair {
		return err
	}
	if err := a.syncer.bury(ctx, a.spec, namespace, lists.SortedKeys(left)); err != nil {
		return errIndexDown(err)
	}
	return nil
}
