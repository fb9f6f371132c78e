// Package vectorrepo defines the search index. It is derived from the record,
// can be rebuilt from it, and holds no memory text.
package vectorrepo

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/memory"
)

// ErrUnusable marks a failure that waiting won't mend, such as a wrong key or a newer format.
var ErrUnusable = errors.New("the vector store can't be used")

// Index is safe for concurrent use. Its errors quote nothing that a point holds.
type Index interface {
	// Name is the kind of store, as /readyz shows it.
	Name() string
	Close() error

	// Spec returns nil if the index is missing, wiped or not yet described.
	Spec(ctx context.Context) (*Spec, error)
	SetSpec(ctx context.Context, spec Spec) error
	// Reset replaces the index with an empty one that has no Spec.
	Reset(ctx context.Context, dimensions int) error

	// Upsert stores each point unless one of a higher Order, or a tombstone, has
	// its place. When it returns, searches see the result.
	Upsert(ctx context.Context, points []Point) error
	// Bury replaces points with tombstones, which hold nothing but the time and
	// keep a late Upsert from bringing a point back.
	Bury(ctx context.Context, namespace string, serials []int64, at time.Time) error
	// Collect removes the tombstones from before a time.
	Collect(ctx context.Context, before time.Time) error
	// Get returns those of the points that exist.
	Get(ctx context.Context, namespace string, serials []int64) ([]Point, error)

	Search(ctx context.Context, query Query) (Results, error)
	// SampleTerms returns the keyword terms of all of a namespace's points, or of limit spread evenly over them.
	SampleTerms(ctx context.Context, namespace string, limit int) ([][]uint32, error)

	// Scan pages through the points of all namespaces. The first cursor and the one after the last page are "".
	Scan(ctx context.Context, cursor string, limit int) (entries []Entry, next string, err error)
	// Drop removes what is at the given places, points or tombstones, whatever their Order.
	Drop(ctx context.Context, places []Place) error
	// Place returns where a memory's point belongs.
	Place(namespace string, serial int64) Place
}

// Format is the version of the points and the Spec that this code reads and
// writes. It covers how keywords and labels are made. Each new one needs a step
// in the service's index migrations.
const Format = 2

// Spec says what an index was built from and with.
type Spec struct {
	Format int `json:"format"`
	// ID is random, and is noted in the record. Record is the record's own id.
	ID         string        `json:"id"`
	Record     string        `json:"record"`
	HalfLife   time.Duration `json:"half_life"`
	Dimensions int           `json:"dimensions"`
	// Model is "" in an index of keywords alone.
	Model string `json:"model"`
	// Probe is the model's vector for a fixed text, which tells apart two models of one name.
	Probe []float32 `json:"probe"`
	// Space is a random tag that each point carries with a vector of this model.
	Space string `json:"space"`
	Stage Stage  `json:"stage"`
	// Migration is zero once every point has the Format.
	Migration Migration `json:"migration,omitzero"`
}

// Migration is how far the points have come towards a Spec's Format.
type Migration struct {
	// From is the oldest format that a point may have.
	From int `json:"from"`
	// Cursor belongs to the step that leads from there to the next format.
	Cursor string `json:"cursor"`
}

// Stage is how far the building of an index has come.
type Stage string

// The stages, in order.
const (
	Marking Stage = "marking"
	Filling Stage = "filling"
	Ready   Stage = "ready"
)

// Point is a memory in the index.
type Point struct {
	Namespace string
	Summary
	Revision int64
	// Labels are the exact values that filters ask for.
	Labels []string
	// Numbers are what filters compare, each from 0 to MaxNumber.
	Numbers []int64
	// Observed is in Unix microseconds.
	Observed int64
	// AlsoObserved is 0, or another time by which the point may pass a filter.
	AlsoObserved int64
	Keywords     keywords.Vector
	// Dense holds a vector for each part of the text, or none.
	Dense [][]float32
}

// MaxNumber is the highest of a point's Numbers. All up to it are exact as a float64.
const MaxNumber = 1 << 53

// Summary is what a search returns of a point.
type Summary struct {
	Serial, TextID int64
	// Space is "" if the point has no dense vector.
	Space    string
	Strength memory.Strength
}

// Order decides between two writes of a point. At one revision, the write that
// has a vector beats the one that was made while the embedder was down.
func (p *Point) Order() int64 {
	if len(p.Dense) > 0 {
		return 2*p.Revision + 1
	}
	return 2 * p.Revision
}

// Place is an index's own name for where a point is kept.
type Place string

// Entry is a point with the place where it was found.
type Entry struct {
	Place Place
	Point
}

// Query asks for the best points by each of two measures. Either may be empty.
type Query struct {
	Namespace string
	Dense     []float32
	Keywords  keywords.Vector
	Filter    Filter
	Limit     int
	// Exact forbids an approximate search.
	Exact bool
}

// Results are each best first. Keywords leaves out points that share no term with the query.
type Results struct {
	Dense, Keywords []Hit
}

// Hit is a point's dot product with the query; of several dense vectors, the highest.
type Hit struct {
	Summary
	Score float64
}

// Filter selects points. The zero Filter passes everything.
type Filter struct {
	// Labels holds groups, and a point needs one label of each.
	Labels [][]string
	// Without are labels of which a point may have none.
	Without []string
	// Numbers holds intervals, and a point needs a number in each.
	Numbers []Interval
	// WithoutNumbers holds intervals in which a point may have no number. An index that can't check that may admit it.
	WithoutNumbers []Interval
	// ObservedFrom is inclusive and ObservedBefore is not.
	ObservedFrom, ObservedBefore *int64
	// Within holds spans of which one must have the time observed, unless there are none.
	Within []Span
	Floor  memory.Floor
	// Exempt are serials, in order, that need not pass the Floor.
	Exempt []int64
}

// Span is a time in Unix microseconds, with From and without Before.
type Span struct{ From, Before int64 }

func (s Span) contains(t int64) bool { return s.From <= t && t < s.Before }

func (p *Point) observed(passes func(int64) bool) bool {
	return passes(p.Observed) || p.AlsoObserved != 0 && passes(p.AlsoObserved)
}

// Interval is the numbers from Min to Max, both included.
type Interval struct{ Min, Max int64 }

// Contains reports whether a number is in the interval.
func (i Interval) Contains(number int64) bool { return i.Min <= number && number <= i.Max }

// HasRanges reports whether the filter asks for more than labels and the absence of numbers.
func (f *Filter) HasRanges() bool {
	return len(f.Floor) > 0 || len(f.Numbers) > 0 || len(f.Within) > 0 || f.ObservedFrom != nil || f.ObservedBefore != nil
}

// Admits defines what a filter means; an index may translate it instead.
func (f *Filter) Admits(p *Point) bool {
	inRange := func(t int64) bool { return t >= ptr.Or(f.ObservedFrom, t) && t < ptr.Or(f.ObservedBefore, t+1) }
	if !p.observed(inRange) {
		return false
	}
	if len(f.Within) > 0 && !slices.ContainsFunc(f.Within, func(s Span) bool { return p.observed(s.contains) }) {
		return false
	}
	if slices.ContainsFunc(f.WithoutNumbers, func(i Interval) bool { return slices.ContainsFunc(p.Numbers, i.Contains) }) {
		return false
	}
	if !f.Floor.Admits(p.Strength) {
		if _, exempt := slices.BinarySearch(f.Exempt, p.Serial); !exempt {
			return false
		}
	}
	for _, interval := range f.Numbers {
		if !slices.ContainsFunc(p.Numbers, interval.Contains) {
			return false
		}
	}
	has := func(label string) bool { return slices.Contains(p.Labels, label) }
	for _, group := range f.Labels {
		if !slices.ContainsFunc(group, has) {
			return false
		}
	}
	return !slices.ContainsFunc(f.Without, has)
}

// TombstoneOrder is above that of any point, and exact as a float64.
const TombstoneOrder = math.MaxInt64 >> 10
