package index

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/service/internal/jobs"
)

// model is the embedder with its health. While it is down, requests go on
// without it at once, and the reconciler watches for its return.
type model struct {
	// embedder is nil for keywords alone.
	embedder embedder.Embedder
	// profile is nil until the model has been loaded.
	profile atomic.Pointer[profile]
	outage  *outage.Tracker
	log     *slog.Logger
	// behind is true while memories wait for their vectors.
	behind atomic.Bool
}

func newModel(e embedder.Embedder, log *slog.Logger) *model {
	return &model{embedder: e, log: log, outage: outage.NewTracker("the embedder", log.With("meanwhile", "search runs on keywords, and vectors are filled in later"))}
}

func (m *model) wanted() bool { return m.embedder != nil }

func (m *model) up() bool { return m.profile.Load() != nil && !m.outage.Ongoing() }

// watch loads the model again whenever it has been down, until ctx ends.
func (m *model) watch(ctx context.Context) {
	retries := &backoff.ExponentialBackOff{InitialInterval: jobs.PollInterval, Multiplier: 1.5, MaxInterval: 10 * time.Second}
	for jobs.Sleep(ctx, retries.NextBackOff()) {
		if m.up() || m.load(ctx) == nil {
			retries.Reset()
		}
	}
}

// load makes the model usable and profiles it, since it may not be the one that it was.
func (m *model) load(ctx context.Context) error {
	err := m.embedder.Load(ctx)
	if err != nil {
		if ctx.Err() == nil {
			m.outage.Note(err)
		}
		return err
	}
	return m.outage.Probe(ctx, 3*outage.CheckTimeout, func(ctx context.Context) error {
		p, err := newProfile(ctx, m.embedder)
		if err == nil {
			m.profile.Store(p)
		}
		return err
	})
}

var errResized = errors.New("the embedder's vectors have changed size")

// sized takes the model out of use if a vector shows that it has been swapped.
func (m *model) sized(v embedder.Vector) error {
	if len(v) != len(m.profile.Load().probe) {
		m.outage.Note(errResized)
		return errResized
	}
	return nil
}

// query returns nil if the text can't be embedded now.
func (m *model) query(ctx context.Context, text string) embedder.Vector {
	v, err := m.embedder.Query(ctx, text)
	if err != nil {
		if ctx.Err() == nil && !errors.Is(err, embedder.ErrRejected) {
			m.outage.Note(err)
		}
		return nil
	}
	if m.sized(v) != nil {
		return nil
	}
	return v
}

// embedded is what came of one text. It has neither field if the text can't be embedded now.
type embedded struct {
	vectors []embedder.Vector
	// rejection is set if the embedder works, and refuses this text.
	rejection error
}

// documents embeds texts. One that the embedder rejects does not hold up the others.
func (m *model) documents(ctx context.Context, texts []string) []embedded {
	results := make([]embedded, len(texts))
	if len(texts) == 0 || !m.up() {
		return results
	}
	size := 0
	for _, text := range texts {
		size += len(text)
	}
	bounded, cancel := context.WithTimeout(ctx, 2*outage.CheckTimeout+time.Duration(size)*time.Millisecond)
	vectors, err := m.embedder.Documents(bounded, texts)
	cancel()

	switch rejected := errors.Is(err, embedder.ErrRejected); {
	case rejected && len(texts) > 1:
		half := len(texts) / 2
		return append(m.documents(ctx, texts[:half]), m.documents(ctx, texts[half:])...)
	case rejected:
		results[0].rejection = err
	case err != nil:
		// It may only be busy. If it is down, the query logs that.
		if m.query(ctx, calibration[0]) != nil {
			m.log.Warn("the embedder failed on a batch, which will be tried again", "texts", len(texts), "error", err)
		}
	case m.sized(vectors[0][0]) == nil:
		for i := range results {
			results[i].vectors = vectors[i]
		}
	}
	return results
}
