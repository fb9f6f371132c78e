package importer

import (
	"bytes"
	"errors"
	"io"
)

// maxRecord bounds the memory that a record without an end can take.
const maxRecord = 64 << 20

var errEndless = errors.New("the record is longer than 64 MiB; look for a quote or a bracket that is never closed")

// window stands between a file and its parser. It keeps what the parser has not
// yet passed, to look ahead in it and to give the line of an offset.
type window struct {
	r   io.Reader
	err error
	// held begins at offset, and the parser has been given its first served bytes.
	held   bytes.Buffer
	offset int64
	served int
	// passed counts the line ends before offset.
	passed int
}

func newWindow(r io.Reader) *window { return &window{r: r} }

// peek returns the byte at a distance from the offset, if there is one.
func (w *window) peek(distance int) (c byte, ok bool) {
	for distance >= w.held.Len() && w.err == nil {
		_, w.err = io.CopyN(&w.held, w.r, 32<<10)
		if w.held.Len() > maxRecord {
			w.err = errEndless
		}
	}
	if distance >= w.held.Len() {
		return 0, false
	}
	return w.held.Bytes()[distance], true
}

func (w *window) Read(p []byte) (int, error) {
	if _, ok := w.peek(w.served); !ok {
		return 0, w.err
	}
	n := copy(p, w.held.Bytes()[w.served:])
	w.served += n
	return n, nil
}

// advance lets go of all before an offset that the parser has reached, and returns its line.
func (w *window) advance(offset int64) int {
	gone := w.held.Next(int(offset - w.offset))
	w.offset, w.served = offset, w.served-len(gone)
	w.passed += bytes.Count(gone, []byte{'\n'})
	return w.passed + 1
}
