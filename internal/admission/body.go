package admission

import (
	"bytes"
	"io"

	"github.com/stemma-memory/stemma/internal/problem"
)

// ErrTooLarge refuses a body beyond MaxBody.
var ErrTooLarge = problem.New(problem.TooLarge, "body: is larger than %d MiB; send it as several requests", MaxBody/mib)

// Receive reads a whole body, whose length is -1 if unknown. It holds no slot
// meanwhile, and leaves the body with the client while there is no room for it.
func (t *Ticket) Receive(body io.Reader, length int64) ([]byte, error) {
	limited := io.LimitReader(body, MaxBody+1)
	data, err := t.receive(limited, length)
	if err == ErrTooLarge || err == ErrBusy {
		t.releaseBody()
		// Many clients read no reply until they have sent everything.
		_, _ = io.Copy(io.Discard, limited)
	}
	return data, err
}

func (t *Ticket) receive(body io.Reader, length int64) ([]byte, error) {
	if length > MaxBody {
		return nil, ErrTooLarge
	} else if length <= 0 {
		length = MaxBody
	}
	data, err := io.ReadAll(io.LimitReader(body, smallBody+1))
	for _, tier := range t.gate.tiers {
		if err != nil || len(data) <= tier.above {
			break
		}
		if len(data) > MaxBody {
			return nil, ErrTooLarge
		}
		size := min(int(length), tier.upTo)
		if err := t.reserve(tier, size); err != nil {
			return nil, err
		}
		data, err = readOn(body, data, size+1)
	}
	return data, err
}

func (t *Ticket) reserve(tier tier, size int) error {
	if t.relayed {
		return nil
	}
	release, err := t.wait(tier.Queue, size)
	if err == nil {
		t.body = append(t.body, release)
	}
	return err
}

// readOn extends data to size bytes, or to the end of the body, in one allocation.
func readOn(body io.Reader, data []byte, size int) ([]byte, error) {
	data = append(make([]byte, 0, size), data...)
	for len(data) < size {
		n, err := body.Read(data[len(data):size])
		data = data[:len(data)+n]
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, err
		}
	}
	return data, nil
}

// Lines returns the body of a stream of lines. Its reader gives up its slot
// during each read, and pays for a long line as for a body of that size.
func (t *Ticket) Lines(body io.Reader) io.Reader { return &lineReader{ticket: t, body: body} }

type lineReader struct {
	ticket *Ticket
	body   io.Reader
	// open is the length so far of the line that has not ended. ended is that of the line that the last read ended.
	open, ended int
	// read counts all bytes, and longest is the longest line, for which the caller may keep a buffer.
	read, longest int
}

// lotSize is about how much of an import is kept before it is stored.
const lotSize = 4 * mib

func (r *lineReader) Read(p []byte) (n int, err error) {
	t := r.ticket
	t.refusal = r.makeRoom()
	if t.refusal != nil {
		return 0, t.refusal
	}
	// A read is no longer than a small body, so only the first line in it can be long.
	p = p[:min(len(p), smallBody)]
	err = t.park(1+min(r.read, lotSize)+r.longest, func() (err error) {
		n, err = r.body.Read(p)
		return err
	})
	r.count(p[:n], err != nil)
	if err != nil && err != io.EOF {
		return n, err
	}
	t.refusal = r.resume()
	if t.refusal != nil {
		return 0, t.refusal
	}
	return n, err
}

// makeRoom releases what the last line held, and reserves what the open one needs.
func (r *lineReader) makeRoom() error {
	t := r.ticket
	t.patience = t.gate.patience
	if r.ended > 0 {
		t.releaseBody()
	}
	if r.ended > mib {
		t.slot.release()
	}
	if next := len(t.body); next < len(t.gate.tiers) && r.open > t.gate.tiers[next].above {
		t.slot.release()
		return t.reserve(t.gate.tiers[next], t.gate.tiers[next].upTo)
	}
	return nil
}

func (r *lineReader) count(data []byte, last bool) {
	r.read += len(data)
	r.ended = 0
	if i := bytes.IndexByte(data, '\n'); i >= 0 {
		r.ended = r.open + i + 1
		r.open = len(data) - bytes.LastIndexByte(data, '\n') - 1
	} else {
		r.open += len(data)
	}
	if last {
		r.ended = max(r.ended, r.open)
	}
	r.longest = max(r.longest, r.ended)
}

// resume takes the slot in which the lines that have just ended are decoded.
func (r *lineReader) resume() error {
	if r.ended > mib {
		r.ticket.slot.release()
		return r.ticket.Start(r.ended)
	}
	return r.ticket.resume()
}
