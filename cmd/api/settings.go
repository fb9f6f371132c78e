package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kelseyhightower/envconfig"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge/facts"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/memory"
)

const prefix = "STEMMA_"

// clientSettings are read by the command line, which may share a shell with the service.
var clientSettings = []string{"STEMMA_URL", "STEMMA_NAMESPACE"}

// settings are named in full: given a prefix, envconfig would also read ADDR or NEO4J_URI without it.
type settings struct {
	Addr         string `envconfig:"STEMMA_ADDR" default:"127.0.0.1:8080" desc:"Where to listen"`
	DataDir      string `envconfig:"STEMMA_DATA_DIR" desc:"The embedded stores; in the user's data folder if unset"`
	APIKeys      string `envconfig:"STEMMA_API_KEYS" desc:"KEY:ROLE[@NAME]:NAMESPACE_GLOB,...; loopback only if unset"`
	MCPNamespace string `envconfig:"STEMMA_MCP_NAMESPACE" default:"default" desc:"For MCP clients whose URL and key name none"`
	TimeZone     string `envconfig:"STEMMA_TIME_ZONE" default:"UTC" desc:"An IANA name, for dates in searches that name no zone"`

	Neo4jURI      string `envconfig:"STEMMA_NEO4J_URI" desc:"Such as bolt://127.0.0.1:7687; embedded if unset"`
	Neo4jUser     string `envconfig:"STEMMA_NEO4J_USER" desc:"neo4j if unset"`
	Neo4jPassword string `envconfig:"STEMMA_NEO4J_PASSWORD" desc:"Unset for a server without authentication"`
	Neo4jDatabase string `envconfig:"STEMMA_NEO4J_DATABASE" desc:"The user's home database if unset"`

	QdrantAddr       string `envconfig:"STEMMA_QDRANT_ADDR" desc:"The gRPC host:port, such as 127.0.0.1:6334; embedded if unset"`
	QdrantAPIKey     string `envconfig:"STEMMA_QDRANT_API_KEY" desc:"Unset for a server without a key"`
	QdrantTLS        bool   `envconfig:"STEMMA_QDRANT_TLS" desc:"Connect with TLS"`
	QdrantCollection string `envconfig:"STEMMA_QDRANT_COLLECTION" desc:"stemma if unset"`

	Embedder       string `envconfig:"STEMMA_EMBEDDER" default:"local" desc:"local, openai or none"`
	EmbedderModel  string `envconfig:"STEMMA_EMBEDDER_MODEL" desc:"A model's name, or for local a folder"`
	EmbedderURL    string `envconfig:"STEMMA_EMBEDDER_URL" desc:"For openai: the base URL, such as http://127.0.0.1:11434/v1"`
	EmbedderAPIKey string `envconfig:"STEMMA_EMBEDDER_API_KEY" desc:"For openai"`

	Reranker        string `envconfig:"STEMMA_RERANKER" default:"local" desc:"For searches with rerank: local, endpoint or none"`
	RerankerModel   string `envconfig:"STEMMA_RERANKER_MODEL" desc:"A model's name, or for local a folder"`
	RerankerURL     string `envconfig:"STEMMA_RERANKER_URL" desc:"For endpoint: the base URL, such as http://127.0.0.1:8012/v1"`
	RerankerAPIKey  string `envconfig:"STEMMA_RERANKER_API_KEY" desc:"For endpoint"`
	EmbedderFloat32 bool   `envconfig:"STEMMA_EMBEDDER_FLOAT32" desc:"For local: compute without int8, which is slower"`

	LLMURL       string   `envconfig:"STEMMA_LLM_URL" desc:"For finding facts: an OpenAI-compatible base URL; rules find them if unset"`
	LLMModel     string   `envconfig:"STEMMA_LLM_MODEL" desc:"The model's name there"`
	LLMAPIKey    string   `envconfig:"STEMMA_LLM_API_KEY" desc:"Unset for a server without a key"`
	LLMTimeout   duration `envconfig:"STEMMA_LLM_TIMEOUT" default:"2m" desc:"How long one call may take"`
	LLMMaxTokens int      `envconfig:"STEMMA_LLM_MAX_TOKENS" desc:"A cap on each reply; none if unset"`
	LLMWorkers   int      `envconfig:"STEMMA_LLM_WORKERS" default:"4" desc:"How many calls a replica makes at once"`

	HalfLife              duration `envconfig:"STEMMA_HALF_LIFE" default:"30d" desc:"How long confidence takes to halve"`
	MinConfidence         float64  `envconfig:"STEMMA_MIN_CONFIDENCE" default:"0.20" desc:"The pruning threshold"`
	CorroborationBoost    float64  `envconfig:"STEMMA_CORROBORATION_BOOST" default:"0.05" desc:"Added for each further source"`
	MaxCorroborationBoost float64  `envconfig:"STEMMA_MAX_CORROBORATION_BOOST" default:"0.20" desc:"The most that further sources add"`
	RecencyWeight         float64  `envconfig:"STEMMA_RECENCY_WEIGHT" default:"0.3" desc:"A fresh access adds a tenth of this"`
	DefaultSourceType     string   `envconfig:"STEMMA_DEFAULT_SOURCE_TYPE" default:"user_input" desc:"For statements that name none"`
	PruneInterval         duration `envconfig:"STEMMA_PRUNE_INTERVAL" default:"off" desc:"How often to prune every namespace"`
	JournalFile           string   `envconfig:"STEMMA_JOURNAL_FILE" desc:"Where forgetting is written down, so that no restore or import undoes it; off if unset"`
	RecallRetention       duration `envconfig:"STEMMA_RECALL_RETENTION" default:"30d" desc:"How long the record of a search lasts"`
	RulesFile             string   `envconfig:"STEMMA_RULES_FILE" desc:"More rules and words for extraction and inference"`
	FactsFile             string   `envconfig:"STEMMA_FACTS_FILE" desc:"More predicates and patterns for the facts of conversations"`

	LogLevel  slog.Level `envconfig:"STEMMA_LOG_LEVEL" default:"info" desc:"debug, info, warn or error"`
	LogFormat string     `envconfig:"STEMMA_LOG_FORMAT" default:"text" desc:"text or json"`
}

// duration is Go's spelling, with days before it: 30d, 1d12h or 90m. "off" is zero.
type duration time.Duration

func (d *duration) Decode(value string) error {
	if value == "off" {
		*d = 0
		return nil
	}
	hours := 0.0
	days, rest, hasDays := strings.Cut(value, "d")
	if n, err := strconv.ParseFloat(days, 64); hasDays && err == nil {
		hours, value = 24*n, rest
	}
	whole, err := time.ParseDuration(strconv.FormatFloat(hours, 'f', -1, 64) + "h")
	part, partErr := time.ParseDuration(cmp.Or(value, "0"))
	if err != nil || partErr != nil || whole < 0 || part < 0 || whole+part < 0 {
		return errors.New("write it like 30d, 12h or 90m")
	}
	*d = duration(whole + part)
	return nil
}

func settingNames() []string {
	var names []string
	for field := range reflect.TypeFor[settings]().Fields() {
		names = append(names, field.Tag.Get("envconfig"))
	}
	return names
}

// readSettings also returns the STEMMA_ variables that mean nothing to the service.
func readSettings() (s settings, unknown []string, err error) {
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		switch {
		case !strings.HasPrefix(name, prefix) || slices.Contains(clientSettings, name):
		case !slices.Contains(settingNames(), name):
			unknown = append(unknown, name)
		case value == "":
			os.Unsetenv(name) // Compose and .env files pass empty values for unset ones.
		}
	}
	err = envconfig.Process("", &s)
	if e, ok := errors.AsType[*envconfig.ParseError](err); ok {
		return s, nil, fmt.Errorf("%s: can't read %q: %w", e.KeyName, e.Value, e.Err)
	}
	return s, unknown, cmp.Or(err, s.check())
}

func (s *settings) check() error {
	if s.Neo4jURI == "" && s.Neo4jUser+s.Neo4jPassword+s.Neo4jDatabase != "" {
		return errors.New("STEMMA_NEO4J_URI is not set, but another STEMMA_NEO4J_ variable is; set the URI, or unset them all")
	}
	if s.Neo4jUser != "" && s.Neo4jPassword == "" {
		return errors.New("STEMMA_NEO4J_USER is set, but STEMMA_NEO4J_PASSWORD is not; set both, or neither for a server without authentication")
	}
	if s.QdrantAddr == "" && (s.QdrantAPIKey+s.QdrantCollection != "" || s.QdrantTLS) {
		return errors.New("STEMMA_QDRANT_ADDR is not set, but another STEMMA_QDRANT_ variable is; set the address, or unset them all")
	}
	if s.Embedder == "local" && s.EmbedderURL+s.EmbedderAPIKey != "" {
		return errors.New("STEMMA_EMBEDDER_URL and STEMMA_EMBEDDER_API_KEY are for STEMMA_EMBEDDER=openai; set that, or unset them")
	}
	if s.Embedder == "openai" && s.EmbedderURL+s.EmbedderAPIKey == "" {
		return errors.New("STEMMA_EMBEDDER is openai; set STEMMA_EMBEDDER_API_KEY for OpenAI, or STEMMA_EMBEDDER_URL for another endpoint")
	}
	if (s.LLMURL == "") != (s.LLMModel == "") || s.LLMURL == "" && s.LLMAPIKey != "" {
		return errors.New("a language model needs both STEMMA_LLM_URL and STEMMA_LLM_MODEL; set both, or unset them and STEMMA_LLM_API_KEY")
	}
	if s.LLMWorkers < 1 || s.LLMMaxTokens < 0 {
		return errors.New("STEMMA_LLM_WORKERS must be at least 1, and STEMMA_LLM_MAX_TOKENS can't be negative")
	}
	if time.Duration(s.RecallRetention) < time.Second {
		return errors.New("STEMMA_RECALL_RETENTION: must be at least a second")
	}
	if time.Duration(s.HalfLife) < time.Second {
		return errors.New("STEMMA_HALF_LIFE: must be at least a second")
	}
	_, zoneErr := s.zone()
	return cmp.Or(
		zoneErr,
		text.CheckID("STEMMA_MCP_NAMESPACE", s.MCPNamespace),
		oneOf("STEMMA_EMBEDDER", s.Embedder, "local", "openai", "none"),
		oneOf("STEMMA_LOG_FORMAT", s.LogFormat, "text", "json"),
		memory.CheckSourceType("STEMMA_DEFAULT_SOURCE_TYPE", s.DefaultSourceType),
		text.CheckShare("STEMMA_MIN_CONFIDENCE", &s.MinConfidence),
		text.CheckShare("STEMMA_CORROBORATION_BOOST", &s.CorroborationBoost),
		text.CheckShare("STEMMA_MAX_CORROBORATION_BOOST", &s.MaxCorroborationBoost),
		text.CheckShare("STEMMA_RECENCY_WEIGHT", &s.RecencyWeight),
	)
}

func oneOf(name, value string, allowed ...string) error {
	if !slices.Contains(allowed, value) {
		return fmt.Errorf("%s: is %q; set one of %s", name, value, strings.Join(allowed, ", "))
	}
	return nil
}

func (s *settings) policy() memory.Policy {
	return memory.Policy{
		HalfLife: time.Duration(s.HalfLife), PruneBelow: s.MinConfidence, CorroborationBoost: s.CorroborationBoost,
		MaxCorroborationBoost: s.MaxCorroborationBoost, RecencyWeight: s.RecencyWeight,
	}
}

func (s *settings) zone() (*time.Location, error) {
	return text.ParseZone("STEMMA_TIME_ZONE", s.TimeZone)
}

func (s *settings) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: s.LogLevel}
	if s.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}

func (s *settings) rules() (*rules.Rules, error) {
	return loadExtended("STEMMA_RULES_FILE", s.RulesFile, rules.Default, rules.Load)
}

func (s *settings) facts() (*facts.Rules, error) {
	return loadExtended("STEMMA_FACTS_FILE", s.FactsFile, facts.Default, facts.Load)
}

// loadExtended returns built-in rules, extended by the file that a setting names if it is set.
func loadExtended[T any](setting, path string, builtIn func() *T, load func([]byte) (*T, error)) (*T, error) {
	if path == "" {
		return builtIn(), nil
	}
	extension, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", setting, err)
	}
	loaded, err := load(extension)
	if err != nil {
		return nil, fmt.Errorf("%s: %s: %w", setting, path, err)
	}
	return loaded, nil
}
