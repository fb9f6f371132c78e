package knowledge

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/stemma-memory/stemma/internal/text"
)

// TextWords works out what a text itself calls the known entities that were found in it.
type TextWords struct {
	text string
	// unaided are the entities that extraction finds in the text when it knows none.
	unaidedByKey, unaidedByFold map[string]Entity
	// folds are the folded names by which the text mentions each known entity.
	folds map[Entity][]string

	// folded is the text after text.Fold, and offsets has the place in the text of each of its bytes.
	folded  string
	offsets []int
}

// NewTextWords takes the known names that the text mentions, and the entities that are found in it without them.
func NewTextWords(content string, mentioned []Name, unaided []Entity) *TextWords {
	w := &TextWords{text: content, unaidedByKey: map[string]Entity{}, unaidedByFold: map[string]Entity{}, folds: map[Entity][]string{}}
	for _, name := range mentioned {
		w.folds[name.Entity] = append(w.folds[name.Entity], name.Folded)
	}
	for _, e := range unaided {
		w.unaidedByKey[e.Key()], w.unaidedByFold[text.Fold(e.Name)] = e, e
	}
	return w
}

// Of returns the text's words for an entity. They have a type if the text gives it away.
func (w *TextWords) Of(e Entity) Entity {
	folds := w.folds[e]
	if len(folds) == 0 {
		return e
	}
	if own, ok := w.unaidedByKey[e.Key()]; ok {
		return own
	}
	for _, folded := range folds {
		if own, ok := w.unaidedByFold[folded]; ok {
			return own
		}
	}
	return Entity{Name: w.spelling(folds[0])}
}

// spelling returns a folded name as the text first has it.
func (w *TextWords) spelling(folded string) string {
	if w.offsets == nil {
		w.fold()
	}
	if i := strings.Index(w.folded, folded); i >= 0 {
		if span := w.text[w.offsets[i]:w.offsets[i+len(folded)]]; text.Fold(span) == folded {
			return span
		}
	}
	return folded
}

func (w *TextWords) fold() {
	var folded strings.Builder
	for start := 0; start < len(w.text); {
		end := start + norm.NFKC.NextBoundaryInString(w.text[start:], true)
		part := text.Fold(w.text[start:end])
		if part == "" {
			part = norm.NFKC.String(w.text[start:end]) // Fold trims a blank.
		}
		folded.WriteString(part)
		for range len(part) {
			w.offsets = append(w.offsets, start)
		}
		start = end
	}
	w.folded, w.offsets = folded.String(), append(w.offsets, len(w.text))
}
