// Package derive keeps up to date what the record computes across memories:
// statuses with their periods, staleness, and the validity of relations. It
// reads and writes through a transaction that it is handed, by the rules of
// package memory. The service calls it after a change, and the stores' migrations on old data.
package derive

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
)

// Affected collects what a change has a bearing on.
type Affected struct {
	// serials are to be judged, and their topics from their first observation on.
	serials []int64
	// since holds further topics to judge from a time, and whole those to judge from their start.
	since map[string]time.Time
	whole []string
	// retimed have another validity whatever their verdict, and relinked have other ancestors.
	retimed, relinked []int64
}

// Add notes what a record has a bearing on. Call it before and after a change.
func (a *Affected) Add(r *memory.Record) {
	a.serials = append(a.serials, r.Supersedes()...)
	if r.Claim != nil || r.Status == memory.Superseded || !r.Belief.ExpiresAt.IsZero() {
		a.serials = append(a.serials, r.Serial)
	}
	if r.Claim != nil {
		a.from(r.Claim.Topic(), r.Validity().Since)
	}
}

func (a *Affected) from(topic string, t time.Time) {
	if a.since == nil {
		a.since = map[string]time.Time{}
	}
	if known, ok := a.since[topic]; !ok || t.Before(known) {
		a.since[topic] = t
	}
}

// AddRemoval notes what removed memories had a bearing on.
func (a *Affected) AddRemoval(removal graphrepo.Removal) {
	a.serials, a.whole = append(a.serials, removal.Superseded...), append(a.whole, removal.Topics...)
}

// Judge notes a memory whose own verdict may change.
func (a *Affected) Judge(serial int64) { a.serials = append(a.serials, serial) }

// Retime notes a memory whose first observation or expiry may have changed.
func (a *Affected) Retime(serial int64) { a.retimed = append(a.retimed, serial) }

// Relink notes a memory or a trail whose descendants may have gained or lost an outdated ancestor.
func (a *Affected) Relink(serial int64) { a.relinked = append(a.relinked, serial) }

// Empty reports whether nothing is affected.
func (a *Affected) Empty() bool {
	return len(a.serials)+len(a.since)+len(a.whole)+len(a.retimed)+len(a.relinked) == 0
}

// Update stores all that follows from a change, and returns the verdicts that are new.
func Update(ctx context.Context, tx graphrepo.Tx, a Affected, stamp graphrepo.Stamp) (map[int64]memory.Verdict, error) {
	rivals, err := a.loadRivals(ctx, tx)
	if err != nil {
		return nil, err
	}
	verdicts := memory.Verdicts(slices.Collect(maps.Values(rivals)), a.since)
	for serial, verdict := range verdicts {
		was, is := rivals[serial].Timeline, verdict.Timeline
		if was.ReplacedSince != is.ReplacedSince || was.ReplacedBy != is.ReplacedBy {
			a.Relink(serial)
		}
		a.Retime(serial)
	}
	if len(verdicts) > 0 {
		if err := tx.SetVerdicts(ctx, verdicts, stamp); err != nil {
			return nil, err
		}
	}
	if err := updateStaleness(ctx, tx, a.relinked); err != nil {
		return nil, err
	}
	return verdicts, retimeRelationsOf(ctx, tx, a.retimed)
}

// loadRivals reads only the end of a topic's history where that is enough, so that
// a new value costs the same however many came before. It leaves those topics in a.since.
func (a *Affected) loadRivals(ctx context.Context, r graphrepo.ConflictReader) (map[int64]memory.Rival, error) {
	rivals := map[int64]memory.Rival{}
	load := func(selector graphrepo.RivalSelector) error {
		if len(selector.Serials)+len(selector.Reaching)+len(selector.Outranked) == 0 {
			return nil
		}
		found, err := r.SomeRivals(ctx, selector)
		for _, rival := range found {
			rivals[rival.Serial] = rival
		}
		return err
	}
	if err := load(graphrepo.RivalSelector{Serials: lists.Distinct(a.serials)}); err != nil {
		return nil, err
	}
	for _, rival := range rivals {
		if rival.Claim != nil {
			a.from(rival.Claim.Topic(), rival.Since())
		}
	}
	a.dropWhole()
	reaching := map[string]int64{}
	for topic, since := range a.since {
		reaching[topic] = since.UnixMicro()
	}
	if err := load(graphrepo.RivalSelector{Reaching: reaching}); err != nil {
		return nil, err
	}

	claims := map[graphrepo.ClaimKeys]bool{}
	for _, rival := range rivals {
		topic := rival.Claim.Topic()
		if since, resumes := a.since[topic]; resumes && rival.CanResume(since) {
			claims[graphrepo.ClaimKeys{Topic: topic, Value: rival.Claim.ValueKey()}] = true
		} else if resumes {
			a.whole = append(a.whole, topic)
		}
	}
	a.dropWhole()
	if err := load(graphrepo.RivalSelector{Outranked: slices.Collect(maps.Keys(claims))}); err != nil || len(a.whole) == 0 {
		return rivals, err
	}
	all, err := r.Rivals(ctx, nil, lists.Distinct(a.whole))
	for _, rival := range all {
		rivals[rival.Serial] = rival
	}
	return rivals, err
}

func (a *Affected) dropWhole() {
	for _, topic := range a.whole {
		delete(a.since, topic)
	}
}

func updateStaleness(ctx context.Context, tx graphrepo.Tx, serials []int64) error {
	if len(serials) == 0 {
		return nil
	}
	kin, err := tx.Kin(ctx, lists.Distinct(serials))
	if err != nil {
		return err
	}
	if changes := memory.Undermined(kin); len(changes) > 0 {
		return tx.SetUndermined(ctx, changes)
	}
	return nil
}
