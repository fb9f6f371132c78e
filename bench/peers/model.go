package main

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/bench/internal/timing"
	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/embedder/local"
)

// startWithModel runs the service as it comes, and waits until it has read its model.
func (b *bench) startWithModel(ctx context.Context) (*process.Service, error) {
	service, err := b.start(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	for ; ; time.Sleep(100 * time.Millisecond) {
		ready, err := process.Get[api.Readiness](ctx, service.URL+"/readyz")
		if err != nil {
			service.Stop()
			return nil, err
		}
		if ready.Status == "ok" {
			return service, nil
		}
	}
}

// withModel gives each batch to the service with its local model, and to the model alone in float32 and as the service runs it.
func (b *bench) withModel(ctx context.Context) error {
	service, err := b.startWithModel(ctx)
	if err != nil {
		return err
	}
	defer service.Stop()
	const warm = 200
	if _, err := service.Store(ctx, "model", b.corpus.statements(0, warm)); err != nil {
		return err
	}
	float := local.New(local.Options{Float32: true})
	if err := float.Load(ctx); err != nil {
		return err
	}
	var whole, bare, bareFloat timing.Samples
	for from := warm; from < warm+b.sample; from += rig.BatchSize {
		statements := b.corpus.statements(from, min(from+rig.BatchSize, warm+b.sample))
		if err := whole.Time(func() error {
			_, err := service.Store(ctx, "model", statements)
			return err
		}); err != nil {
			return err
		}
		for took, model := range map[*timing.Samples]embedder.Embedder{&bare: b.endpoint.model, &bareFloat: float} {
			if err := took.Time(func() error {
				_, err := model.Documents(ctx, textsOf(statements))
				return err
			}); err != nil {
				return err
			}
		}
	}
	b.say("  %d memories: Stemma %.0f a second, the model alone %.0f, and in float32 %.0f\n  memory: Stemma %s",
		b.sample, float64(b.sample)/whole.Seconds(), float64(b.sample)/bare.Seconds(), float64(b.sample)/bareFloat.Seconds(), megabytes(service.Resident()))
	b.atLeast("Batch ingest with the local model / the float32 model alone", bareFloat.Seconds()/whole.Seconds(), 0.85)
	return nil
}
