package journal

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
)

// maxLine is far above that of any part.
const maxLine = 64 << 20

var errDamaged = errors.New("is damaged, or is no line of a journal")

// line has a number, so that a missing one is noticed, and a checksum.
type line struct {
	Number int             `json:"n"`
	Sum    string          `json:"sum"`
	Entry  json.RawMessage `json:"entry"`
}

func encodeLine(number int, body string) string {
	return fmt.Sprintf(`{"n":%d,"sum":"%s","entry":%s}`+"\n", number, memory.Digest(body), body)
}

// BadLine says which line can't be read, and why.
type BadLine struct {
	Number int
	Cause  error
}

func (b BadLine) Error() string { return fmt.Sprintf("line %d %v", b.Number, b.Cause) }

// Read calls do with each entry in order, and with its line's own number. It passes over blank lines.
func Read(r io.Reader, do func(e Entry, number int) error) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLine)
	read := 1
	for ; lines.Scan(); read++ {
		data := bytes.TrimSpace(text.TrimBOM(lines.Bytes()))
		if len(data) == 0 {
			continue
		}
		var l line
		if json.Unmarshal(data, &l) != nil || l.Sum != memory.Digest(string(l.Entry)) {
			return cmp.Or(lines.Err(), error(BadLine{read, errDamaged}))
		}
		e, err := Decode(string(l.Entry))
		if err != nil {
			return BadLine{read, err}
		}
		if err := do(e, l.Number); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return BadLine{read, errDamaged}
	}
	return lines.Err()
}
