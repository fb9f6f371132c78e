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
	a := policy.Assess(m.Belief, now)
	reply := api.Memory{
		ID: m.ID, Text: m.Text, Metadata: m.Metadata.JSON(),
		Status: string(m.Status), Stale: m.Stale(), Indexed: !m.Pending,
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
	return reply
}
