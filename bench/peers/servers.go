package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	pb "github.com/qdrant/go-client/qdrant"

	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/internal/dev/devstack"
)

const (
	stemmaCollection = "stemma"
	// recordBytes is about what a memory takes of Neo4j's page cache.
	recordBytes = 3200
)

// servers are a Neo4j and a real Qdrant of the benchmark's own, with a client for each.
type servers struct {
	neo4j              *devstack.Neo4j
	qdrant             *devstack.Qdrant
	bolt               neo4j.DriverWithContext
	points             *pb.Client
	grpcPort, httpPort int
}

// startServers returns nil if there is no real Qdrant to run.
func startServers(ctx context.Context, memories int) (_ *servers, err error) {
	s := &servers{}
	defer func() {
		if err != nil {
			s.close()
		}
	}()
	// Mem0 speaks HTTP, on a port that devstack would keep to itself.
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s.httpPort = free.Addr().(*net.TCPAddr).Port
	free.Close()
	s.qdrant, err = devstack.StartQdrant(ctx, devstack.QdrantOptions{Options: devstack.Options{HTTPPort: s.httpPort, Progress: os.Stderr}, NoStandIn: true})
	if errors.Is(err, devstack.ErrMissingTool) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	s.grpcPort = int(netip.MustParseAddrPort(s.qdrant.Addr).Port())
	if s.points, err = pb.NewClient(&pb.Config{Host: "127.0.0.1", Port: s.grpcPort, PoolSize: 1, SkipCompatibilityCheck: true}); err != nil {
		return nil, err
	}
	if s.neo4j, err = devstack.StartNeo4j(ctx, devstack.Neo4jOptions{Options: devstack.Options{Progress: os.Stderr}, PageCacheMiB: max(512, memories*recordBytes>>20)}); err != nil {
		return nil, err
	}
	s.bolt, err = rig.Dial(s.neo4j)
	return s, err
}

func (s *servers) close() {
	if s.bolt != nil {
		s.bolt.Close(context.Background())
	}
	if s.points != nil {
		s.points.Close()
	}
	if s.neo4j != nil {
		s.neo4j.Close()
	}
	if s.qdrant != nil {
		s.qdrant.Close()
	}
}

func (s *servers) describe(ctx context.Context) (string, error) {
	health, err := s.points.HealthCheck(ctx)
	return fmt.Sprintf("%s; %s, version %s", s.neo4j.Description, s.qdrant.Description, health.GetVersion()), err
}

// env returns the service's settings, with Qdrant or a relay to it at an address.
func (s *servers) env(qdrantAddr string) []string {
	return []string{
		"STEMMA_NEO4J_URI=" + s.neo4j.URI, "STEMMA_NEO4J_USER=" + s.neo4j.User, "STEMMA_NEO4J_PASSWORD=" + s.neo4j.Password,
		"STEMMA_QDRANT_ADDR=" + qdrantAddr, "STEMMA_QDRANT_COLLECTION=" + stemmaCollection,
	}
}

// wipe empties both servers. It does not restart them, so Java stays warm.
func (s *servers) wipe(ctx context.Context) error {
	collections, err := s.points.ListCollections(ctx)
	for _, name := range collections {
		err = errors.Join(err, s.points.DeleteCollection(ctx, name))
	}
	if err != nil {
		return err
	}
	_, err = rig.Cypher(ctx, s.bolt, "MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 5000 ROWS", nil)
	return err
}

// awaitOptimizer returns when Qdrant has had nothing to do on a collection for a second.
func (s *servers) awaitOptimizer(ctx context.Context, collection string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	defer cancel()
	start := time.Now()
	for calm := 0; ; time.Sleep(250 * time.Millisecond) {
		info, err := s.points.GetCollectionInfo(ctx, collection)
		if err != nil {
			return "", err
		}
		calm++
		if info.GetStatus() != pb.CollectionStatus_Green {
			calm = 0
		} else if calm > 4 {
			return fmt.Sprintf("%d points in %d segments, optimised %.0f s after the last write",
				info.GetPointsCount(), info.GetSegmentsCount(), time.Since(start).Seconds()-1), nil
		}
	}
}
