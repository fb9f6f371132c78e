package bert

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	wordMark       = "▁" // stands for the space before a word
	unknownPenalty = 10  // below the score of the rarest piece
)

// unigram cuts each word into the pieces whose scores have the highest sum.
type unigram struct {
	ids          map[string]int32
	scores       []float64
	longest      int // bytes in a piece
	unknown      int32
	unknownScore float64
}

func newUnigram(spec *tokenizerSpec, vocabulary int) (*unigram, error) {
	marksWords := false
	for _, s := range spec.PreTokenizer.flatten() {
		if s.Type == "Metaspace" && s.Replacement == wordMark && s.Prepend != "never" && (s.PrefixSpace == nil || *s.PrefixSpace) {
			marksWords = true
		} else if s.Type != "WhitespaceSplit" {
			return nil, fmt.Errorf("this use of the pre-tokenizer %q is unsupported", s.Type)
		}
	}
	if !marksWords || spec.Model.ByteFallback {
		return nil, errors.New("a Unigram model is supported only with Metaspace and without byte fallback")
	}

	damaged := errors.New("the vocabulary is damaged")
	var entries [][2]any // a piece and its score
	if json.Unmarshal(spec.Model.Vocab, &entries) != nil {
		return nil, damaged
	}
	u := &unigram{ids: make(map[string]int32, len(entries)), unknown: spec.Model.UnknownID}
	if len(entries) > vocabulary || u.unknown < 0 || int(u.unknown) >= len(entries) {
		return nil, errTokenRange
	}
	for id, entry := range entries {
		piece, isPiece := entry[0].(string)
		score, isScore := entry[1].(float64)
		if !isPiece || !isScore {
			return nil, damaged
		}
		u.ids[piece] = int32(id)
		u.scores = append(u.scores, score)
		u.longest = max(u.longest, len(piece))
	}
	u.unknownScore = slices.Min(u.scores) - unknownPenalty
	return u, nil
}

func (u *unigram) appendTokens(ids []int32, text string) []int32 {
	for field := range strings.FieldsSeq(text) {
		for word := range strings.SplitSeq(strings.TrimPrefix(field, wordMark), wordMark) {
			ids = u.appendWord(ids, wordMark+word)
		}
	}
	return ids
}

func (u *unigram) appendWord(ids []int32, word string) []int32 {
	// best[i] is the last piece on the best path to byte i. A length of 0 means none yet.
	type path struct {
		score  float64
		length int
		id     int32
	}
	best := make([]path, len(word)+1)
	offer := func(start, end int, id int32, score float64) {
		score += best[start].score
		if best[end].length == 0 || score > best[end].score {
			best[end] = path{score, end - start, id}
		}
	}
	for start := range word {
		for end := start; end < len(word) && end-start <= u.longest; {
			_, size := utf8.DecodeRuneInString(word[end:])
			end += size
			if id, ok := u.ids[word[start:end]]; ok {
				offer(start, end, id, u.scores[id])
			} else if end-start == size {
				offer(start, end, u.unknown, u.unknownScore)
			}
		}
	}

	first := len(ids)
	for end := len(word); end > 0; end -= best[end].length {
		// A run of unknown characters is one token.
		if id := best[end].id; id != u.unknown || len(ids) == first || ids[len(ids)-1] != id {
			ids = append(ids, id)
		}
	}
	slices.Reverse(ids[first:])
	return ids
}
