package archive

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"github.com/stemma-memory/stemma/internal/problem"
)

const (
	// MaxLine is several times the longest line that an export has.
	MaxLine = 64 << 20
	// MaxLineOfFormat1 leaves room for a memory with a long history.
	MaxLineOfFormat1 = 128 << 20
)

// Read passes each line of an import to do, checked and in the newest format. A
// record comes whole, at the number of its last line. Read tells hold how many
// bytes it is about to keep, and stops at an error from either function.
func Read(body io.Reader, hold func(bytes int) error, do func(Line) error) error {
	r := reader{body: bufio.NewReaderSize(body, partSize), hold: hold, do: do, format: Version, maxRecord: MaxRecord}
	return r.readAll()
}

type reader struct {
	body      *bufio.Reader
	hold      func(bytes int) error
	do        func(Line) error
	maxRecord int

	number int
	// format is that of the export that is being read.
	format int
	record assembly
}

func (r *reader) readAll() error {
	for last := false; !last; {
		r.number++
		data, err := r.readLine()
		last = err == io.EOF
		if err != nil && !last {
			return err
		}
		data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\ufeff")))
		if len(data) == 0 {
			continue
		}
		if err := migrate(migrations[r.format-1:], data, r.take); err != nil {
			return err
		}
	}
	if r.record.parts > 0 {
		return problem.Invalidf("body", "the export has no end line, so it was cut short; import a whole one")
	}
	return nil
}

// readLine returns io.EOF with the last line.
func (r *reader) readLine() (line []byte, err error) {
	limit := MaxLine
	if r.format == 1 {
		limit = MaxLineOfFormat1
	}
	var chunks [][]byte
	for length := 0; ; {
		chunk, err := r.body.ReadSlice('\n')
		length += len(chunk)
		if length > limit {
			return nil, problem.New(problem.TooLarge, "line %d: is longer than %d MiB; put each memory on a line of its own", r.number, limit>>20)
		}
		if err := r.hold(r.record.weight + length); err != nil {
			return nil, err
		}
		switch err {
		case bufio.ErrBufferFull:
			chunks = append(chunks, bytes.Clone(chunk))
		case nil, io.EOF:
			return bytes.Join(append(chunks, chunk), nil), err
		default:
			return nil, &problem.Error{Code: problem.Malformed, Detail: fmt.Sprintf("body: broke off after line %d; send it again", r.number-1), Cause: err}
		}
	}
}

// take handles a line of the newest format.
func (r *reader) take(data []byte) error {
	line, err := Parse(data)
	line.Number, line.Size = r.number, r.record.weight+len(data)
	if err == nil {
		err = r.follow(line)
	}
	if err != nil {
		return problem.Within(fmt.Sprintf("line %d: ", r.number), err)
	}
	if line.part != nil {
		return nil
	}
	r.record = assembly{}
	if line.cancel != nil {
		return nil
	}
	return r.do(line)
}

// follow notes what a line means for those around it.
func (r *reader) follow(line Line) error {
	switch {
	case line.part != nil:
		return r.record.add(line.part, r.maxRecord)
	case line.Record != nil && (line.Record.Parts != 0 || r.record.parts > 0):
		return r.record.finish(line.Record, r.maxRecord)
	case line.cancel == nil && r.record.parts > 0:
		return errUnfinished
	case line.Header != nil:
		r.format = line.Header.Version
	case line.End != nil:
		r.format = Version
	}
	return nil
}
