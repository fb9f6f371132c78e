// Package metrics reports to Prometheus. No label holds a namespace, an id or anything else that a caller chooses.
package metrics

import (
	"context"
	"errors"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/internal/admission"
)

// Metrics are those of one service.
type Metrics struct {
	registry                   *prometheus.Registry
	requests                   *prometheus.CounterVec
	rejections                 prometheus.Counter
	latency, embedding         *prometheus.HistogramVec
	pending, lagSeconds        prometheus.Gauge
	inFlight, queued, reserved *prometheus.GaugeVec
	extraction                 extraction
}

// New returns metrics at zero.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with, buckets := promauto.With(registry), prometheus.ExponentialBuckets(0.001, 2.5, 12)
	return &Metrics{
		registry:   registry,
		extraction: newExtraction(with),
		requests:   with.NewCounterVec(prometheus.CounterOpts{Name: "stemma_requests_total", Help: "HTTP requests."}, []string{"route", "status"}),
		latency: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "stemma_request_duration_seconds", Help: "The time that HTTP requests took.", Buckets: buckets}, []string{"route"}),
		embedding: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "stemma_embedder_duration_seconds", Help: "The time that calls to the embedder took.", Buckets: buckets}, []string{"input", "outcome"}),
		rejections: with.NewCounter(prometheus.CounterOpts{
			Name: "stemma_embedder_rejections_total", Help: "Times that the embedder refused a memory's text, however it was cut."}),
		pending: with.NewGauge(prometheus.GaugeOpts{Name: "stemma_index_pending", Help: "Memories that the index has yet to write or purge."}),
		lagSeconds: with.NewGauge(prometheus.GaugeOpts{
			Name: "stemma_index_lag_seconds", Help: "The age of the change that the index will take up next, or 0."}),
		inFlight: with.NewGaugeVec(prometheus.GaugeOpts{Name: "stemma_work_in_flight", Help: "Requests that hold a place."}, []string{"queue"}),
		queued:   with.NewGaugeVec(prometheus.GaugeOpts{Name: "stemma_work_queued", Help: "Requests that wait for a place."}, []string{"queue"}),
		reserved: with.NewGaugeVec(prometheus.GaugeOpts{Name: "stemma_reserved_bytes", Help: "Memory that requests have reserved."}, []string{"use"}),
	}
}

// Request counts a request. The route is a method and a pattern.
func (m *Metrics) Request(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.latency.WithLabelValues(route).Observe(took.Seconds())
}

// Admission notes the work that is in flight and queued.
func (m *Metrics) Admission(report admission.Report) {
	for name, load := range report.Queues {
		m.inFlight.WithLabelValues(name).Set(float64(load.Holders))
		m.queued.WithLabelValues(name).Set(float64(load.Waiters))
	}
	m.reserved.WithLabelValues("body").Set(float64(report.BodyBytes))
	m.reserved.WithLabelValues("parked").Set(float64(report.ParkedBytes))
}

// Handler asks for the backlog at each scrape, and reports NaN while it can't be had.
func (m *Metrics) Handler(backlog func(context.Context) (pending int, lag time.Duration, err error)) http.Handler {
	report := promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if pending, lag, err := backlog(r.Context()); err != nil {
			m.pending.Set(math.NaN())
			m.lagSeconds.Set(math.NaN())
		} else {
			m.pending.Set(float64(pending))
			m.lagSeconds.Set(lag.Seconds())
		}
		report.ServeHTTP(w, r)
	})
}

// Time returns an embedder whose calls are timed, or nil for nil.
func (m *Metrics) Time(e embedder.Embedder) embedder.Embedder {
	if e == nil {
		return nil
	}
	return timed{e, m}
}

type timed struct {
	embedder.Embedder
	metrics *Metrics
}

func outcomeOf(err error) string {
	if err != nil {
		return "error"
	}
	return "ok"
}

func (t timed) observe(input string, start time.Time, err *error) {
	t.metrics.embedding.WithLabelValues(input, outcomeOf(*err)).Observe(time.Since(start).Seconds())
}

func (t timed) Documents(ctx context.Context, texts []string) (_ [][]embedder.Vector, err error) {
	defer t.observe("documents", time.Now(), &err)
	vectors, err := t.Embedder.Documents(ctx, texts)
	// A refused batch comes again in halves, until the text at fault is alone.
	if len(texts) == 1 && errors.Is(err, embedder.ErrRejected) {
		t.metrics.rejections.Inc()
	}
	return vectors, err
}

func (t timed) Query(ctx context.Context, text string) (_ embedder.Vector, err error) {
	defer t.observe("query", time.Now(), &err)
	return t.Embedder.Query(ctx, text)
}
