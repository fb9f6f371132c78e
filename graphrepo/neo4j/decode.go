package neo4j

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/memory"
)

// decodeMemory reads a node and its links from the first two columns.
func decodeMemory(r row) memory.Memory {
	p := asProperties(r[0])
	m := memory.Memory{
		Serial: as[int64](p["serial"]), ID: as[string](p["id"]), Version: asInt(p["version"]),
		CreatedAt: asTime(p["created_at"]), UpdatedAt: asTime(p["updated_at"]),
		Text: as[string](p["text"]), TextID: as[int64](p["text_id"]), TextSince: as[int64](p["text_since"]),
		Fingerprint: as[string](p["fingerprint"]),
		Tags:        asList[string](p["tags"]), Metadata: memory.Metadata(as[string](p["metadata"])),
		Claim: decodeClaim(p), Sources: asList[string](p["sources"]), MoreSources: asInt(p["more_sources"]),
		Belief: decodeBelief(p), Rank: decodeRank(p),
		Status: memory.Status(as[string](p["status"])), StaleSince: as[int64](p["stale_since"]),
		Revision: as[int64](p["revision"]), Pending: p["due"] != nil,
		Sightings: fromJSON[memory.Sighting](p["sightings"]), Timeline: decodeTimeline(p), UnderminedSince: as[int64](p["undermined_since"]),
		Speech: decodeSpeech(p), Quotes: fromJSON[memory.Quote](p["quotes"]),
	}
	links := asList[row](r[1])
	slices.SortFunc(links, func(a, b row) int {
		return cmp.Or(cmp.Compare(as[int64](a[0]), as[int64](b[0])), cmp.Compare(as[int64](a[1]), as[int64](b[1])))
	})
	for _, link := range links {
		switch ref, kind := decodeRef(link[1:]), as[string](link[3]); {
		case ref.ID == "":
		case kind == "DERIVED_FROM":
			m.Parents = append(m.Parents, ref)
		case kind == "SUPERSEDES":
			m.Replacing = append(m.Replacing, ref)
		default:
			m.Replacements = append(m.Replacements, ref)
		}
	}
	return m
}

// torn reports whether a memory was read while a commit was changing it.
// Neo4j is read-committed, but a commit does not reach readers all at once.
func torn(m memory.Memory) bool {
	return m.ID == "" || m.Text == "" || m.Status == "" || len(m.Belief.Contenders) == 0
}

func decodeRef(r row) memory.Ref { return memory.Ref{Serial: as[int64](r[0]), ID: as[string](r[1])} }

func decodeClaim(p params) *memory.Claim {
	if p["claim_key"] == nil {
		return nil
	}
	return &memory.Claim{Key: as[string](p["claim_key"]), Value: as[string](p["claim_value"])}
}

func decodeRank(p params) memory.Rank {
	return memory.Rank{
		FirstHand: as[bool](p["first_hand"]), ObservedAt: asTime(p["ranked_at"]),
		Corroborations: asInt(p["corroborations"]), Written: as[int64](p["written"]),
	}
}

func decodeBelief(p params) memory.Belief {
	b := memory.Belief{Corroborations: asInt(p["corroborations"]), AccessedAt: asTime(p["accessed_at"]), ExpiresAt: asTime(p["expires_at"])}
	durable := asList[bool](p["durable"])
	types, explicit := asList[string](p["source_types"]), asList[bool](p["explicit"])
	bases, times := asList[float64](p["bases"]), asList[time.Time](p["observed_at"])
	for i := range min(len(types), len(explicit), len(bases), len(times)) {
		b.Contenders = append(b.Contenders, memory.Trust{
			SourceType: memory.SourceType(types[i]), Explicit: explicit[i], Base: bases[i], ObservedAt: times[i].UTC(),
			Durable: i < len(durable) && durable[i],
		})
	}
	return b
}

func decodeRecord(r row) *memory.Record {
	p := asProperties(r[0])
	record := &memory.Record{
		Memory: decodeMemory(r), Trail: p["id"] == nil, HasChildren: as[bool](r[3]), Amendments: decodeAmendments(p),
		Statements: column(asList[row](r[2]), func(s row) memory.Statement { return decodeStatement(as[string](s[0]), as[params](s[1])) }),
	}
	record.Assemble(column(asList[params](r[4]), decodeVersion))
	return record
}

func decodeAmendments(p params) memory.Amendments {
	return memory.Amendments{Tags: decodeTags(p, "patched_tags"), Metadata: decodeMetadata(p, "patched_metadata")}
}

func decodeStatement(source string, p params) memory.Statement {
	return memory.Statement{
		Seq: as[int64](p["seq"]), Written: as[int64](p["written"]), CreatedAt: asTime(p["created_at"]),
		Source: source, Text: as[string](p["text"]), TextID: as[int64](p["text_id"]), Sole: as[bool](p["sole"]),
		Trust: memory.Trust{
			SourceType: memory.SourceType(as[string](p["source_type"])), Explicit: as[bool](p["explicit"]),
			Base: as[float64](p["base"]), ObservedAt: asTime(p["observed_at"]), Durable: as[bool](p["durable"]),
		},
		ExpiresAt: asTime(p["expires_at"]), Heard: decodeObservations(p, "heard"), SupersedesSince: decodeObservations(p, "supersedes"),
		Speech: decodeSpeech(p), Supports: fromJSON[memory.Support](p["supports"]),
		Overridden: as[bool](p["overridden"]),
		Tags:       decodeTags(p, "tags"), Metadata: decodeMetadata(p, "metadata"),
		Claim:   memory.Sent[memory.Claim]{Value: *cmp.Or(decodeClaim(p), &memory.Claim{}), At: as[int64](p["claim_at"])},
		Parents: asList[int64](p["parents"]), Supersedes: asList[int64](p["supersedes"]),
		Key: as[string](p["key"]), Debut: p["source"] != nil, Tally: decodeTally(as[string](p["tally"])),
	}
}

func decodeTags(p params, key string) memory.Sent[[]string] {
	return memory.Sent[[]string]{Value: asList[string](p[key]), At: as[int64](p[key+"_at"])}
}

func decodeMetadata(p params, key string) memory.Sent[memory.Metadata] {
	return memory.Sent[memory.Metadata]{Value: memory.Metadata(as[string](p[key])), At: as[int64](p[key+"_at"])}
}

func decodeTally(encoded string) (tally *memory.Tally) {
	if json.Unmarshal([]byte(encoded), &tally) != nil {
		return nil
	}
	return tally
}

func decodeVersion(p params) memory.Version {
	return memory.Version{
		Event: memory.Event{
			Version: asInt(p["version"]), Kind: memory.EventKind(as[string](p["event"])), At: asTime(p["at"]),
			Source: as[string](p["source"]), TextID: as[int64](p["text_id"]),
		},
		Statement: as[int64](p["statement"]), TextFrom: as[int64](p["text_from"]),
	}
}
