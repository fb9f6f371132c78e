package neo4j

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

// periodProperties are two lists. That of the ends is one shorter if the last period is open.
func periodProperties(periods memory.Periods) (from, to []time.Time) {
	from, to = []time.Time{}, []time.Time{}
	for _, p := range periods {
		if from = append(from, p.From.UTC()); !p.Open() {
			to = append(to, p.To.UTC())
		}
	}
	return from, to
}

func decodePeriods(p params) (periods memory.Periods) {
	ends := asList[time.Time](p["valid_to"])
	for i, from := range asList[time.Time](p["valid_from"]) {
		if periods = append(periods, memory.Period{From: from.UTC()}); i < len(ends) {
			periods[i].To = ends[i].UTC()
		}
	}
	return periods
}

func decodeTimeline(p params) memory.Timeline {
	return memory.Timeline{
		Periods: decodePeriods(p), SupersededAt: asTime(p["superseded_at"]),
		ReplacedBy: as[int64](p["replaced_by"]), ReplacedSince: as[int64](p["replaced_since"]), Reach: as[int64](p["reach"]),
	}
}

func (s scope) SetVerdicts(ctx context.Context, verdicts map[int64]memory.Verdict, stamp graphrepo.Stamp) error {
	list := make([]params, 0, len(verdicts))
	for serial, v := range verdicts {
		t := v.Timeline
		from, to := periodProperties(t.Periods)
		p := params{
			"status": string(v.Status), "valid_from": listOrNull(from), "valid_to": listOrNull(to), "superseded_at": timeOrNull(t.SupersededAt),
			"replaced_by": orNull(t.ReplacedBy), "replaced_since": orNull(t.ReplacedSince), "reach": orNull(t.Reach),
		}
		addMark(p, stamp)
		verdict := params{"serial": serial, "properties": p}
		if v.Status == memory.Outranked {
			verdict["outranked_by"] = t.ReplacedBy
		}
		list = append(list, verdict)
	}
	return exec(ctx, s, "conflict/set_verdicts", params{"verdicts": list})
}

// putObservations stores a list as the two properties name_at and name_seq.
func putObservations(p params, name string, observations []memory.Observation) {
	p[name+"_at"] = listOrNull(column(observations, func(o memory.Observation) time.Time { return o.At.UTC() }))
	p[name+"_seq"] = listOrNull(column(observations, func(o memory.Observation) int64 { return o.Seq }))
}

func decodeObservations(p params, name string) (observations []memory.Observation) {
	times, seqs := asList[time.Time](p[name+"_at"]), asList[int64](p[name+"_seq"])
	for i := range min(len(times), len(seqs)) {
		observations = append(observations, memory.Observation{At: times[i].UTC(), Seq: seqs[i]})
	}
	return observations
}

func decodeValidity(p params) memory.Validity {
	return memory.Validity{Periods: decodePeriods(p), Since: asTime(p["since"]), Replaced: as[bool](p["replaced"]), ExpiresAt: asTime(p["expires_at"])}
}

func (s scope) Validities(ctx context.Context, keys []string) (map[string]memory.Validity, error) {
	rows, err := collect(ctx, s, "graph/validities", params{"keys": keys}, func(r row) row { return r })
	found := map[string]memory.Validity{}
	for _, r := range rows {
		found[first[string](r)] = decodeValidity(as[params](r[1]))
	}
	return found, err
}

func (s scope) SetValidities(ctx context.Context, validities map[string]memory.Validity) error {
	list := make([]params, 0, len(validities))
	for key, v := range validities {
		from, to := periodProperties(v.Periods)
		list = append(list, params{"key": key, "properties": params{
			"valid_from": from, "valid_to": to, "since": v.Since.UTC(), "replaced": orNull(v.Replaced), "expires_at": timeOrNull(v.ExpiresAt),
		}})
	}
	return exec(ctx, s, "graph/set_validities", params{"validities": list})
}

// withTimes adds the parameters by which a walk selects edges.
func withTimes(p params, viewpoint *memory.Viewpoint) params {
	times := graphrepo.TimesOf(viewpoint)
	for name, t := range map[string]*time.Time{"current_at": times.CurrentAt, "valid_at": times.ValidAt, "begun_by": times.BegunBy} {
		if p[name] = nil; t != nil {
			p[name] = t.UTC()
		}
	}
	return p
}
