package knowledge

import (
	"encoding/json"
	"slices"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
)

// Speaker is who makes an assertion: a memory's statement with its source, a
// source alone, or with neither, nobody.
type Speaker struct {
	Memory, Statement int64
	Source            string
}

// Speaker returns who made the assertion.
func (a *Assertion) Speaker() Speaker { return Speaker{a.Memory, a.Statement, a.Source} }

// Slot names one speaker's assertions of the subject with a key.
type Slot struct {
	Speaker
	Subject string
}

// Slot returns the one that the assertion is in, whatever has been merged.
func (a *Assertion) Slot() Slot { return Slot{a.Speaker(), a.keyOf(a.Subject)} }

// Repeats holds the assertions of one Slot, and lets each new one outdo the
// earlier ones at a cost that does not grow with their number.
type Repeats struct {
	latest *Assertion
	// aliases go by their canonical form.
	aliases map[string]said
	keys    map[string]said
}

// said is the last word on an alias or on a key of meta.
type said struct {
	by    *Assertion
	value string
}

// Keep adds an assertion as it is. They may come in any order.
func (r *Repeats) Keep(a *Assertion) {
	if r.latest == nil || a.Seq > r.latest.Seq {
		r.latest = a
	}
	if a.Size() == 0 {
		return
	}
	if r.aliases == nil {
		r.aliases, r.keys = map[string]said{}, map[string]said{}
	}
	for _, alias := range a.Aliases {
		keepLater(r.aliases, text.Canonical(alias), said{a, alias})
	}
	for key, value := range a.Meta.Entries() {
		keepLater(r.keys, key, said{a, string(value)})
	}
}

func keepLater(words map[string]said, key string, s said) {
	if known, ok := words[key]; !ok || known.by.Seq < s.by.Seq {
		words[key] = s
	}
}

// Add adds the newest assertion. It returns the earlier ones of which nothing
// is left, and whether the speaker says anything that it had not.
func (r *Repeats) Add(a *Assertion) (gone []*Assertion, news bool) {
	defer r.Keep(a)
	if r.latest == nil {
		return nil, true
	}
	a.continueFrom(r.latest)
	news = a.Weight != r.latest.Weight

	outdone := []*Assertion{r.latest}
	meet := func(earlier said, same bool) {
		news = news || !same
		if earlier.by != nil && !slices.Contains(outdone, earlier.by) {
			outdone = append(outdone, earlier.by)
		}
	}
	for _, alias := range a.Aliases {
		earlier := r.aliases[text.Canonical(alias)]
		meet(earlier, earlier.value == alias)
	}
	for key, value := range a.Meta.Entries() {
		earlier := r.keys[key]
		meet(earlier, earlier.by != nil && sameJSON(json.RawMessage(earlier.value), value))
	}
	return slices.DeleteFunc(outdone, func(earlier *Assertion) bool { return earlier.Outdo(a) }), news
}

func sameJSON(a, b json.RawMessage) bool {
	canonical := func(value json.RawMessage) string { return memory.Metadata(`{"v":` + string(value) + `}`).Canonical() }
	return slices.Equal(a, b) || canonical(a) == canonical(b)
}
