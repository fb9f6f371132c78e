package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
)

// The model is the contract at its plainest: it keeps every write, computes all
// else each time it is asked, and shares no code with the service.
type model struct {
	now     time.Time
	ticks   int
	all     []*item
	revoked map[string]bool
	// claims are those made outside any memory.
	claims []*claimed
	merges []merged
}

// item is a memory, or after a plain delete its trail.
type item struct {
	id      string
	trail   bool
	version int
	// edited is true if an ancestor was edited after the tick textSince. What a retraction does to those two is left open.
	edited, retracted bool
	textSince         int
	// log holds writes and patches in order. A patch has no source.
	log []entry
}

type entry struct {
	api.Statement
	tick                int
	source              string
	observed            time.Time
	parents, supersedes []*item
	claims              []*claimed
}

func (m *model) live() []*item {
	return slices.DeleteFunc(slices.Clone(m.all), func(it *item) bool { return it.trail })
}

func (m *model) find(id string) *item {
	for _, it := range m.live() {
		if it.id == id {
			return it
		}
	}
	return nil
}

func (it *item) writes() []entry {
	return slices.DeleteFunc(slices.Clone(it.log), func(e entry) bool { return e.source == "" })
}

func (it *item) text() string { return it.writes()[len(it.writes())-1].Text }

func (it *item) current() []entry {
	text := it.text()
	return slices.DeleteFunc(it.writes(), func(e entry) bool { return e.Text != text })
}

// voices has one entry for each source of the current text: its last, with its latest time.
func (it *item) voices() (voices []entry) {
	for _, e := range it.current() {
		if i := slices.IndexFunc(voices, func(v entry) bool { return v.source == e.source }); i < 0 {
			voices = append(voices, e)
		} else {
			if voices[i].observed.After(e.observed) {
				e.observed = voices[i].observed
			}
			voices[i] = e
		}
	}
	return voices
}

func (it *item) claim() (claim *api.Claim) {
	for _, e := range it.current() {
		claim = cmp.Or(e.Claim, claim)
	}
	return claim
}

func parentsOf(it *item) (parents []*item) {
	for _, e := range it.log {
		parents = append(parents, e.parents...)
	}
	return parents
}

func supersededBy(it *item) (older []*item) {
	for _, e := range it.current() {
		if !it.trail {
			older = append(older, e.supersedes...)
		}
	}
	return older
}

// leadingTo returns the items from which links lead to one of the targets.
func (m *model) leadingTo(links func(*item) []*item, targets ...*item) (found []*item) {
	for grew := true; grew; {
		grew = false
		for _, it := range m.all {
			if !slices.Contains(found, it) && slices.ContainsFunc(links(it), func(to *item) bool { return slices.Contains(targets, to) || slices.Contains(found, to) }) {
				found, grew = append(found, it), true
			}
		}
	}
	return found
}

func (m *model) status(it *item) string { return m.histories()[it].status }

// weight is a voice's base times its decay.
func (m *model) weight(it *item, v entry) float64 {
	base := map[string]float64{"bootstrapped": 0.95, "user_input": 0.7, "agent": 0.6, "tool_output": 0.5}[*v.SourceType]
	if *v.SourceType == "user_input" && *v.IsExplicit {
		base = 0.9
	}
	if lasts, _ := it.lifetime(v.source); lasts || *v.SourceType == "bootstrapped" {
		return base
	}
	return base * math.Pow(0.5, m.now.Sub(v.observed).Hours()/720)
}

func (m *model) confidence(it *item) (confidence float64, prunable bool) {
	best, threshold := 0.0, 0.0
	durable := false
	for _, v := range it.voices() {
		lasts, _ := it.lifetime(v.source)
		durable = durable || lasts
	}
	for _, v := range it.voices() {
		if *v.SourceType == "bootstrapped" {
			best, threshold = 0.95, 0
			break
		}
		if value := m.weight(it, v); value > best {
			best, threshold = value, 0.2
			if *v.IsExplicit {
				threshold = 0.14
			}
		}
	}
	confidence = math.Round(1e4*min(1, best+min(0.2, 0.05*float64(len(it.voices())-1)))) / 1e4
	return confidence, !durable && (confidence < threshold || m.expired(it))
}

// view is what the model and the service must agree on.
type view struct {
	ID, Text, Status, Metadata string
	Tags, Sources, Parents     []string
	Claim                      *api.Claim
	Corroborations, Version    int
	Confidence                 float64
	Stale, Expired             bool
	Valid                      []api.Period
	Supersedes, ReplacedBy     []string
}

func set(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

func idsOf(items []*item) (ids []string) {
	for _, it := range items {
		if !it.trail {
			ids = append(ids, it.id)
		}
	}
	return set(ids)
}

func (m *model) view(it *item) view {
	histories := m.histories()
	v := view{
		ID: it.id, Text: it.text(), Status: histories[it].status, Metadata: "{}", Parents: idsOf(parentsOf(it)),
		Claim: it.claim(), Corroborations: len(it.voices()) - 1, Version: it.version, Stale: it.edited || m.undermined(it, histories),
		Expired: m.expired(it), Valid: histories[it].valid(), Supersedes: idsOf(supersededBy(it)), ReplacedBy: m.replacedBy(it, histories[it]),
	}
	v.Confidence, _ = m.confidence(it)
	for _, e := range it.log {
		if e.Tags != nil {
			v.Tags = set(e.Tags)
		}
		if e.Metadata != nil {
			v.Metadata = string(e.Metadata)
		}
		if e.source != "" {
			v.Sources = set(append(v.Sources, e.source))
		}
	}
	return v
}

func viewOf(m api.Memory) view {
	p := m.Provenance
	return view{
		m.ID, m.Text, m.Status, string(m.Metadata), set(p.Tags), set(p.Sources), set(m.DerivedFrom), m.Claim, p.CorroborationCount, p.Version, p.Confidence,
		m.Stale, m.Expired, m.Valid, set(m.Supersedes), set(append(m.SupersededBy, m.OutrankedBy...)),
	}
}

// fingerprint holds all whose change makes a new version.
func (m *model) fingerprint(it *item) string {
	v := m.view(it)
	var trusts []string
	for _, voice := range it.voices() {
		durable, expires := it.lifetime(voice.source)
		trusts = append(trusts, fmt.Sprint(voice.source, *voice.SourceType, *voice.IsExplicit, durable, expires))
	}
	encoded, _ := json.Marshal([]any{v.Text, v.Metadata, v.Tags, v.Parents, v.Claim, trusts, idsOf(supersededBy(it)), it.claimsFingerprint()})
	return string(encoded)
}

// state returns the code of a refusal, or "".
func (m *model) state(s api.Statement) string {
	m.ticks++
	e := entry{Statement: s, tick: m.ticks, source: *s.SourceID, observed: m.now}
	if s.ObservedAt != nil {
		e.observed, _ = time.Parse(time.DateOnly, *s.ObservedAt)
	}
	e.claims = claimsOf(m.ticks, e.source, s.Entities, s.Relations)
	for _, c := range e.claims {
		c.memory = *s.ID
	}
	if m.revoked[e.source] {
		return "source_revoked"
	}
	for i, id := range slices.Concat(s.DerivedFrom, s.Supersedes) {
		switch linked := m.find(id); {
		case id == *s.ID:
			return "cycle"
		case linked == nil:
			return "unknown_parent"
		case i < len(s.DerivedFrom):
			e.parents = append(e.parents, linked)
		default:
			e.supersedes = append(e.supersedes, linked)
		}
	}

	it := m.find(*s.ID)
	if it == nil {
		m.all = append(m.all, &item{id: *s.ID, version: 1, textSince: m.ticks, log: []entry{e}})
		return ""
	}
	before, text, superseded := m.fingerprint(it), it.text(), supersededBy(it)
	it.log = append(it.log, e)
	closes := func(older *item) bool {
		return !slices.Contains(superseded, older) && slices.Contains(m.leadingTo(supersededBy, it), older)
	}
	if slices.Contains(m.leadingTo(parentsOf, it), it) || slices.ContainsFunc(supersededBy(it), closes) {
		it.log = it.log[:len(it.log)-1]
		return "cycle"
	}
	if m.fingerprint(it) != before {
		it.version++
	}
	if s.Text != text {
		it.edited, it.retracted, it.textSince = false, false, m.ticks
		m.spoil(it)
	}
	return ""
}

func (m *model) spoil(edited *item) {
	for _, descendant := range m.leadingTo(parentsOf, edited) {
		descendant.edited = true
	}
}

func (m *model) remove(items []*item) {
	m.all = slices.DeleteFunc(m.all, func(it *item) bool { return slices.Contains(items, it) })
	for _, it := range items {
		it.trail = true // So that it counts as nobody's parent.
	}
}

// revoke returns the ids of what goes and of what is weakened.
func (m *model) revoke(source string, r api.Revocation) (deleted, weakened []string) {
	var stated, silenced, losers []*item
	logs := map[*item][]entry{}
	for _, it := range m.all {
		logs[it] = it.log
		others := slices.DeleteFunc(it.writes(), func(e entry) bool { return e.source == source })
		if len(others) == len(it.writes()) {
			continue
		}
		stated = append(stated, it)
		if !r.KeepCorroborated || len(others) == 0 {
			silenced, losers = append(silenced, it), append(losers, it)
			continue
		}
		if slices.ContainsFunc(it.writes(), func(e entry) bool {
			return !slices.ContainsFunc(others, func(o entry) bool { return o.Text == e.Text })
		}) {
			losers = append(losers, it)
		}
		logs[it] = slices.DeleteFunc(slices.Clone(it.log), func(e entry) bool { return e.source == source || e.tick < others[0].tick })
	}
	doomed := append(m.leadingTo(func(it *item) []*item { return parentsOf(&item{log: logs[it]}) }, losers...), silenced...)
	kept := slices.DeleteFunc(stated, func(it *item) bool { return slices.Contains(doomed, it) })
	deleted, weakened = idsOf(doomed), idsOf(kept)
	if r.DryRun {
		return deleted, weakened
	}

	m.revoked[source] = true
	m.claims = slices.DeleteFunc(m.claims, func(c *claimed) bool { return c.source == source })
	m.merges = slices.DeleteFunc(m.merges, func(g merged) bool { return g.source == source })
	m.remove(doomed)
	for _, it := range slices.Concat(kept, m.leadingTo(parentsOf, kept...)) {
		it.retracted = true
	}
	for _, it := range kept {
		it.log = logs[it]
		it.version++
	}
	return deleted, weakened
}
