package converse

import (
	"strings"
	"time"

	"github.com/stemma-memory/stemma/extractor"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge/facts"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/write"
)

// exchange is a user's turn with the one that it may answer.
type exchange struct {
	// previous is nil unless another speaker, who is no tool, has spoken just before.
	turn, previous *memory.Memory
	source         string
	zone           *time.Location
}

func newExchange(turn, previous *memory.Memory, source string, zone *time.Location) exchange {
	if previous != nil && (previous.Speech.Speaker == turn.Speech.Speaker || sourceTypeOf(previous) == memory.ToolOutput) {
		previous = nil
	}
	return exchange{turn: turn, previous: previous, source: source, zone: zone}
}

func sourceTypeOf(turn *memory.Memory) memory.SourceType { return turn.Belief.Contenders[0].SourceType }

// forReading is all that the rules or the model are given.
func (e exchange) forReading() facts.Turn {
	t := facts.Turn{Text: e.turn.Text, At: e.turn.Validity().Since.In(e.zone)}
	if e.previous != nil {
		t.Previous = e.previous.Text
	}
	return t
}

// draft takes a fact's source, trust, time and metadata from the turn, whoever found it.
func (e exchange) draft(f extractor.Found) write.Draft {
	var support memory.Support
	var turns []string
	rest := func(turn *memory.Memory, words facts.Span) {
		support.Turns, turns = append(support.Turns, turn.Serial), append(turns, turn.ID)
		if words.To > words.From {
			support.Quotes = append(support.Quotes, memory.Quote{Turn: turn.ID, TextID: turn.TextID, From: words.From, To: words.To})
		}
	}
	if f.UsesPrevious && e.previous != nil {
		rest(e.previous, f.Question)
	}
	rest(e.turn, f.Quote)

	speaker, user := e.turn.Speech.Speaker, e.turn.Metadata.User()
	w := memory.Write{
		Text: f.Text, Source: e.source, SourceType: sourceTypeOf(e.turn), ObservedAt: new(e.turn.Validity().Since),
		Lifetime: memory.Lifetime{Durable: new(f.Durable), ExpiresAt: new(f.ExpiresAt)}, Tags: f.Tags, Support: &support,
		Speech: memory.Speech{Kind: memory.Fact, Speaker: speaker, Key: memory.Digest(speaker, user, f.Key), Denied: f.Denied},
	}
	if e.turn.Metadata != "" {
		w.Metadata = new(e.turn.Metadata)
	}
	if f.ClaimKey != "" {
		w.Claim = &memory.Claim{Key: claimKey(speaker, user, f.ClaimKey), Value: f.ClaimValue}
	}
	return write.FactDraft(w, turns, facts.Person(speaker), f.Relations)
}

var keyEscaper = strings.NewReplacer("%", "%25", "/", "%2F", "@", "%40")

// claimKey is like Emma/home, or with a user_id like Emma@"u1"/home, so that only one person's facts conflict.
func claimKey(speaker, user, key string) string {
	scope := keyEscaper.Replace(speaker)
	if user != "" {
		scope += "@" + keyEscaper.Replace(user)
	}
	if len(scope)+len(key) >= text.MaxName {
		return memory.Digest(scope, key)
	}
	return scope + "/" + key
}

// inOrder lets the later of two values that share an instant and a key win, however often the earlier was corroborated.
func inOrder(drafts []write.Draft) []write.Draft {
	type moment struct {
		key string
		at  int64
	}
	earlier := map[moment]int{}
	for i, d := range drafts {
		if d.Write.Claim != nil {
			m := moment{d.Write.Claim.Key, d.Write.ObservedAt.UnixNano()}
			drafts[i].Write.ObservedAt = new(d.Write.ObservedAt.Add(time.Duration(earlier[m])))
			earlier[m]++
		}
	}
	return drafts
}
