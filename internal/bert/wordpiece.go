package bert

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"
)

// wordPiece cuts each word greedily, longest piece first.
type wordPiece struct {
	ids          map[string]int32
	unknown      int32
	continuation string // starts every piece but the first of a word
	longestWord  int    // in characters; a longer word is unknown
}

func newWordPiece(spec *tokenizerSpec, vocabulary int) (*wordPiece, error) {
	if steps := spec.PreTokenizer.flatten(); len(steps) != 1 || steps[0].Type != "BertPreTokenizer" {
		return nil, errors.New("a WordPiece model is supported only with BertPreTokenizer")
	}
	w := &wordPiece{continuation: spec.Model.Continuation, longestWord: spec.Model.LongestWord}
	err := json.Unmarshal(spec.Model.Vocab, &w.ids)
	unknown, ok := w.ids[spec.Model.UnknownToken]
	if err != nil || !ok || w.longestWord < 1 {
		return nil, errors.New("the vocabulary is damaged")
	}
	w.unknown = unknown
	for _, id := range w.ids {
		if id < 0 || int(id) >= vocabulary {
			return nil, errTokenRange
		}
	}
	return w, nil
}

func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r)
}

func (w *wordPiece) appendTokens(ids []int32, text string) []int32 {
	for field := range strings.FieldsSeq(text) {
		for field != "" {
			end := strings.IndexFunc(field, isPunctuation)
			if end < 0 {
				end = len(field)
			} else if end == 0 {
				_, end = utf8.DecodeRuneInString(field)
			}
			ids, field = w.appendWord(ids, field[:end]), field[end:]
		}
	}
	return ids
}

func (w *wordPiece) appendWord(ids []int32, word string) []int32 {
	if utf8.RuneCountInString(word) > w.longestWord {
		return append(ids, w.unknown)
	}
	first := len(ids)
	for prefix := ""; word != ""; prefix = w.continuation {
		end := len(word)
		for ; end > 0; end-- {
			if id, ok := w.ids[prefix+word[:end]]; ok {
				ids = append(ids, id)
				break
			}
		}
		if end == 0 {
			return append(ids[:first], w.unknown)
		}
		word = word[end:]
	}
	return ids
}
