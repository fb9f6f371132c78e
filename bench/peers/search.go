package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	pb "github.com/qdrant/go-client/qdrant"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/bench/internal/timing"
	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/embedder/openai"
)

// warmSearches come before those that count.
const warmSearches = 30

func ask(query string) api.Search { return api.Search{Query: query, Limit: new(limit)} }

// medians are in milliseconds, and 0 for a side that did not run.
type medians struct{ stemma, asOf, floor, mem0 float64 }

// side is one way to answer a query, which adds its own time to the samples.
type side struct {
	name    string
	median  *float64
	answer  func(query string, took *timing.Samples) error
	samples timing.Samples
}

// timeSearches puts each query to every side, in a random order.
func (g *growth) timeSearches(ctx context.Context, peer *mem0) (m medians, err error) {
	sides := []*side{{name: "Stemma", median: &m.stemma, answer: func(query string, took *timing.Samples) error {
		return took.Time(func() error {
			_, err := g.service.Search(ctx, largeNamespace, ask(query))
			return err
		})
	}}}
	sides = append(sides, &side{name: "as_of", median: &m.asOf, answer: func(query string, took *timing.Samples) error {
		// About half of the memories had been observed by then.
		request := ask(query)
		request.AsOf = new(time.Now().AddDate(0, 0, -30).Format(time.DateOnly))
		return took.Time(func() error {
			_, err := g.service.Search(ctx, largeNamespace, request)
			return err
		})
	}})
	floor := &floor{servers: g.servers}
	if g.servers != nil {
		floor.model = openai.New(openai.Options{URL: g.floorEndpoint.corpusURL()})
		if err := floor.model.Load(ctx); err != nil {
			return m, err
		}
		sides = append(sides, &side{name: "floor", median: &m.floor, answer: func(query string, took *timing.Samples) error {
			return took.Time(func() error { return floor.search(ctx, query) })
		}})
	}
	if peer != nil {
		sides = append(sides, &side{name: "Mem0", median: &m.mem0, answer: func(query string, took *timing.Samples) error {
			reply, err := peer.search(largeNamespace, query)
			*took = append(*took, 1000*reply.Seconds)
			if err == nil && len(reply.IDs) != limit {
				return fmt.Errorf("a search by Mem0 had %d hits", len(reply.IDs))
			}
			return err
		}})
	}

	for n := range warmSearches + g.searches {
		for _, i := range rand.Perm(len(sides)) {
			if err := sides[i].answer(g.query(n), &sides[i].samples); err != nil {
				return m, err
			}
		}
	}
	g.say("  search at %d, one at a time, at a load average of %s", len(g.confidences), rig.Load())
	for _, s := range sides {
		counted := s.samples[warmSearches:]
		*s.median = counted.Median()
		g.say("    %-7s %v, %.0f a second", s.name, counted, float64(len(counted))/counted.Seconds())
	}
	if g.servers != nil {
		g.say("    the floor's medians: embedding %.2f ms, Qdrant %.2f ms, Bolt %.2f ms", floor.embedding.Median(), floor.querying.Median(), floor.reading.Median())
	}
	return m, nil
}

// floor is the bare work of a search, on the service's own data: one embedding,
// one Qdrant query for the nearest vectors, and one Bolt lookup of their texts.
type floor struct {
	*servers
	model                        embedder.Embedder
	embedding, querying, reading timing.Samples
}

const lookup = `UNWIND $serials AS serial MATCH (m:Lineage {ns: $ns, serial: serial}) RETURN m.id, m.text`

func (f *floor) search(ctx context.Context, query string) error {
	var vector embedder.Vector
	if err := f.embedding.Time(func() (err error) {
		vector, err = f.model.Query(ctx, query)
		return err
	}); err != nil {
		return err
	}
	var serials []int64
	if err := f.querying.Time(func() error {
		nearest, err := f.points.Query(ctx, &pb.QueryPoints{
			CollectionName: stemmaCollection, Using: new("dense"), Query: pb.NewQueryMulti([][]float32{vector}), Limit: new(uint64(limit)),
			Filter: &pb.Filter{Must: []*pb.Condition{pb.NewMatchKeyword("ns", largeNamespace)}}, WithPayload: pb.NewWithPayloadInclude("serial"),
		})
		for _, point := range nearest {
			serials = append(serials, point.Payload["serial"].GetIntegerValue())
		}
		return err
	}); err != nil {
		return err
	}
	return f.reading.Time(func() error {
		rows, err := rig.Cypher(ctx, f.bolt, lookup, rig.Params{"ns": largeNamespace, "serials": serials})
		if err == nil && len(rows) != limit {
			return errors.New("the floor found too few memories; has the layout of the stores changed?")
		}
		return err
	})
}
