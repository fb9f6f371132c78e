package e2e

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/stemma-memory/stemma/api"
)

// This is the model's part on time. It plays all that was ever said from the
// start each time it is asked, and judges every memory again after each event.

// lifetime is that of a source's statement of the current text. A patch reaches the statements that it finds.
func (it *item) lifetime(source string) (durable bool, expires string) {
	made, text := false, it.text()
	for _, e := range it.log {
		own := e.source == source && e.Text == text
		if made = made || own; !own && (e.source != "" || !made) {
			continue
		}
		durable, expires = *cmp.Or(e.Durable, &durable), *cmp.Or(e.ExpiresAt, &expires)
	}
	return durable, strings.TrimPrefix(expires, "never")
}

// expiry is zero unless all current statements expire.
func (it *item) expiry() (latest time.Time) {
	for _, v := range it.voices() {
		_, expires := it.lifetime(v.source)
		at, err := time.Parse(time.DateOnly, expires)
		if err != nil {
			return time.Time{}
		}
		if at.After(latest) {
			latest = at
		}
	}
	return latest
}

func (m *model) expired(it *item) bool { return !it.expiry().IsZero() && !it.expiry().After(m.now) }

// canReplace is false where one that expires meets one that does not.
func canReplace(newer, older *item) bool { return newer.expiry().IsZero() || !older.expiry().IsZero() }

// happening is an item being observed or, with a successor, superseded.
type happening struct {
	at            time.Time
	tick, known   int
	it, successor *item
	source        string
}

func (h happening) compare(other happening) int {
	return cmp.Or(h.at.Compare(other.at), h.tick-other.tick)
}

// sightings has one for each source and time. The earliest of a source is known since that source first spoke.
func (it *item) sightings() (all []happening) {
	for _, e := range it.current() {
		all = slices.DeleteFunc(all, func(h happening) bool { return h.source == e.source && h.at.Equal(e.observed) })
		all = append(all, happening{at: e.observed, tick: e.tick, known: e.tick, it: it, source: e.source})
	}
	slices.SortFunc(all, happening.compare)
	for _, e := range slices.Backward(it.current()) {
		all[slices.IndexFunc(all, func(h happening) bool { return h.source == e.source })].known = e.tick
	}
	return all
}

func (m *model) happenings() (all []happening) {
	var supersessions []happening
	for _, it := range m.live() {
		all = append(all, it.sightings()...)
		var links []happening
		for _, e := range it.current() {
			for _, older := range e.supersedes {
				if !older.trail && canReplace(it, older) {
					links = append(links, happening{at: e.observed, tick: e.tick, known: e.tick, it: older, successor: it})
				}
			}
		}
		slices.SortStableFunc(links, happening.compare)
		for _, older := range m.live() {
			if i := slices.IndexFunc(links, func(h happening) bool { return h.it == older }); i >= 0 {
				if first := older.sightings()[0]; links[i].compare(first) < 0 {
					links[i].at, links[i].tick = first.at, first.tick
				}
				supersessions = append(supersessions, links[i])
			}
		}
	}
	all = append(all, supersessions...)
	slices.SortStableFunc(all, happening.compare)
	return all
}

// history is what has become of an item.
type history struct {
	status  string
	periods []api.Period
	seen    []happening
	// replacer took its place at the tick replacedAt.
	replacer   *item
	replacedAt int
}

func (h *history) rank() []int64 {
	it, best, sources, written := h.seen[0].it, []int64{}, map[string]bool{}, 0
	for _, s := range h.seen {
		rank := []int64{0, s.at.Unix()}
		voice := it.voices()[slices.IndexFunc(it.voices(), func(v entry) bool { return v.source == s.source })]
		if *voice.SourceType == "user_input" || *voice.SourceType == "bootstrapped" {
			rank[0] = 1
		}
		if slices.Compare(rank, best) > 0 {
			best = rank
		}
		sources[s.source], written = true, max(written, s.tick)
	}
	return append(best, int64(len(sources)), int64(written))
}

func (h *history) become(status string, at time.Time, by *item, tick int) {
	last := len(h.periods) - 1
	switch {
	case status == h.status:
		return
	case status == "current" && last >= 0 && h.periods[last].To.Equal(at):
		h.periods[last].To = nil
	case status == "current":
		h.periods = append(h.periods, api.Period{From: at})
	case h.status == "current" && h.periods[last].From.Equal(at):
		h.periods = h.periods[:last]
	case h.status == "current":
		h.periods[last].To = &at
	}
	if h.status != "outranked" {
		h.replacedAt = max(tick, h.seen[0].known)
	}
	h.status, h.replacer = status, by
}

// arena is a claim key among the memories that last, or among all.
type arena struct {
	key     string
	lasting bool
}

func (a arena) has(it *item) bool {
	return it.claim() != nil && it.claim().Key == a.key && (!a.lasting || it.expiry().IsZero())
}

func valueOf(it *item) string { return strings.ToLower(it.claim().Value) }

func (m *model) histories() map[*item]*history {
	histories, winning := map[*item]*history{}, map[arena]string{}
	// strongest takes those that give the winning value, and one more.
	strongest := func(a arena, also *item) (best *item) {
		for it, h := range histories {
			contends := a.has(it) && h.status != "superseded" && (it == also || valueOf(it) == winning[a])
			if contends && (best == nil || slices.Compare(h.rank(), histories[best].rank()) > 0) {
				best = it
			}
		}
		return best
	}
	for _, event := range m.happenings() {
		if histories[event.it] == nil {
			histories[event.it] = &history{}
		}
		h, cause, tick := histories[event.it], cmp.Or(event.successor, event.it), event.known
		var contested []arena
		for _, lasting := range []bool{true, false} {
			if c := event.it.claim(); c != nil && (event.successor == nil || strongest(arena{c.Key, lasting}, nil) == event.it) {
				contested = append(contested, arena{c.Key, lasting})
			}
		}
		switch {
		case h.status == "superseded":
			continue
		case event.successor != nil:
			tick = max(tick, h.seen[0].known)
			h.become("superseded", event.at, cause, tick)
		default:
			h.seen = append(h.seen, event)
		}
		for _, a := range contested {
			winner, lasting := strongest(a, cause), strongest(arena{a.key, true}, nil)
			if event.successor != nil && lasting != nil && (winner == nil || slices.Compare(histories[lasting].rank(), histories[winner].rank()) > 0) {
				winner = lasting
			}
			if winning[a] = ""; winner != nil {
				winning[a] = valueOf(winner)
			}
		}
		for it, h := range histories {
			if h.status == "superseded" {
				continue
			}
			if it.claim() == nil || winning[arena{it.claim().Key, it.expiry().IsZero()}] == valueOf(it) {
				h.become("current", event.at, nil, 0)
			} else if winner := strongest(arena{it.claim().Key, it.expiry().IsZero()}, nil); winner == nil {
				h.become("outranked", event.at, cause, tick)
			} else {
				h.become("outranked", event.at, map[bool]*item{true: winner, false: cause}[it == cause], max(tick, histories[winner].seen[0].known))
			}
		}
	}
	return histories
}

func (h *history) valid() (periods []api.Period) {
	expiry := h.seen[0].it.expiry()
	for _, p := range h.periods {
		if !expiry.IsZero() && (p.To == nil || p.To.After(expiry)) {
			p.To = &expiry
		}
		if p.To == nil || p.To.After(p.From) {
			periods = append(periods, p)
		}
	}
	return periods
}

// holds takes nil for now.
func (m *model) holds(it *item, asOf *time.Time) bool {
	if asOf == nil {
		return m.status(it) == "current" && !m.expired(it)
	}
	return slices.ContainsFunc(m.histories()[it].valid(), func(p api.Period) bool { return !p.From.After(*asOf) && (p.To == nil || p.To.After(*asOf)) })
}

func (m *model) replacedBy(it *item, h *history) []string {
	switch h.status {
	case "outranked":
		return []string{h.replacer.id}
	case "superseded":
		return idsOf(slices.DeleteFunc(m.live(), func(other *item) bool { return !slices.Contains(supersededBy(other), it) }))
	}
	return nil
}

func (m *model) undermined(it *item, histories map[*item]*history) bool {
	for ancestor, h := range histories {
		if h.status != "current" && h.replacer != it && h.replacedAt > it.textSince && slices.Contains(m.leadingTo(parentsOf, ancestor), it) {
			return true
		}
	}
	return false
}

// edgesAt returns the relations that hold.
func (m *model) edgesAt(asOf *time.Time) (edges []string) {
	claims := slices.DeleteFunc(slices.Clone(m.claims), func(c *claimed) bool { return asOf != nil && c.at.After(*asOf) })
	for _, it := range m.live() {
		if m.holds(it, asOf) {
			for _, e := range it.current() {
				claims = append(claims, e.claims...)
			}
		}
	}
	for _, c := range claims {
		if strings.Contains(c.subject, " ") {
			edges = append(edges, m.shown(c.subject))
		}
	}
	return set(edges)
}
