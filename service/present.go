package service

import (
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/memory"
)

// presenter turns memories into replies, computing their confidence on the way.
type presenter struct {
	policy memory.Policy
	now    func() time.Time
}

func (p presenter) memory(m *memory.Memory, now time.Time) api.Memory {
	a := p.policy.Assess(m.Belief, now)
	view := api.Memory{
		ID: m.ID, Text: m.Text, Metadata: m.Metadata.JSON(), DerivedFrom: mapped(m.Parents, refID),
		Status: string(m.Status), Stale: m.Stale(), Indexed: !m.Pending,
		Provenance: api.Provenance{
			SourceType: string(a.Leading.SourceType), IsExplicit: a.Leading.Explicit, Sources: mapped(m.Sources, itself),
			Confidence: a.Confidence, Tier: string(memory.TierOf(a.Confidence)), CorroborationCount: m.Belief.Corroborations,
			Factors:   api.Factors{Base: a.Base, Decay: a.Decay, Corroboration: a.Corroboration, Access: a.Access},
			CreatedAt: m.CreatedAt, UpdatedAt: m.UpdatedAt, ObservedAt: a.Leading.ObservedAt,
			Version: m.Version, Tags: mapped(m.Tags, itself),
		},
	}
	if m.Claim != nil {
		view.Claim = &api.Claim{Key: m.Claim.Key, Value: m.Claim.Value}
	}
	if accessed := m.Belief.AccessedAt; !accessed.IsZero() {
		view.Provenance.LastAccessedAt = &accessed
	}
	return view
}

func refID(r memory.Ref) string { return r.ID }

func refOf(m *memory.Memory) memory.Ref { return memory.Ref{Serial: m.Serial, ID: m.ID} }
