package neo4j

import (
	"context"

	"github.com/stemma-memory/stemma/cypher"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

// putSpeech stores that of a memory or a statement. A null removes a property.
func putSpeech(p params, s memory.Speech) {
	p["kind"], p["speaker"], p["speech_key"] = orNull(string(s.Kind)), orNull(s.Speaker), orNull(s.Key)
	p["denied"], p["position"], p["message"] = orNull(s.Denied), nil, orNull(s.Message)
	if s.Kind == memory.Turn {
		p["position"] = s.Position
	}
}

func decodeSpeech(p params) memory.Speech {
	return memory.Speech{
		Kind: memory.Kind(as[string](p["kind"])), Speaker: as[string](p["speaker"]), Key: as[string](p["speech_key"]),
		Denied: as[bool](p["denied"]), Position: asInt(p["position"]), Message: as[string](p["message"]),
	}
}

func (s scope) Conversations(ctx context.Context, keys []string) (map[string]graphrepo.Conversation, error) {
	found := map[string]graphrepo.Conversation{}
	return found, each(ctx, s, cypher.Get("conversation/count"), params{"keys": keys}, func(r row) {
		found[first[string](r)] = graphrepo.Conversation{Next: asInt(r[1]), JobCounts: decodeJobCounts(r[2:])}
	})
}

func decodePlace(r row) memory.Place {
	p := asProperties(r[0])
	return memory.Place{
		Conversation: as[string](p["conversation"]), Position: asInt(p["position"]), Message: as[string](p["message"]),
		Turns: asInt(p["turns"]), Seq: as[int64](p["seq"]),
	}
}

func (s scope) Places(ctx context.Context, conversation string, positions []int, messages []string) ([]memory.Place, error) {
	return collect(ctx, s, "conversation/places", params{"conversation": conversation, "positions": positions, "messages": messages}, decodePlace)
}

func (s scope) PlacesAfter(ctx context.Context, seq int64, limit int) ([]memory.Place, error) {
	return collect(ctx, s, "conversation/places_after", params{"after": seq, "limit": limit}, decodePlace)
}

func (s scope) AddPlaces(ctx context.Context, places []memory.Place) error {
	return exec(ctx, s, "conversation/add_places", params{"places": column(places, func(p memory.Place) params {
		return withoutNulls(params{"ns": s.namespace, "conversation": p.Conversation, "position": p.Position, "message": orNull(p.Message), "turns": p.Turns, "seq": p.Seq})
	})})
}

func (s scope) FactsOf(ctx context.Context, turns []int64) ([]memory.Memory, error) {
	return s.memories(ctx, "conversation/facts_of", params{"turns": turns})
}

func (s scope) About(ctx context.Context, f graphrepo.AboutFilter) ([]memory.Memory, error) {
	return s.memories(ctx, "conversation/about", params{
		"entity": f.Entity, "owner": f.Owner, "outdated": f.Outdated, "before": f.Before, "limit": f.Limit,
		"window": graphrepo.AboutWindow, "durable": int64(graphrepo.DurableFirst),
	})
}
