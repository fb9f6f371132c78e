package bert

import (
	"encoding/binary"
	"encoding/json"
	"slices"
	"testing"
)

func checkTokens(t *testing.T, source string, cases map[string][]int32) {
	var spec tokenizerSpec
	if err := json.Unmarshal([]byte(source), &spec); err != nil {
		t.Fatal(err)
	}
	tokenizer, err := newTokenizer(&spec, 100)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range cases {
		if got := tokenizer.encode(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestUnigram(t *testing.T) {
	checkTokens(t, `{
		"added_tokens": [{"id":0,"content":"<s>"}, {"id":1,"content":"</s>"}],
		"normalizer": {"type":"Sequence","normalizers":[{"type":"Replace","pattern":{"String":"."},"content":"c"}]},
		"pre_tokenizer": {"type":"Metaspace","replacement":"▁"},
		"model": {"type":"Unigram","unk_id":2,"vocab":
			[["<s>",0],["</s>",0],["<unk>",0],["▁",-1],["▁a",-1],["▁ab",-1],["bc",-1],["c",-5],["茶",-2]]}
	}`, map[string][]int32{
		"":           nil,
		"abc":        {4, 6}, // the longest first piece would score less
		" ab\t a.  ": {5, 4, 7},
		"a☃☃茶 ☃":     {4, 2, 8, 3, 2},
		"a</s>a":     {4, 1, 4},
	})
}

func TestWordPiece(t *testing.T) {
	checkTokens(t, `{
		"added_tokens": [{"id":0,"content":"[CLS]"}, {"id":1,"content":"[SEP]"}],
		"normalizer": {"type":"BertNormalizer","clean_text":true,"handle_chinese_chars":true,"lowercase":true},
		"pre_tokenizer": {"type":"BertPreTokenizer"},
		"model": {"type":"WordPiece","unk_token":"?","continuing_subword_prefix":"##","max_input_chars_per_word":6,
			"vocab":{"?":2,"cafe":3,"##s":4,"$":5,"茶":6}}
	}`, map[string][]int32{
		"CAFÉS\ncafe\u0301": {3, 4, 3},
		"ca\u200bfe$茶茶":     {3, 5, 6, 6},
		"cafex cafesss":     {2, 2},
	})
}

func TestCharmap(t *testing.T) {
	// The root's children start at 256, and the one for 'A' has its leaf at 1.
	const child = 256 ^ 'A'
	units := make([]uint32, 512)
	units[0] = 256 << 10
	units[child] = (child^1)<<10 | 1<<8 | 'A'
	units[1] = 1<<31 | 2
	data, _ := binary.Append(binary.LittleEndian.AppendUint32(nil, 4*512), binary.LittleEndian, units)
	table, err := newCharmap(append(data, "x\x00ay\x00"...))
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"BAB\x00":             "BayB\x00",
		"A\u0301":             "ay",
		"A\u0301\u0302\u0303": "ay\u0301\u0302\u0303",
	} {
		if got := table.normalize(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	if _, err := newCharmap(data[:100]); err == nil {
		t.Error("read a map that was cut short")
	}
}
