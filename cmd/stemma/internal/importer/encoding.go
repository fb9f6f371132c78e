package importer

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
)

// marks are the byte order marks. UTF-8 needs no decoding, so its encoding is nil.
var marks = []struct {
	mark     string
	encoding encoding.Encoding
}{
	{byteOrderMark, nil},
	{"\xff\xfe\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
	{"\x00\x00\xfe\xff", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
	{"\xff\xfe", utf16LE},
	{"\xfe\xff", utf16BE},
	{"\x84\x31\x95\x33", simplifiedchinese.GB18030},
}

func namedEncoding(name string) (encoding.Encoding, error) {
	e, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("--encoding: %q is unknown; use a name such as utf-8, gb18030, big5, shift_jis or windows-1252", name)
	}
	if e == unicode.UTF8 {
		return nil, nil
	}
	return e, nil
}

// findEncoding settles the encoding, and checks that the whole file is in it.
func (in *input) findEncoding(start []byte, name string, notes *warnings) (err error) {
	var known bool
	if in.encoding, known = evidentEncoding(start); name != "" {
		if in.encoding, err = namedEncoding(name); err != nil {
			return err
		}
	}
	found, err := in.survey()
	if err == nil && found.damaged > 0 && !known && name == "" && found.sound < 2*found.broken {
		if in.encoding, name = legacyEncoding(found.sample); in.encoding != nil {
			notes.warn("", "the file is not UTF-8, and was read as "+name+"; if that is wrong, name its encoding with --encoding")
			found, err = in.survey()
		}
	}
	if err == nil && found.damaged > 0 {
		return line(found.damaged).errorf("holds a zero byte, or bytes that are not text in the file's encoding; " +
			"remove them, save the file as UTF-8, or name its encoding with --encoding")
	}
	return err
}

// evidentEncoding goes by a byte order mark, or by the zero bytes that UTF-16 gives ASCII.
func evidentEncoding(start []byte) (e encoding.Encoding, known bool) {
	for _, m := range marks {
		if bytes.HasPrefix(start, []byte(m.mark)) {
			return m.encoding, true
		}
	}
	var zeros [2]int
	for i, c := range start {
		if c == 0 {
			zeros[i%2]++
		}
	}
	switch least := len(start) / 100; {
	case zeros[1] > 2*zeros[0]+least+1:
		return utf16LE, true
	case zeros[0] > 2*zeros[1]+least+1:
		return utf16BE, true
	}
	return nil, false
}

// findings is what a reading of the whole file showed.
type findings struct {
	// damaged is the first line that can't be decoded, or 0.
	damaged int
	// sound and broken count the characters beyond ASCII.
	sound, broken int
	// sample begins one byte before the first that is not ASCII.
	sample []byte
}

func (in *input) survey() (f findings, err error) {
	r := bufio.NewReaderSize(in.text(), headSize)
	var before rune
	for number := 1; ; {
		c, size, err := r.ReadRune()
		switch {
		case err == io.EOF:
			return f, nil
		case err != nil:
			return f, err
		case c == '\n':
			number++
		case c == 0 || c == utf8.RuneError && (size == 1 || in.encoding != nil):
			if f.broken++; f.damaged == 0 {
				f.damaged = number
			}
		case c >= utf8.RuneSelf:
			f.sound++
		}
		if c >= utf8.RuneSelf && before < utf8.RuneSelf && f.sample == nil {
			_ = r.UnreadRune()           // A rune has just been read.
			ahead, _ := r.Peek(headSize) // A failure shows again at the next read.
			f.sample = append([]byte{byte(before)}, ahead...)
			_, _ = r.Discard(size)
		}
		before = c
	}
}

// legacyEncoding tells Chinese from Western text, and returns nil for anything else.
// Common Chinese characters are two high bytes each, while accented letters
// stand alone or in pairs within ASCII words.
func legacyEncoding(sample []byte) (e encoding.Encoding, name string) {
	at := func(i int) byte {
		if i < 0 || i >= len(sample) {
			return ' '
		}
		return sample[i]
	}
	within := func(i int, low, high byte) bool { return low <= at(i) && at(i) <= high }
	var chinese, western, other int
	for i := 0; i < len(sample); i++ {
		switch {
		case at(i) < utf8.RuneSelf:
		case within(i+1, '0', '9') && at(i+2) >= 0x81 && within(i+3, '0', '9'):
			chinese, i = chinese+1, i+3
		case at(i) >= 0xc0 && at(i+1) >= 0xc0 && within(i-1, 'A', 'z') && within(i+2, 'a', 'z'):
			western, i = western+1, i+1
		case at(i) >= 0xa1 && at(i+1) >= 0xa1:
			chinese, i = chinese+1, i+1
		case at(i-1) < utf8.RuneSelf && at(i+1) < utf8.RuneSelf:
			western++
		default:
			other, i = other+1, i+1
		}
	}
	switch {
	case chinese > 4*(western+other):
		return simplifiedchinese.GB18030, "GB18030"
	case western > 2*(chinese+other):
		return charmap.Windows1252, "Windows-1252"
	}
	return nil, ""
}
