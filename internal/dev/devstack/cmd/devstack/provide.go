package main

import (
	"cmp"
	"context"
	"os"

	"github.com/stemma-memory/stemma/internal/dev/devstack"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

// provided is a server for the tests, and the variables that name it.
type provided struct {
	server      *devstack.Server // nil if the environment named one
	description string
	env         []string
}

func (p provided) close() error {
	if p.server == nil {
		return nil
	}
	return p.server.Close()
}

func provideNeo4j(ctx context.Context, options devstack.Options) (provided, error) {
	uri := os.Getenv(testenv.EnvNeo4jURI)
	user, password := os.Getenv(testenv.EnvNeo4jUser), os.Getenv(testenv.EnvNeo4jPassword)
	p := provided{description: "the server named in " + testenv.EnvNeo4jURI}
	if uri == "" {
		n, err := devstack.StartNeo4j(ctx, devstack.Neo4jOptions{Options: options, ForTests: true})
		if err != nil {
			return provided{}, err
		}
		p.server, p.description = n.Server, n.Description
		uri, user, password = n.URI, n.User, n.Password
	}
	p.description += ", at " + uri
	p.env = []string{
		testenv.EnvNeo4jURI + "=" + uri,
		testenv.EnvNeo4jUser + "=" + user,
		testenv.EnvNeo4jPassword + "=" + password,
	}
	return p, nil
}

func provideQdrant(ctx context.Context, options devstack.Options) (provided, error) {
	addr, key := os.Getenv(testenv.EnvQdrantAddr), os.Getenv(testenv.EnvQdrantAPIKey)
	kind := cmp.Or(os.Getenv(testenv.EnvQdrantKind), testenv.KindServer)
	p := provided{description: "the " + kind + " named in " + testenv.EnvQdrantAddr}
	if addr == "" {
		q, err := devstack.StartQdrant(ctx, devstack.QdrantOptions{Options: options})
		if err != nil {
			return provided{}, err
		}
		p.server, p.description = q.Server, q.Description
		addr, key, kind = q.Addr, q.APIKey, testenv.KindServer
		if q.StandIn {
			kind = testenv.KindStandIn
		}
	}
	p.description += ", at " + addr
	p.env = []string{
		testenv.EnvQdrantAddr + "=" + addr,
		testenv.EnvQdrantAPIKey + "=" + key,
		testenv.EnvQdrantKind + "=" + kind,
	}
	return p, nil
}
