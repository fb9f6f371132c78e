package bert

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	unorm "golang.org/x/text/unicode/norm"
)

func newNormalizer(s step) (func(string) string, error) {
	switch s.Type {
	case "Precompiled":
		table, err := newCharmap(s.Charmap)
		return table.normalize, err
	case "Replace":
		pattern, err := regexp.Compile(cmp.Or(s.Pattern.Regex, regexp.QuoteMeta(s.Pattern.String)))
		return func(text string) string { return pattern.ReplaceAllLiteralString(text, s.Content) }, err
	case "BertNormalizer":
		return s.normalizeBERT, nil
	}
	return nil, fmt.Errorf("normalizer %q is unsupported", s.Type)
}

// charmap is SentencePiece's table of replacements: a double-array trie whose
// leaves point into a list of NUL-terminated strings.
type charmap struct {
	units        []uint32
	replacements string
}

func newCharmap(data []byte) (charmap, error) {
	if len(data) < 8 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-4) {
		return charmap{}, errors.New("the character map is damaged")
	}
	size := binary.LittleEndian.Uint32(data)
	c := charmap{units: make([]uint32, size/4), replacements: string(data[4+size:])}
	_, err := binary.Decode(data[4:], binary.LittleEndian, c.units)
	return c, err
}

// unit reads the trie. Out of range, it returns a unit that matches no byte.
func (c charmap) unit(at uint32) uint32 {
	if uint64(at) >= uint64(len(c.units)) {
		return 1 << 31
	}
	return c.units[at]
}

// lookUp returns the replacement for the shortest prefix of key that has one.
func (c charmap) lookUp(key string) (string, bool) {
	const labelBits, leafBit, valueBits = 1<<31 | 0xff, 1 << 8, 1<<31 - 1
	children := func(unit uint32) uint32 { return unit >> 10 << (unit & (1 << 9) >> 6) }
	at := children(c.unit(0))
	for _, b := range []byte(key) {
		at ^= uint32(b)
		unit := c.unit(at)
		if b == 0 || unit&labelBits != uint32(b) {
			break
		}
		at ^= children(unit)
		if unit&leafBit != 0 {
			start := min(int(c.unit(at)&valueBits), len(c.replacements))
			replacement, _, _ := strings.Cut(c.replacements[start:], "\x00")
			return replacement, true
		}
	}
	return "", false
}

// normalize follows Hugging Face's tokenizers rather than SentencePiece: a short
// grapheme is replaced as a whole, and any other one character by character.
func (c charmap) normalize(text string) string {
	const shortGrapheme = 5 // bytes
	var out strings.Builder
	out.Grow(len(text))
	for state := -1; text != ""; {
		var grapheme string
		grapheme, text, _, state = uniseg.FirstGraphemeClusterInString(text, state)
		if len(grapheme) <= shortGrapheme {
			if replacement, ok := c.lookUp(grapheme); ok {
				out.WriteString(replacement)
				continue
			}
		}
		for _, r := range grapheme {
			if replacement, ok := c.lookUp(string(r)); ok {
				out.WriteString(replacement)
			} else {
				out.WriteRune(r)
			}
		}
	}
	return out.String()
}

// ideographs are the blocks in which BERT treats each character as a word.
var ideographs = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x3400, Hi: 0x4dbf, Stride: 1},
		{Lo: 0x4e00, Hi: 0x9fff, Stride: 1},
		{Lo: 0xf900, Hi: 0xfaff, Stride: 1},
	},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2a6df, Stride: 1},
		{Lo: 0x2a700, Hi: 0x2b81f, Stride: 1},
		{Lo: 0x2b920, Hi: 0x2ceaf, Stride: 1},
		{Lo: 0x2f800, Hi: 0x2fa1f, Stride: 1},
	},
}

func (s step) normalizeBERT(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			out.WriteByte(' ')
		case s.Clean && (r == unicode.ReplacementChar || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co)):
		case s.SpaceHan && unicode.Is(ideographs, r):
			out.WriteString(" " + string(r) + " ")
		default:
			out.WriteRune(r)
		}
	}
	text = out.String()
	if *cmp.Or(s.StripAccents, &s.Lowercase) {
		text = strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Mn, r) {
				return -1
			}
			return r
		}, unorm.NFD.String(text))
	}
	if s.Lowercase {
		text = strings.ToLower(text)
	}
	return text
}
