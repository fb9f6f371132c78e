// Package view turns domain values into the API's replies, and bounds them:
// pages, cursors and the caps on lists. It may read evidence through a reader
// that it is handed, and changes nothing.
package view

import (
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
)

// Memory returns the reply for a memory, with its confidence at a time. Its lists come out of a budget.
func Memory(budget *Budget, policy memory.Policy, m *memory.Memory, now time.Time) api.Memory {
	return MemoryFrom(budget, policy, m, memory.Viewpoint{Now: now})
}

// MemoryFrom is Memory with the status that it has from a point of view. Its confidence is that of now.
func MemoryFrom(budget *Budget, policy memory.Policy, m *memory.Memory, p memory.Viewpoint) api.Memory {
	a := policy.Assess(m.Belief, p.Now)
	reply := api.Memory{
		ID: m.ID, Text: m.Text, Metadata: m.Metadata.JSON(),
		Status: string(m.StatusFrom(p)), Durable: a.Durable, Stale: m.Stale(), Indexed: !m.Pending,
		Provenance: api.Provenance{
			SourceType: string(a.Leading.SourceType), IsExplicit: a.Leading.Explicit, SourceCount: len(m.Sources) + m.MoreSources,
			Confidence: a.Confidence, Tier: string(memory.TierOf(a.Confidence)), CorroborationCount: m.Belief.Corroborations,
			Factors:   api.Factors{Base: a.Base, Decay: a.Decay, Corroboration: a.Corroboration, Access: a.Access},
			CreatedAt: m.CreatedAt, UpdatedAt: m.UpdatedAt, ObservedAt: a.Leading.ObservedAt,
			Version: m.Version, Tags: lists.Map(m.Tags, lists.Itself),
		},
	}
	parents, truncated := Cap(budget, m.Parents)
	reply.DerivedFrom, reply.DerivedFromTruncated = memory.IDs(parents), truncated
	sources, truncated := Cap(budget, m.Sources)
	reply.Provenance.Sources, reply.Provenance.SourcesTruncated = sources, truncated || m.MoreSources > 0
	if m.Claim != nil {
		reply.Claim = &api.Claim{Key: m.Claim.Key, Value: m.Claim.Value}
	}
	if accessed := m.Belief.AccessedAt; !accessed.IsZero() {
		reply.Provenance.LastAccessedAt = &accessed
	}
	if expires := m.Belief.ExpiresAt; !expires.IsZero() {
		reply.ExpiresAt, reply.Expired = &expires, !expires.After(p.Time())
	}
	reply.Kind, reply.Speaker = string(m.Kind()), m.Speech.Speaker
	if m.Kind() == memory.Turn {
		reply.Position = new(m.Speech.Position)
	}
	addSuccession(budget, &reply, m)
	return reply
}

// addSuccession adds when a memory held, and what it replaced and was replaced by.
func addSuccession(budget *Budget, reply *api.Memory, m *memory.Memory) {
	ids := func(refs []memory.Ref) []string {
		shown, truncated := Cap(budget, refs)
		reply.Truncated = reply.Truncated || truncated
		return memory.IDs(shown)
	}
	reply.Valid, reply.Truncated = periods(budget, m.Validity().Periods)
	reply.Supersedes, reply.SupersededBy, reply.OutrankedBy = ids(m.Replacing), []string{}, []string{}
	switch {
	case reply.Status != string(m.Status):
	case m.Status == memory.Superseded:
		reply.SupersededBy = ids(m.Replacements)
	default:
		reply.OutrankedBy = ids(m.Replacements)
	}
}

// periods returns the latest that the budget allows. The first is free, since nearly everything has one.
func periods(budget *Budget, all memory.Periods) (shown []api.Period, truncated bool) {
	n := min(len(all), MaxList, 1+budget.Allow(max(0, len(all)-1)))
	return lists.Map(all[len(all)-n:], func(p memory.Period) api.Period {
		if p.Open() {
			return api.Period{From: p.From}
		}
		return api.Period{From: p.From, To: &p.To}
	}), n < len(all)
}
