package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strconv"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/qdrant/go-client/qdrant"
)

// stores reads Neo4j and Qdrant through their own clients, and so takes no word of the service's.
type stores struct {
	graph   neo4j.DriverWithContext
	vectors *qdrant.Client
	// serials remembers the number by which the stores know a memory, for when its id has gone.
	serials map[memoryName]int64
}

type memoryName struct{ namespace, id string }

func openStores(ctx context.Context) (*stores, error) {
	uri := os.Getenv("STEMMA_NEO4J_URI")
	host, portText, _ := net.SplitHostPort(os.Getenv("STEMMA_QDRANT_ADDR"))
	port, err := strconv.Atoi(portText)
	if uri == "" || err != nil {
		return nil, errors.New("-revoke needs STEMMA_NEO4J_URI and STEMMA_QDRANT_ADDR (host:port), set as for the service")
	}
	useTLS, err := strconv.ParseBool(cmp.Or(os.Getenv("STEMMA_QDRANT_TLS"), "false"))
	if err != nil {
		return nil, fmt.Errorf("STEMMA_QDRANT_TLS: %w", err)
	}
	auth := neo4j.NoAuth()
	if password := os.Getenv("STEMMA_NEO4J_PASSWORD"); password != "" {
		auth = neo4j.BasicAuth(cmp.Or(os.Getenv("STEMMA_NEO4J_USER"), "neo4j"), password, "")
	}
	s := &stores{serials: map[memoryName]int64{}}
	if s.graph, err = neo4j.NewDriverWithContext(uri, auth); err != nil {
		return nil, fmt.Errorf("STEMMA_NEO4J_URI: %w", err)
	}
	s.vectors, err = qdrant.NewClient(&qdrant.Config{
		Host: host, Port: port, APIKey: os.Getenv("STEMMA_QDRANT_API_KEY"), UseTLS: useTLS, PoolSize: 1, SkipCompatibilityCheck: true,
	})
	if err != nil {
		return nil, errors.Join(err, s.graph.Close(ctx))
	}
	return s, nil
}

func (s *stores) close(ctx context.Context) {
	s.graph.Close(ctx)
	s.vectors.Close()
}

// count finds what is left of memories. In Qdrant it finds only those that it has once seen in Neo4j.
func (s *stores) count(ctx context.Context, namespace string, ids []string) (found presence, err error) {
	if found.neo4j, err = s.countNodes(ctx, namespace, ids); err != nil {
		return found, fmt.Errorf("neo4j: %w", err)
	}
	if found.qdrant, err = s.countPoints(ctx, namespace, s.serialsOf(namespace, ids)); err != nil {
		return found, fmt.Errorf("qdrant: %w", err)
	}
	return found, nil
}

func (s *stores) serialsOf(namespace string, ids []string) []int64 {
	serials := []int64{}
	for _, id := range ids {
		if serial, known := s.serials[memoryName{namespace, id}]; known {
			serials = append(serials, serial)
		}
	}
	return serials
}

// countNodes names no label, so that it also counts a memory that was only hidden or turned into a trail.
func (s *stores) countNodes(ctx context.Context, namespace string, ids []string) (int, error) {
	result, err := neo4j.ExecuteQuery(ctx, s.graph,
		"MATCH (n {ns: $ns}) WHERE n.serial IS NOT NULL AND (n.id IN $ids OR n.serial IN $serials) RETURN coalesce(n.id, '') AS id, n.serial AS serial",
		map[string]any{"ns": namespace, "ids": ids, "serials": s.serialsOf(namespace, ids)},
		neo4j.EagerResultTransformer, neo4j.ExecuteQueryWithDatabase(cmp.Or(os.Getenv("STEMMA_NEO4J_DATABASE"), "neo4j")))
	if err != nil {
		return 0, err
	}
	for _, record := range result.Records {
		id, _, idErr := neo4j.GetRecordValue[string](record, "id")
		serial, _, serialErr := neo4j.GetRecordValue[int64](record, "serial")
		if err := cmp.Or(idErr, serialErr); err != nil {
			return 0, err
		}
		s.serials[memoryName{namespace, id}] = serial
	}
	return len(result.Records), nil
}

// countPoints reads the whole collection, so that it also counts a point that
// has lost its payload and kept a vector. A tombstone has neither.
func (s *stores) countPoints(ctx context.Context, namespace string, serials []int64) (int, error) {
	request := &qdrant.ScrollPoints{
		CollectionName: cmp.Or(os.Getenv("STEMMA_QDRANT_COLLECTION"), "stemma"), Limit: new(uint32(200)),
		WithPayload: qdrant.NewWithPayload(true), WithVectors: qdrant.NewWithVectors(true),
	}
	for found := 0; ; {
		points, next, err := s.vectors.ScrollAndOffset(ctx, request)
		for _, p := range points {
			named := p.Payload["ns"].GetStringValue() == namespace && slices.Contains(serials, p.Payload["serial"].GetIntegerValue())
			nameless := p.Payload["ns"] == nil && len(p.GetVectors().GetVectors().GetVectors()) > 0
			if named || nameless {
				found++
			}
		}
		if err != nil || next == nil {
			return found, err
		}
		request.Offset = next
	}
}
