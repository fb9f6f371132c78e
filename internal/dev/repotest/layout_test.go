package repotest

// The tables in this file are the layout that docs/architecture.md describes.
//
// A pattern is a package's folder, or with "/..." all that is in that folder.
// Where several match, the longest counts.

// layers run from top to bottom. A package may import those in lower layers, and
// those that its own pattern covers. It may not import a neighbour in its layer.
var layers = [][]string{
	tooling,
	{"cmd/api", "cmd/stemma/..."},
	{"httpapi"},
	{"service", "mcpapi", "metrics", "inspector"},
	{"client"},
	{"service/internal/transfer", "service/internal/converse"},
	{"service/internal/write", "service/internal/forget", "service/internal/search", "service/internal/browse"},
	{"service/internal/index", "service/internal/selection"},
	{"service/internal/record"},
	{"service/internal/view", "service/internal/jobs"},
	{"graphrepo/neo4j", "graphrepo/sqlite", "vectorrepo/qdrant", "vectorrepo/embedded"},
	{"extractor/..."},
	{"graphrepo/derive"},
	{"graphrepo", "vectorrepo", "embedder/...", "reranker/...", "cypher"},
	// From here down, nothing knows of a store, a model or the service.
	{"internal/archive", "internal/transcript", "internal/journal", "ranking"},
	{"internal/fields"},
	{"knowledge/...", "api"},
	{"memory"},
	{"internal/..."},
}

// tooling is what tests and measures the product. It may reach past the service.
var tooling = []string{"internal/dev/...", "bench/...", "e2e/...", "graphrepo/graphtest", "vectorrepo/vectortest"}

// wiring opens the stores and the embedder, wraps them, and hands them to their holders.
var wiring = []string{"service", "metrics", "cmd/api", "cmd/stemma", "cmd/stemma/internal/standalone"}

// importers are the only packages of the product that may import each of these.
var importers = map[string][]string{
	"github.com/neo4j/neo4j-go-driver/...": {"graphrepo/neo4j"},
	"github.com/qdrant/go-client/...":      {"vectorrepo/qdrant"},
	"modernc.org/sqlite/...":               {"internal/sqlitedb"},

	"cypher":              {"graphrepo/neo4j"},
	"graphrepo/neo4j":     {"cmd/api"},
	"graphrepo/sqlite":    {"cmd/api", "cmd/stemma/internal/standalone"},
	"vectorrepo/qdrant":   {"cmd/api"},
	"vectorrepo/embedded": {"cmd/api", "cmd/stemma/internal/standalone"},
	"embedder/...":        append([]string{"embedder/...", "service/internal/index"}, wiring...),
	"reranker/...":        append([]string{"reranker/...", "service/internal/search"}, wiring...),
	"extractor/...":       append([]string{"extractor/...", "service/internal/converse"}, wiring...),
	"client":              {"mcpapi", "cmd/stemma/..."},
}

// holders names the one package that may hold each of these interfaces, apart
// from the wiring and the implementations. It may not hand the value out.
var holders = []struct{ pkg, name, holder string }{
	{"graphrepo", "Store", "service/internal/record"},
	{"vectorrepo", "Index", "service/internal/index"},
	{"embedder", "Embedder", "service/internal/index"},
}
