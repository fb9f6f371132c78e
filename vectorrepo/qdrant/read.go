package qdrant

import (
	"cmp"
	"context"
	"slices"

	pb "github.com/qdrant/go-client/qdrant"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// Search implements vectorrepo.Index, in one round trip unless strict mode limits a query.
func (x *Index) Search(ctx context.Context, q vectorrepo.Query) (results vectorrepo.Results, err error) {
	err = x.limits.obey(func(allowed allowance) (err error) {
		results, err = x.search(ctx, q, allowed)
		return err
	})
	return results, err
}

// measure is one of a search's queries, with what it has found so far.
type measure struct {
	query *pb.QueryPoints
	hits  *[]vectorrepo.Hit
	seen  []*pb.PointId
}

func (x *Index) search(ctx context.Context, q vectorrepo.Query, allowed allowance) (results vectorrepo.Results, err error) {
	q.Exact = q.Exact && allowed.exact
	if !allowed.numbers {
		q.Filter.WithoutNumbers = nil
	}
	var open []*measure
	add := func(hits *[]vectorrepo.Hit, using string, query *pb.Query, params *pb.SearchParams) {
		open = append(open, &measure{hits: hits, query: &pb.QueryPoints{
			CollectionName: x.collection, Using: &using, Query: query, Params: params,
			Filter: translate(q.Namespace, q.Filter), WithPayload: summaryFields,
		}})
	}
	if len(q.Dense) > 0 {
		add(&results.Dense, denseVector, pb.NewQueryMulti([][]float32{q.Dense}), denseParams(q))
	}
	if len(q.Keywords.Terms) > 0 {
		add(&results.Keywords, keywordVector, pb.NewQuerySparse(q.Keywords.Terms, q.Keywords.Weights), nil)
	}
	for left := q.Limit; left > 0 && len(open) > 0; left -= allowed.page {
		if open, err = x.nextPage(ctx, open, min(left, allowed.page)); err != nil {
			return vectorrepo.Results{}, err
		}
	}
	// A later page of an approximate search can find what an earlier one missed.
	slices.SortStableFunc(results.Dense, func(a, b vectorrepo.Hit) int { return cmp.Compare(b.Score, a.Score) })
	return results, nil
}

// nextPage adds hits to each measure, and returns those that may have more. It excludes the
// points that it has seen, since an offset would repeat some and skip others among equal scores.
func (x *Index) nextPage(ctx context.Context, measures []*measure, size int) (open []*measure, err error) {
	queries := make([]*pb.QueryPoints, len(measures))
	for i, m := range measures {
		queries[i] = m.query
		m.query.Limit = new(uint64(size))
		if len(m.seen) > 0 {
			m.query.Filter.MustNot = []*pb.Condition{pb.NewHasID(m.seen...)}
		}
	}
	answers, err := x.client.QueryBatch(ctx, &pb.QueryBatchPoints{CollectionName: x.collection, QueryPoints: queries})
	for i, answer := range answers {
		m := measures[i]
		for _, point := range answer.GetResult() {
			*m.hits = append(*m.hits, vectorrepo.Hit{Summary: decodeSummary(point.Payload), Score: float64(point.Score)})
			m.seen = append(m.seen, point.Id)
		}
		if len(answer.GetResult()) == size {
			open = append(open, m)
		}
	}
	return open, describe("search", err)
}

// acornBelow is the share of a segment under which a filter starts to cut its graph apart.
const acornBelow = 0.6

func denseParams(q vectorrepo.Query) *pb.SearchParams {
	params := &pb.SearchParams{Exact: &q.Exact, Quantization: &pb.QuantizationSearchParams{Rescore: new(true)}}
	// ACORN steps over points that a filter rejects. A namespace has links of its
	// own, and what most searches ask for, a status and no expiry, rejects few.
	if len(q.Filter.Labels) > 1 || len(q.Filter.Without) > 0 || len(q.Filter.WithoutNumbers) > 1 || q.Filter.HasRanges() {
		params.Acorn = &pb.AcornSearchParams{Enable: new(true), MaxSelectivity: new(acornBelow)}
	}
	return params
}

func translate(namespace string, f vectorrepo.Filter) *pb.Filter {
	filter := &pb.Filter{Must: []*pb.Condition{pb.NewMatchKeyword(fieldNamespace, namespace)}}
	for _, group := range f.Labels {
		if len(group) == 1 {
			filter.Must = append(filter.Must, pb.NewMatchKeyword(fieldLabels, group[0]))
		} else {
			filter.Must = append(filter.Must, pb.NewMatchKeywords(fieldLabels, group...))
		}
	}
	without := &pb.Filter{MustNot: lists.Map(f.WithoutNumbers, numberIn)}
	if len(f.Without) > 0 {
		without.MustNot = append(without.MustNot, pb.NewMatchKeywords(fieldLabels, f.Without...))
	}
	if len(without.MustNot) > 0 {
		// The filter's own MustNot is left to nextPage.
		filter.Must = append(filter.Must, pb.NewFilterAsCondition(without))
	}
	for _, interval := range f.Numbers {
		filter.Must = append(filter.Must, numberIn(interval))
	}
	if f.ObservedFrom != nil || f.ObservedBefore != nil {
		filter.Must = append(filter.Must, pb.NewRange(fieldObserved, &pb.Range{Gte: bound(f.ObservedFrom), Lt: bound(f.ObservedBefore)}))
	}
	if len(f.Within) > 0 {
		spans := &pb.Filter{}
		for _, span := range f.Within {
			spans.Should = append(spans.Should, pb.NewRange(fieldObserved, &pb.Range{Gte: bound(&span.From), Lt: bound(&span.Before)}))
		}
		filter.Must = append(filter.Must, pb.NewFilterAsCondition(spans))
	}
	filter.Should = ranges(f.Floor)
	if len(f.Floor) > 0 && len(f.Exempt) > 0 {
		filter.Should = append(filter.Should, pb.NewHasID(pointIDs(namespace, f.Exempt)...))
	}
	return filter
}

func numberIn(interval vectorrepo.Interval) *pb.Condition {
	return pb.NewRange(fieldNumbers, &pb.Range{Gte: bound(&interval.Min), Lte: bound(&interval.Max)})
}

// ranges returns conditions of which a point must meet one. A graph search tries them on
// thousands of points, so those that need corroborations stand behind one check for any.
func ranges(floor memory.Floor) []*pb.Condition {
	var plain, boosted []*pb.Condition
	for _, least := range floor {
		key := pb.NewRange(keyField(least), &pb.Range{Gte: &least.Key})
		if least.Corroborations == 0 {
			plain = append(plain, key)
		} else {
			boosted = append(boosted, corroborated(least.Corroborations, key))
		}
	}
	if len(boosted) == 0 {
		return plain
	}
	return append(plain, corroborated(1, pb.NewFilterAsCondition(&pb.Filter{Should: boosted})))
}

func corroborated(times int, and *pb.Condition) *pb.Condition {
	enough := pb.NewRange(fieldCorroborations, &pb.Range{Gte: new(float64(times))})
	return pb.NewFilterAsCondition(&pb.Filter{Must: []*pb.Condition{enough, and}})
}

func bound(n *int64) *float64 {
	if n == nil {
		return nil
	}
	return new(float64(*n))
}

// Get implements vectorrepo.Index.
func (x *Index) Get(ctx context.Context, namespace string, serials []int64) ([]vectorrepo.Point, error) {
	if len(serials) == 0 {
		return nil, nil
	}
	stored, err := x.client.Get(ctx, &pb.GetPoints{
		CollectionName: x.collection, Ids: pointIDs(namespace, serials),
		WithPayload: pb.NewWithPayload(true), WithVectors: pb.NewWithVectors(true),
	})
	var points []vectorrepo.Point
	for _, s := range stored {
		if isPoint(s) {
			points = append(points, decode(s))
		}
	}
	return points, describe("get", err)
}

// SampleTerms implements vectorrepo.Index.
func (x *Index) SampleTerms(ctx context.Context, namespace string, limit int) ([][]uint32, error) {
	stored, _, err := x.scroll(ctx, limit, &pb.ScrollPoints{
		CollectionName: x.collection, Filter: translate(namespace, vectorrepo.Filter{}),
		WithPayload: pb.NewWithPayload(false), WithVectors: pb.NewWithVectorsInclude(keywordVector),
	})
	sample := make([][]uint32, len(stored))
	for i, s := range stored {
		sample[i] = decode(s).Keywords.Terms
	}
	return sample, err
}

// Scan implements vectorrepo.Index.
func (x *Index) Scan(ctx context.Context, cursor string, limit int) ([]vectorrepo.Entry, string, error) {
	request := &pb.ScrollPoints{
		CollectionName: x.collection, WithPayload: pb.NewWithPayload(true), WithVectors: pb.NewWithVectors(true),
	}
	if cursor != "" {
		request.Offset = idAt(vectorrepo.Place(cursor))
	}
	stored, next, err := x.scroll(ctx, limit, request)
	var entries []vectorrepo.Entry
	for _, s := range stored {
		if isPoint(s) {
			entries = append(entries, vectorrepo.Entry{Place: placeOf(s.Id), Point: decode(s)})
		}
	}
	return entries, string(placeOf(next)), err
}

// scroll reads up to limit points, in as many pages as strict mode demands.
func (x *Index) scroll(ctx context.Context, limit int, request *pb.ScrollPoints) (points []*pb.RetrievedPoint, next *pb.PointId, err error) {
	for {
		var page []*pb.RetrievedPoint
		err := x.limits.obey(func(allowed allowance) (err error) {
			request.Limit = new(uint32(min(limit-len(points), allowed.page)))
			page, next, err = x.client.ScrollAndOffset(ctx, request)
			return describe("scroll", err)
		})
		if err != nil {
			return nil, nil, err
		}
		points = append(points, page...)
		if next == nil || len(points) >= limit {
			return points, next, nil
		}
		request.Offset = next
	}
}
