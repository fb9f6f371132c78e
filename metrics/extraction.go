package metrics

import (
	"context"
	"math"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/stemma-memory/stemma/extractor"
	"github.com/stemma-memory/stemma/knowledge/facts"
)

// extraction measures the language model and its jobs.
type extraction struct {
	jobs    *prometheus.GaugeVec
	calls   *prometheus.HistogramVec
	dropped prometheus.Counter
}

func newExtraction(with promauto.Factory) extraction {
	return extraction{
		jobs: with.NewGaugeVec(prometheus.GaugeOpts{
			Name: "stemma_extraction_jobs", Help: "Turns that the language model has yet to read, or has given up."}, []string{"state"}),
		calls: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "stemma_extraction_duration_seconds", Help: "The time that the language model took for a turn.",
			Buckets: prometheus.ExponentialBuckets(0.1, 2, 12)}, []string{"outcome"}),
		dropped: with.NewCounter(prometheus.CounterOpts{
			Name: "stemma_extraction_dropped_total", Help: "Facts of the language model that their turn does not bear out."}),
	}
}

// Jobs notes the jobs of all namespaces, or NaN if they could not be counted.
func (m *Metrics) Jobs(pending, failed int, err error) {
	for state, n := range map[string]int{"pending": pending, "failed": failed} {
		count := float64(n)
		if err != nil {
			count = math.NaN()
		}
		m.extraction.jobs.WithLabelValues(state).Set(count)
	}
}

// TimeExtractor returns an extractor whose calls are timed and counted, or nil for nil.
func (m *Metrics) TimeExtractor(e extractor.Extractor) extractor.Extractor {
	if e == nil {
		return nil
	}
	return timedExtractor{e, m.extraction}
}

type timedExtractor struct {
	extractor.Extractor
	extraction
}

func (t timedExtractor) Extract(ctx context.Context, speaker string, turn facts.Turn) (extractor.Result, error) {
	start := time.Now()
	result, err := t.Extractor.Extract(ctx, speaker, turn)
	t.calls.WithLabelValues(outcomeOf(err)).Observe(time.Since(start).Seconds())
	t.dropped.Add(float64(result.Dropped))
	return result, err
}
