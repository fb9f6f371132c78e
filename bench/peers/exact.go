package main

import (
	"context"
	"fmt"
	"net"
	"slices"
	"sync/atomic"
	"time"

	pb "github.com/qdrant/go-client/qdrant"
	"google.golang.org/grpc"

	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/timing"
)

// relay passes a replica's reads on to Qdrant. It counts its searches, and can make them exact.
type relay struct {
	pb.UnimplementedPointsServer
	qdrant      pb.PointsClient
	exact       atomic.Bool
	calls, took atomic.Int64
}

func (r *relay) Get(ctx context.Context, request *pb.GetPoints) (*pb.GetResponse, error) {
	return r.qdrant.Get(ctx, request)
}

func (r *relay) Scroll(ctx context.Context, request *pb.ScrollPoints) (*pb.ScrollResponse, error) {
	return r.qdrant.Scroll(ctx, request)
}

func (r *relay) QueryBatch(ctx context.Context, request *pb.QueryBatchPoints) (*pb.QueryBatchResponse, error) {
	if r.exact.Load() {
		for _, query := range request.QueryPoints {
			query.Params = &pb.SearchParams{Exact: new(true), Quantization: &pb.QuantizationSearchParams{Ignore: new(true)}}
		}
	} else {
		r.calls.Add(1)
		defer func(start time.Time) { r.took.Add(int64(time.Since(start))) }(time.Now())
	}
	return r.qdrant.QueryBatch(ctx, request)
}

// underFloor searches with a min_confidence that 1% of the memories pass, and
// compares the hits with those of the same search when Qdrant scans every vector.
func (g *growth) underFloor(ctx context.Context) error {
	least := timing.Samples(g.confidences).Percentile(99)
	service, r := g.service, &relay{}
	if g.servers != nil {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return err
		}
		r.qdrant = g.servers.points.GetPointsClient()
		server := grpc.NewServer()
		pb.RegisterPointsServer(server, r)
		go server.Serve(listener)
		defer server.Stop()
		if service, err = process.Start(ctx, g.program, append(g.servers.env(listener.Addr().String()), through(g.endpoint.cachedURL())...)...); err != nil {
			return err
		}
		defer service.Stop()
	}

	if g.servers != nil {
		// Qdrant scans what 1% pass. These wider floors test its graph.
		_, share, err := g.againstExact(ctx, service, r, 0)
		if err != nil {
			return err
		}
		g.atLeast("A search's share of the exact top 10", share, 0.98)
		if _, _, err := g.againstExact(ctx, service, r, timing.Samples(g.confidences).Percentile(80)); err != nil {
			return err
		}
	}
	short, share, err := g.againstExact(ctx, service, r, least)
	if err != nil {
		return err
	}
	g.none("Searches short of hits under a floor that 1% pass", short, g.exactSearches())
	if g.servers != nil {
		g.atLeast("Their share of the exact top 10", share, 0.98)
	}
	return nil
}

// exactSearches are fewer, since each scans all vectors.
func (g *growth) exactSearches() int { return (g.searches + 2) / 3 }

// againstExact returns how many searches had too few hits, and their share of the exact ones.
func (g *growth) againstExact(ctx context.Context, service *process.Service, r *relay, minConfidence float64) (short int, share float64, err error) {
	var samples timing.Samples
	r.calls.Store(0)
	r.took.Store(0)
	search := func(n int) ([]string, error) {
		request := ask(g.query(n))
		request.MinConfidence, request.Touch = &minConfidence, new(false)
		return service.Search(ctx, largeNamespace, request)
	}
	exact := make([]dataset.Question, g.exactSearches())
	r.exact.Store(true)
	for n := range exact {
		if exact[n].Evidence, err = search(n); err != nil {
			return 0, 0, err
		}
	}
	r.exact.Store(false)
	searches := float64(len(exact))
	for n := range exact {
		if err := samples.Time(func() error {
			hits, err := search(n)
			share += exact[n].Recall(hits, limit) / searches
			if len(hits) < limit {
				short++
			}
			return err
		}); err != nil {
			return 0, 0, err
		}
	}
	passing := len(slices.DeleteFunc(slices.Clone(g.confidences), func(c float64) bool { return c < minConfidence }))
	line := fmt.Sprintf("  min_confidence %.3f, which %d pass: %v", minConfidence, passing, samples)
	if g.servers != nil {
		line += fmt.Sprintf(", embedding aside\n    %.3f of the exact top %d; %.2f calls to Qdrant and %.2f ms in them, on average",
			share, limit, float64(r.calls.Load())/searches, float64(r.took.Load())/1e6/searches)
	}
	g.say("%s", line)
	return short, share, nil
}
