package testenv

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/qdrant/go-client/qdrant"
)

// QdrantServer says how to reach Qdrant's gRPC API, without TLS.
type QdrantServer struct {
	Addr   string
	APIKey string
	// Collection is a name that no other test uses. It is not created.
	Collection string
	// StandIn is true when the stand-in answers instead of a Qdrant server.
	StandIn bool
}

// Qdrant gives the test a collection name of its own, and drops that
// collection when the test ends.
func Qdrant(t testing.TB) QdrantServer {
	t.Helper()
	server := QdrantServer{
		Addr:       Need(t, EnvQdrantAddr),
		APIKey:     os.Getenv(EnvQdrantAPIKey),
		Collection: "stemma_test_" + strings.ToLower(rand.Text()),
		StandIn:    os.Getenv(EnvQdrantKind) == KindStandIn,
	}
	t.Cleanup(func() {
		if err := server.drop(); err != nil {
			t.Errorf("drop collection %s at %s: %v", server.Collection, server.Addr, err)
		}
	})
	return server
}

// Client returns a new client for the server. The caller closes it.
func (s QdrantServer) Client() (*qdrant.Client, error) {
	host, portText, err := net.SplitHostPort(s.Addr)
	if err != nil {
		return nil, err
	}
	port, err := strconv.Atoi(portText)
	if err != nil {
		return nil, fmt.Errorf("address %s: the port is not a number", s.Addr)
	}
	return qdrant.NewClient(&qdrant.Config{
		Host: host, Port: port, APIKey: s.APIKey, PoolSize: 1, SkipCompatibilityCheck: true,
	})
}

func (s QdrantServer) drop() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	client, err := s.Client()
	if err != nil {
		return err
	}
	defer client.Close()
	exists, err := client.CollectionExists(ctx, s.Collection)
	if err != nil || !exists {
		return err
	}
	return client.DeleteCollection(ctx, s.Collection)
}
