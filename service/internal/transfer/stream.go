package transfer

import (
	"bytes"
	"context"
	"encoding/json"
	"io"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// pieceSize is how much an export hands to the client before it asks again whether anything was forgotten.
const pieceSize = 32 << 10

// stream reads a namespace and writes lines. A client can hold up a write for
// any time, so after each one the stream looks for a new receipt.
type stream struct {
	store     *record.Store
	namespace string
	client    io.Writer
	piece     bytes.Buffer
	lines     *json.Encoder
	// receipt is the latest that the stream knows of. What was read under an earlier one must not be written.
	receipt int64
}

func newStream(store *record.Store, namespace string, client io.Writer) *stream {
	s := &stream{store: store, namespace: namespace, client: client}
	s.lines = json.NewEncoder(&s.piece)
	s.lines.SetEscapeHTML(false)
	return s
}

// view is record.Store.View. It first sends what it holds, since it may have to wait for a forgetting.
func (s *stream) view(ctx context.Context, do func(r graphrepo.Reader, clock int64) error) error {
	if err := s.flush(); err != nil {
		return err
	}
	return s.store.View(ctx, s.namespace, func(r graphrepo.Reader, clock int64) (err error) {
		if s.receipt, err = r.LastReceipt(ctx); err != nil {
			return err
		}
		return do(r, clock)
	})
}

func (s *stream) write(ctx context.Context, line any) (err error) {
	if err := s.lines.Encode(line); err != nil || s.piece.Len() < pieceSize {
		return err
	}
	if err := s.flush(); err != nil {
		return err
	}
	s.receipt, err = s.store.Committed(s.namespace).LastReceipt(ctx)
	return err
}

func (s *stream) flush() error {
	_, err := s.piece.WriteTo(s.client)
	return err
}

// writePages writes a list that is read in pages. read returns the page after
// the last item that was passed to write, and is asked again after a forgetting.
func writePages[T any](ctx context.Context, s *stream, read func(graphrepo.Reader) ([]T, error), write func(T) error) error {
	for more := true; more; {
		var page []T
		err := s.view(ctx, func(r graphrepo.Reader, _ int64) (err error) {
			page, err = read(r)
			return err
		})
		if err != nil {
			return err
		}
		more = len(page) == pageSize
		readUnder := s.receipt
		for _, item := range page {
			if s.receipt != readUnder {
				more = true
				break
			}
			if err := write(item); err != nil {
				return err
			}
		}
	}
	return nil
}
