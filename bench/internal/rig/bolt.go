package rig

import (
	"context"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/config"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/notifications"

	"github.com/stemma-memory/stemma/internal/dev/devstack"
)

// Dial returns a driver with the service's settings, so that a bare statement has no handicap.
func Dial(server *devstack.Neo4j) (neo4j.DriverWithContext, error) {
	return neo4j.NewDriverWithContext(server.URI, neo4j.BasicAuth(server.User, server.Password, ""), func(c *config.Config) {
		c.FetchSize, c.TelemetryDisabled, c.NotificationsMinSeverity = neo4j.FetchAll, true, notifications.DisabledLevel
	})
}

// Cypher sends a statement in one round trip.
func Cypher(ctx context.Context, driver neo4j.DriverWithContext, statement string, params Params) ([]*neo4j.Record, error) {
	session := driver.NewSession(ctx, neo4j.SessionConfig{DatabaseName: "neo4j"})
	defer session.Close(ctx)
	result, err := session.Run(ctx, statement, params)
	if err != nil {
		return nil, err
	}
	return result.Collect(ctx)
}
