// Package testenv gives tests a clean share of the servers that `make test`
// provides. A test whose server is not named in the environment is skipped,
// unless EnvRequire is set: then it fails.
package testenv

import (
	"os"
	"testing"
)

// The environment variables through which tests learn of their servers.
const (
	EnvNeo4jURI      = "STEMMA_TEST_NEO4J_URI"
	EnvNeo4jUser     = "STEMMA_TEST_NEO4J_USER"
	EnvNeo4jPassword = "STEMMA_TEST_NEO4J_PASSWORD"
	EnvQdrantAddr    = "STEMMA_TEST_QDRANT_ADDR"
	EnvQdrantAPIKey  = "STEMMA_TEST_QDRANT_API_KEY"
	// EnvQdrantKind holds KindServer or KindStandIn.
	EnvQdrantKind = "STEMMA_TEST_QDRANT_KIND"
	// EnvModel names the embedding model that tests may download.
	EnvModel = "STEMMA_TEST_MODEL"
	// EnvChromium names the browser for the inspector's tests, if it is not on the PATH.
	EnvChromium = "STEMMA_TEST_CHROMIUM"
	// EnvRequire turns every skip for a missing variable into a failure.
	EnvRequire = "STEMMA_TEST_REQUIRE"
)

// The values of EnvQdrantKind.
const (
	KindServer  = "server"
	KindStandIn = "stand-in"
)

// HasServers reports whether the environment names both servers.
func HasServers() bool { return os.Getenv(EnvNeo4jURI) != "" && os.Getenv(EnvQdrantAddr) != "" }

// Need returns the value of an environment variable. If it is unset, the test
// is skipped, or fails when EnvRequire is set.
func Need(t testing.TB, name string) string {
	t.Helper()
	value := os.Getenv(name)
	if value == "" {
		if os.Getenv(EnvRequire) != "" {
			t.Fatalf("%s is unset, and %s forbids skipping this test", name, EnvRequire)
		}
		announceSkip(name)
		t.Skipf("%s is unset: run `make test`, or export the variables that `make servers` prints", name)
	}
	return value
}
