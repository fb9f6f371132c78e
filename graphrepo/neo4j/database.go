package neo4j

import (
	"context"
	"errors"
	"sync/atomic"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/stemma-memory/stemma/cypher"
)

const (
	// firstDefault is where the first release kept the record if no database was named.
	firstDefault = "neo4j"

	codeNoDatabase = "Neo.ClientError.Database.DatabaseNotFound"
	codeForbidden  = "Neo.ClientError.Security.Forbidden"
)

// database is the one that holds the record. It is chosen once: an unnamed one
// costs each session a lookup, and could turn into another while the service runs.
type database struct{ chosen atomic.Pointer[string] }

func newDatabase(configured string) *database {
	d := &database{}
	d.chosen.Store(&configured)
	return d
}

// name is "" until one has been chosen, which the driver takes for the home database.
func (d *database) name() string { return *d.chosen.Load() }

// inspection is a database's own name, and whether it holds a record.
type inspection struct {
	name      string
	hasRecord bool
}

// choose takes the user's home database, unless one was named or the record is in firstDefault.
func (d *database) choose(ctx context.Context, inspect func(ctx context.Context, name string) (inspection, error)) error {
	if d.name() != "" {
		return nil
	}
	found, err := inspect(ctx, firstDefault)
	server, refused := errors.AsType[*bolt.Neo4jError](err)
	outOfReach := refused && (server.Code == codeNoDatabase || server.Code == codeForbidden)
	if outOfReach || err == nil && !found.hasRecord {
		found, err = inspect(ctx, "")
	}
	if err != nil {
		return err
	}
	d.chosen.Store(&found.name)
	return nil
}

func (s *Store) inspect(ctx context.Context, name string) (inspection, error) {
	session := s.driver.NewSession(ctx, bolt.SessionConfig{DatabaseName: name, AccessMode: bolt.AccessModeWrite})
	defer session.Close(ctx)
	statement := cypher.Get("store/format")
	result, err := session.Run(ctx, statement.Text, nil, timeout(ctx))
	records, err := gather(ctx, statement.Name, result, err)
	if err != nil {
		return inspection{}, err
	}
	summary, err := result.Consume(ctx)
	if err != nil {
		return inspection{}, describe(statement.Name, err)
	}
	return inspection{name: summary.Database().Name(), hasRecord: len(records) > 0 && decodeCount(records[0].Values) > 0}, nil
}
