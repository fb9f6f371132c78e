// Package charset tells which encoding a file's bytes are in. It is the only
// place that guesses one, and does no I/O.
package charset

import (
	"bytes"
	"regexp"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
)

// marked are the encodings that have a byte order mark. That of UTF-32LE begins with that of UTF-16LE.
var marked = []encoding.Encoding{
	unicode.UTF8,
	utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM),
	utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
	utf16LE,
	utf16BE,
	simplifiedchinese.GB18030,
}

// Evident returns the encoding that the start of a file shows, by a byte order
// mark or by the zero bytes that UTF-16 gives ASCII. It returns nil if there is neither.
func Evident(start []byte) encoding.Encoding {
	for _, e := range marked {
		mark, _ := e.NewEncoder().Bytes([]byte("\ufeff")) // Each of them can encode it.
		if bytes.HasPrefix(start, mark) {
			return e
		}
	}
	var zeros [2]int
	for i, c := range start {
		if c == 0 {
			zeros[i%2]++
		}
	}
	margin := len(start)/100 + 1
	switch {
	case zeros[1] > 2*zeros[0]+margin:
		return utf16LE
	case zeros[0] > 2*zeros[1]+margin:
		return utf16BE
	}
	return nil
}

// detectable are the answers of chardet that are taken, if it is sure. Its
// answers for one-byte encodings are not, since it gives them for short Chinese too.
var detectable = map[string]encoding.Encoding{
	"GB2312":    simplifiedchinese.GB18030,
	"Big5":      traditionalchinese.Big5,
	"Shift_JIS": japanese.ShiftJIS,
	"CP932":     japanese.ShiftJIS,
	"EUC-JP":    japanese.EUCJP,
	"EUC-KR":    korean.EUCKR,
	"CP949":     korean.EUCKR,
}

const sure = 0.9

// These match bytes that were read as Latin-1.
var (
	accentPair = regexp.MustCompile(`[A-Za-z][\xc0-\xff]{2}[a-z]`)
	multibyte  = regexp.MustCompile(`[\x80-\xff]{2,}|[\x81-\xfe]\d[\x81-\xfe]\d`)
	hanzi      = regexp.MustCompile(`[\xa1-\xff]{2}|[\x81-\xfe]\d[\x81-\xfe]\d`)
)

// Guess returns the likely encoding of a sample that is not UTF-8, or nil if it
// can't tell. A guess can be wrong, so the user must be told of it.
//
// The first and the last case keep files importing that chardet gets wrong. It is
// sure that English with curly apostrophes is Shift-JIS, and takes most Chinese
// of a few characters for Western text.
func Guess(sample []byte) encoding.Encoding {
	detected := chardet.Detect(sample)
	switch {
	case share(sample, multibyte) < 0.5:
		return charmap.Windows1252
	case detectable[detected.Charset] != nil && detected.Confidence >= sure:
		return detectable[detected.Charset]
	case share(sample, hanzi) > 0.8:
		return simplifiedchinese.GB18030
	}
	return nil
}

// share returns how many of the bytes beyond ASCII are in a pattern's matches,
// from 0 to 1. Two accented letters inside a word count as one that stands alone.
func share(sample []byte, pattern *regexp.Regexp) float64 {
	latin1, _ := charmap.ISO8859_1.NewDecoder().Bytes(sample) // Every byte is Latin-1.
	latin1 = accentPair.ReplaceAll(latin1, []byte(" é "))
	// In UTF-8, each high byte of Latin-1 is one byte longer than it is characters.
	high := func(b []byte) float64 { return float64(len(b) - utf8.RuneCount(b)) }
	return 1 - high(pattern.ReplaceAll(latin1, nil))/high(latin1)
}
