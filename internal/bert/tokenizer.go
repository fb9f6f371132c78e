package bert

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// tokenizerSpec is the part of tokenizerFile that matters for encoding one text.
type tokenizerSpec struct {
	Added []struct {
		ID      int32
		Content string
	} `json:"added_tokens"`
	Normalizer   *step
	PreTokenizer *step `json:"pre_tokenizer"`
	Model        struct {
		Type         string
		Vocab        json.RawMessage
		UnknownID    int32  `json:"unk_id"`
		UnknownToken string `json:"unk_token"`
		ByteFallback bool   `json:"byte_fallback"`
		Continuation string `json:"continuing_subword_prefix"`
		LongestWord  int    `json:"max_input_chars_per_word"`
	}
}

// step is a normaliser or a pre-tokenizer, or a sequence of them.
type step struct {
	Type                       string
	Normalizers, Pretokenizers []step

	Charmap      []byte `json:"precompiled_charsmap"`
	Pattern      struct{ Regex, String string }
	Content      string
	Replacement  string
	PrefixSpace  *bool  `json:"add_prefix_space"`
	Prepend      string `json:"prepend_scheme"`
	Clean        bool   `json:"clean_text"`
	SpaceHan     bool   `json:"handle_chinese_chars"`
	StripAccents *bool  `json:"strip_accents"`
	Lowercase    bool
}

func (s *step) flatten() []step {
	if s == nil {
		return nil
	}
	if s.Type != "Sequence" {
		return []step{*s}
	}
	var steps []step
	for _, inner := range slices.Concat(s.Normalizers, s.Pretokenizers) {
		steps = append(steps, inner.flatten()...)
	}
	return steps
}

// segmenter cuts normalised text into pieces of a vocabulary.
type segmenter interface {
	appendTokens(ids []int32, text string) []int32
}

type tokenizer struct {
	added       map[string]int32 // tokens such as <s>, which are matched before anything else
	findAdded   *regexp.Regexp
	normalizers []func(string) string
	segmenter   segmenter
	open, close int32
}

// readTokenizer returns a tokenizer whose ids are all under vocabulary.
func readTokenizer(dir string, vocabulary int) (*tokenizer, error) {
	var spec tokenizerSpec
	if err := readJSON(dir, tokenizerFile, &spec); err != nil {
		return nil, err
	}
	t, err := newTokenizer(&spec, vocabulary)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", tokenizerFile, err)
	}
	return t, nil
}

var errTokenRange = errors.New("a token lies outside the model's vocabulary")

func newTokenizer(spec *tokenizerSpec, vocabulary int) (*tokenizer, error) {
	t := &tokenizer{added: map[string]int32{}}
	var open, close string
	var err error
	switch spec.Model.Type {
	case "Unigram":
		open, close = "<s>", "</s>"
		t.segmenter, err = newUnigram(spec, vocabulary)
	case "WordPiece", "": // older files leave the type out
		open, close = "[CLS]", "[SEP]"
		t.segmenter, err = newWordPiece(spec, vocabulary)
	default:
		err = fmt.Errorf("model %q is unsupported: use Unigram or WordPiece", spec.Model.Type)
	}
	if err != nil {
		return nil, err
	}

	for _, s := range spec.Normalizer.flatten() {
		normalize, err := newNormalizer(s)
		if err != nil {
			return nil, err
		}
		t.normalizers = append(t.normalizers, normalize)
	}

	var patterns []string
	for _, token := range spec.Added {
		if token.ID < 0 || int(token.ID) >= vocabulary || token.Content == "" {
			return nil, errTokenRange
		}
		t.added[token.Content] = token.ID
		patterns = append(patterns, regexp.QuoteMeta(token.Content))
	}
	var hasOpen, hasClose bool
	t.open, hasOpen = t.added[open]
	t.close, hasClose = t.added[close]
	if !hasOpen || !hasClose {
		return nil, fmt.Errorf("the tokens %s and %s are required", open, close)
	}
	if t.findAdded, err = regexp.Compile(strings.Join(patterns, "|")); err != nil {
		return nil, err
	}
	t.findAdded.Longest()
	return t, nil
}

func (t *tokenizer) encode(text string) []int32 {
	var ids []int32
	done := 0
	for _, match := range t.findAdded.FindAllStringIndex(text, -1) {
		ids = append(t.appendPlain(ids, text[done:match[0]]), t.added[text[match[0]:match[1]]])
		done = match[1]
	}
	return t.appendPlain(ids, text[done:])
}

func (t *tokenizer) appendPlain(ids []int32, text string) []int32 {
	for _, normalize := range t.normalizers {
		text = normalize(text)
	}
	return t.segmenter.appendTokens(ids, text)
}
