// Package neo4j keeps the record in Neo4j.
package neo4j

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/config"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/notifications"

	"github.com/stemma-memory/stemma/cypher"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/fair"
)

// Config says where Neo4j is. Without a Database, the user's home database is used.
type Config struct {
	URI, User, Password, Database string
}

// Store implements graphrepo.Store.
type Store struct {
	driver                   bolt.DriverWithContext
	database                 *database
	statements, transactions *fair.Queue
	// format and steps are those of this release. Tests set others. The pointer keeps a Store comparable.
	format int
	steps  *[]step
}

// Open checks the configuration. It does not connect.
func Open(c Config) (*Store, error) {
	auth := bolt.NoAuth()
	if c.Password != "" {
		auth = bolt.BasicAuth(c.User, c.Password, "")
	}
	driver, err := bolt.NewDriverWithContext(c.URI, auth, func(d *config.Config) {
		d.SocketConnectTimeout = 2 * time.Second
		d.ConnectionAcquisitionTimeout = 10 * time.Second
		d.NotificationsMinSeverity = notifications.DisabledLevel
		d.TelemetryDisabled = true
		d.MaxConnectionPoolSize = poolSize
		d.FetchSize = bolt.FetchAll
	})
	if err != nil {
		// The driver's error quotes the URI, which may hold a password.
		return nil, errors.New("the Neo4j URI is not valid; write it like bolt://127.0.0.1:7687 or neo4j+s://host")
	}
	return &Store{driver: driver, database: newDatabase(c.Database), statements: newStatementQueue(), transactions: newTransactionQueue(), format: format, steps: &migrations}, nil
}

// Name implements graphrepo.Store.
func (s *Store) Name() string { return "neo4j" }

// Close implements graphrepo.Store.
func (s *Store) Close() error { return s.driver.Close(context.Background()) }

// Ping implements graphrepo.Store. It fails once a later release has moved the format on.
func (s *Store) Ping(ctx context.Context) error {
	ctx = fair.WithoutTenant(ctx) // A wait must not be taken for an outage.
	stored, err := one(ctx, s, "store/format", nil, decodeCount)
	if err != nil || stored <= s.format {
		return err
	}
	return s.checkFormat(stored)
}

// Prepare implements graphrepo.Store.
func (s *Store) Prepare(ctx context.Context) (string, error) {
	id, err := s.prepare(ctx)
	if server, ok := errors.AsType[*bolt.Neo4jError](err); ok {
		switch {
		case strings.HasPrefix(server.Code, "Neo.ClientError.Security."):
			return "", fmt.Errorf("%w: Neo4j refused the login (%s); check STEMMA_NEO4J_USER and STEMMA_NEO4J_PASSWORD", graphrepo.ErrUnusable, server.Code)
		case server.Code == codeNoDatabase && s.database.name() == "":
			return "", fmt.Errorf("%w: the Neo4j user has no home database; set STEMMA_NEO4J_DATABASE", graphrepo.ErrUnusable)
		case server.Code == codeNoDatabase:
			return "", fmt.Errorf("%w: Neo4j has no database %q; check STEMMA_NEO4J_DATABASE", graphrepo.ErrUnusable, s.database.name())
		case server.Code == "Neo.ClientError.Statement.SyntaxError":
			return "", fmt.Errorf("%w: this Neo4j does not know the Cypher that Stemma uses; run Neo4j 5.26", graphrepo.ErrUnusable)
		}
	}
	return id, err
}

func (s *Store) prepare(ctx context.Context) (string, error) {
	if err := s.database.choose(ctx, s.inspect); err != nil {
		return "", err
	}
	stored, err := one(ctx, s, "store/format", nil, decodeCount)
	if err != nil {
		return "", err
	}
	if stored > s.format {
		return "", s.checkFormat(stored)
	}
	isNew := stored == 0
	for _, statement := range cypher.Folder("schema") {
		if _, err := s.run(ctx, statement, nil); err != nil {
			return "", err
		}
	}
	if err := exec(ctx, s, "store/await_indexes", nil); err != nil {
		return "", err
	}
	if _, err := s.TotalPending(ctx); err != nil { // An older server fails on its syntax.
		return "", err
	}
	id, err := one(ctx, s, "store/claim", params{"format": s.format, "id": uuid.NewString()}, func(r row) string {
		stored = asInt(r[1])
		return as[string](r[0])
	})
	if err != nil {
		return "", err
	}
	if err := s.checkFormat(stored); err != nil {
		return "", err
	}
	return id, s.migrate(ctx, isNew)
}

// IndexID implements graphrepo.Store.
func (s *Store) IndexID(ctx context.Context) (string, error) {
	return one(ctx, s, "store/index_id", nil, first[string])
}

// SetIndexID implements graphrepo.Store.
func (s *Store) SetIndexID(ctx context.Context, id string) error {
	return exec(ctx, s, "store/set_index_id", params{"id": id})
}

// Namespaces implements graphrepo.Store.
func (s *Store) Namespaces(ctx context.Context, after string, limit int) ([]string, error) {
	return collect(ctx, s, "namespace/list", params{"after": after, "limit": limit}, first[string])
}

// Read implements graphrepo.Store.
func (s *Store) Read(namespace string) graphrepo.Reader { return scope{s, namespace} }

// scope runs statements in one namespace, which it passes to each as $ns.
type scope struct {
	runner    runner
	namespace string
}

func (s scope) run(ctx context.Context, statement cypher.Statement, p params) ([]*bolt.Record, error) {
	if p == nil {
		p = params{}
	}
	p["ns"] = s.namespace
	return s.runner.run(ctx, statement, p)
}
