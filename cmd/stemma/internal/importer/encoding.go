package importer

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/stemma-memory/stemma/cmd/stemma/internal/charset"
)

func namedEncoding(name string) (encoding.Encoding, error) {
	e, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("--encoding: %q is unknown; use a name such as utf-8, gb18030, big5, shift_jis or windows-1252", name)
	}
	return e, nil
}

// findEncoding sets the encoding, and checks that the whole file is in it.
func (in *input) findEncoding(start []byte, name string, notes *warnings) (err error) {
	stated := charset.Evident(start)
	if name != "" {
		stated, err = namedEncoding(name)
		if err != nil {
			return err
		}
	}
	if stated != unicode.UTF8 {
		in.encoding = stated
	}
	found, err := in.scan()
	// A file that is mostly valid UTF-8 is damaged, not in another encoding.
	if err == nil && stated == nil && found.valid < 2*found.invalid {
		found, err = in.guessEncoding(found, notes)
	}
	if err == nil && found.invalid > 0 {
		return line(found.firstInvalidLine).errorf("holds a zero byte, or bytes that are not text in the file's encoding; " +
			"remove them, save the file as UTF-8, or name its encoding with --encoding")
	}
	return err
}

// guessEncoding scans the file again in the encoding that its sample suggests, if any.
// The warning quotes the file, so that a wrong guess shows.
func (in *input) guessEncoding(asUTF8 scanResult, notes *warnings) (scanResult, error) {
	in.encoding = charset.Guess(asUTF8.sample)
	if in.encoding == nil {
		return asUTF8, nil
	}
	found, err := in.scan()
	name, _ := htmlindex.Name(in.encoding) // Every guess has a name.
	excerpt, _, _ := strings.Cut(strings.TrimLeft(string(found.sample), "\n\","), "\n")
	notes.warn("", fmt.Sprintf("the file is not UTF-8, and was read as %s, which gives %.20q; "+
		"if that is wrong, name its encoding with --encoding", name, excerpt))
	return found, err
}

// scanResult is what a reading of the whole file showed.
type scanResult struct {
	// valid counts the characters beyond ASCII, and invalid what is no character.
	valid, invalid   int
	firstInvalidLine int
	// sample begins one byte before the first that is not ASCII.
	sample []byte
}

func (in *input) scan() (scanResult, error) {
	var found scanResult
	var previous rune
	r := bufio.NewReaderSize(in.text(), headSize)
	lineNumber := 1
	for {
		c, size, err := r.ReadRune()
		switch {
		case err == io.EOF:
			return found, nil
		case err != nil:
			return found, err
		case c == '\n':
			lineNumber++
		case c == 0 || c == utf8.RuneError && (size == 1 || in.encoding != nil):
			if found.invalid == 0 {
				found.firstInvalidLine = lineNumber
			}
			found.invalid++
		case c >= utf8.RuneSelf:
			found.valid++
		}
		if c >= utf8.RuneSelf && found.sample == nil {
			_ = r.UnreadRune()           // A rune has just been read.
			ahead, _ := r.Peek(headSize) // A failure shows again at the next read.
			found.sample = append([]byte{byte(previous)}, ahead...)
			_, _ = r.Discard(size)
		}
		previous = c
	}
}
