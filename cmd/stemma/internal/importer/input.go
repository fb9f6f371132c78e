package importer

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"regexp"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"github.com/stemma-memory/stemma/internal/text"
)

// headSize is how much of a file is looked at to tell its kind.
const headSize = 256 << 10

// input is a file that can be read any number of times.
type input struct {
	file *os.File
	size int64
	// encoding is nil for UTF-8, which needs no decoding.
	encoding encoding.Encoding
	// wrapped is true for a JSON object that holds lists of records and is no record itself.
	wrapped bool
	// empty is true for the JSON array [], which is of any format.
	empty bool
}

func (in *input) raw() io.Reader { return io.NewSectionReader(in.file, 0, in.size) }

// text reads the file as UTF-8, without byte order marks and with \n ending each line.
func (in *input) text() io.Reader {
	decoder := transform.Transformer(transform.Nop)
	if in.encoding != nil {
		decoder = in.encoding.NewDecoder()
	}
	return transform.NewReader(bufio.NewReaderSize(in.raw(), 64<<10), transform.Chain(decoder, &lineEnds{}))
}

func head(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, headSize)) }

// foreign are the beginnings of files that people try, with what to do instead.
var foreign = []struct{ magic, advice string }{
	{zipMagic, "this is a workbook, or a zip archive without a conversations.json; save the sheet as CSV, or unpack the archive"},
	{"\xd0\xcf\x11\xe0", "this is an Excel workbook; save the sheet as CSV"},
	{"\x1f\x8b", "this file is compressed; unpack it, as with: gzip -dc FILE | stemma import -"},
}

// jsonStart tells JSON from a title in brackets above a table.
var jsonStart = regexp.MustCompile(`^\s*(\{|\[\s*([{\]]|$))`)

var notData = regexp.MustCompile("^\\s*(```|(//|#|/\\*).*\\s*[{\\[]\\s*[{\"])")

// recognise finds the file's encoding and format, unless the options name them.
func (in *input) recognise(o Options, notes *warnings) (Format, error) {
	start, err := head(in.raw())
	if err != nil {
		return "", err
	}
	if o.Format == MemoryGraph || o.Format == "" && bytes.HasPrefix(start, []byte("SQLite format 3\x00")) {
		return MemoryGraph, nil
	}
	for _, kind := range foreign {
		if bytes.HasPrefix(start, []byte(kind.magic)) {
			return "", errors.New(kind.advice)
		}
	}
	if err := in.findEncoding(start, o.Encoding, notes); err != nil {
		return "", err
	}
	if start, err = head(in.text()); err != nil {
		return "", err
	}
	if len(start) < headSize && len(bytes.TrimSpace(start)) == 0 {
		return "", errors.New("the file is empty")
	}
	if o.Format == "" && notData.Match(start) {
		return "", errors.New("the file begins with a Markdown fence or a comment; remove those lines, or give --format csv if it is a table")
	}
	if o.Format == CSV || o.Format == "" && !jsonStart.Match(start) {
		return CSV, nil
	}
	format, err := in.recogniseJSON()
	if o.TextColumn != "" && (format == "" || !in.wrapped && (format == Mem0 || format == OpenAI)) {
		format = Memories
	}
	format = cmp.Or(o.Format, format)
	if format == "" && err == nil {
		err = errors.New(`the first JSON record has no "text", "memory", "entityType", "relationType", "messages", "mapping" or "chat_messages"; ` +
			"name the field that holds the text with --text-column, or the kind of file with --format")
	}
	return format, err
}

// lineEnds turns \r\n and \r into \n. It drops the byte order marks that begin
// a line, which is where they are when files have been joined.
type lineEnds struct {
	midLine, afterReturn bool
}

func (l *lineEnds) Reset() { *l = lineEnds{} }

func (l *lineEnds) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for ; read < len(src); read++ {
		c := src[read]
		if !l.midLine && c == text.BOM[0] {
			rest := src[read:]
			if len(rest) < len(text.BOM) && !atEOF {
				return written, read, transform.ErrShortSrc
			}
			if bytes.HasPrefix(rest, []byte(text.BOM)) {
				read += len(text.BOM) - 1
				continue
			}
		}
		if c == '\n' && l.afterReturn {
			l.afterReturn = false
			continue
		}
		if written == len(dst) {
			return written, read, transform.ErrShortDst
		}
		l.afterReturn = c == '\r'
		if l.afterReturn {
			c = '\n'
		}
		dst[written] = c
		l.midLine = c != '\n'
		written++
	}
	return written, read, nil
}
