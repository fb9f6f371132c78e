package neo4j

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

// recordProperties returns what the record's node holds. A null removes a property.
func recordProperties(namespace string, r *memory.Record, stamp graphrepo.Stamp) params {
	if r.Trail {
		return params{"ns": namespace, "serial": r.Serial}
	}
	trusts := r.Belief.Contenders
	p := params{
		"ns": namespace, "serial": r.Serial, "id": r.ID, "version": r.Version,
		"created_at": r.CreatedAt.UTC(), "updated_at": r.UpdatedAt.UTC(),
		"text": r.Text, "text_id": r.TextID, "text_since": r.TextSince, "fingerprint": r.Fingerprint,
		"tags": listOrNull(r.Tags), "tag_keys": listOrNull(r.TagKeys()), "metadata": orNull(string(r.Metadata)),
		"topic": orNull(r.Claim.Topic()), "claim_key": nil, "claim_value": nil,
		"standing": orNull(r.Standing()), "value_key": orNull(r.Claim.ValueKey()),
		"sources": r.Sources, "more_sources": orNull(r.MoreSources), "corroborations": orNull(r.Belief.Corroborations),
		"source_types": column(trusts, func(t memory.Trust) string { return string(t.SourceType) }),
		"explicit":     column(trusts, func(t memory.Trust) bool { return t.Explicit }),
		"bases":        column(trusts, func(t memory.Trust) float64 { return t.Base }),
		"observed_at":  column(trusts, func(t memory.Trust) time.Time { return t.ObservedAt.UTC() }),
		"durable":      nil, "expires_at": timeOrNull(r.Belief.ExpiresAt), "sightings": jsonOrNull(r.Sightings),
		"first_hand": r.Rank.FirstHand, "ranked_at": r.Rank.ObservedAt.UTC(), "written": r.Rank.Written,
		"patched_tags": listOrNull(r.Amendments.Tags.Value), "patched_tags_at": orNull(r.Amendments.Tags.At),
		"patched_metadata": orNull(string(r.Amendments.Metadata.Value)), "patched_metadata_at": orNull(r.Amendments.Metadata.At),
	}
	addMark(p, stamp)
	putSpeech(p, r.Speech)
	p["quotes"], p["owner"] = jsonOrNull(r.Quotes), orNull(r.Owner())
	if r.Claim != nil {
		p["claim_key"], p["claim_value"] = r.Claim.Key, r.Claim.Value
	}
	if durable := column(trusts, func(t memory.Trust) bool { return t.Durable }); slices.Contains(durable, true) {
		p["durable"] = durable
	}
	if r.IsNew() {
		p["undermined_since"] = orNull(r.UnderminedSince)
		p["status"], p["stale_since"], p["accessed_at"] = string(r.Status), orNull(r.StaleSince), timeOrNull(r.Belief.AccessedAt)
		return withoutNulls(p)
	}
	return p
}

func versionProperties(namespace string, serial int64, v memory.Version) params {
	return withoutNulls(params{
		"ns": namespace, "serial": serial, "version": v.Version, "event": string(v.Kind), "at": v.At.UTC(),
		"source": orNull(v.Source), "text_id": orNull(v.TextID), "statement": orNull(v.Statement), "text_from": orNull(v.TextFrom),
	})
}

// statementLookups returns those by which the indexes find a statement, and its tally.
// Only a debut has its source, so that the indexes on that hold each memory and source once.
func statementLookups(namespace string, serial int64, s memory.Statement) params {
	p := params{"ns": namespace, "serial": serial, "key": orNull(s.Key)}
	if s.Debut {
		p["source"] = s.Source
	}
	if s.Tally != nil {
		tally, _ := json.Marshal(s.Tally) // It holds nothing that can't be encoded.
		p["tally"] = string(tally)
	}
	return p
}

func statementParams(namespace string, serial int64, s memory.Statement) params {
	p := params{
		"seq": s.Seq, "written": orNull(s.Written), "created_at": timeOrNull(s.CreatedAt),
		"text": orNull(s.Text), "text_id": s.TextID, "sole": s.Sole,
		"source_type": orNull(string(s.Trust.SourceType)), "explicit": orNull(s.Trust.Explicit),
		"base": orNull(s.Trust.Base), "overridden": orNull(s.Overridden), "observed_at": timeOrNull(s.Trust.ObservedAt),
		"tags": listOrNull(s.Tags.Value), "tags_at": orNull(s.Tags.At),
		"metadata": orNull(string(s.Metadata.Value)), "metadata_at": orNull(s.Metadata.At),
		"claim_key": orNull(s.Claim.Value.Key), "claim_value": orNull(s.Claim.Value.Value), "claim_at": orNull(s.Claim.At),
		"parents": listOrNull(s.Parents), "supersedes": listOrNull(s.Supersedes),
		"durable": orNull(s.Trust.Durable), "expires_at": timeOrNull(s.ExpiresAt),
	}
	putSpeech(p, s.Speech)
	p["supports"] = jsonOrNull(s.Supports)
	putObservations(p, "heard", s.Heard)
	putObservations(p, "supersedes", s.SupersedesSince)
	maps.Copy(p, statementLookups(namespace, serial, s))
	return params{"source": s.Source, "properties": withoutNulls(p)}
}

// addMark gives a memory's properties a stamp's revision and mark. A zero stamp leaves them as they are.
func addMark(p params, stamp graphrepo.Stamp) {
	if stamp.Revision != 0 {
		p["revision"], p["due"], p["attempts"] = stamp.Revision, stamp.Due.UnixMilli(), nil
	}
}
