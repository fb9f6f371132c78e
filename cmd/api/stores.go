package main

import (
	"cmp"
	"log/slog"
	"time"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/embedder/local"
	"github.com/stemma-memory/stemma/embedder/openai"
	"github.com/stemma-memory/stemma/extractor"
	"github.com/stemma-memory/stemma/extractor/chat"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/graphrepo/neo4j"
	"github.com/stemma-memory/stemma/graphrepo/sqlite"
	"github.com/stemma-memory/stemma/internal/datadir"
	"github.com/stemma-memory/stemma/knowledge/facts"
	"github.com/stemma-memory/stemma/reranker"
	"github.com/stemma-memory/stemma/reranker/setup"
	"github.com/stemma-memory/stemma/vectorrepo"
	"github.com/stemma-memory/stemma/vectorrepo/embedded"
	"github.com/stemma-memory/stemma/vectorrepo/qdrant"
)

// dataDir settles the folder of the embedded stores when the first one needs it.
func (s *settings) dataDir() (_ string, err error) {
	if s.DataDir == "" {
		s.DataDir, err = datadir.Default()
	}
	return s.DataDir, err
}

func (s *settings) openGraph() (graphrepo.Store, error) {
	if s.Neo4jURI == "" {
		dir, err := s.dataDir()
		if err != nil {
			return nil, err
		}
		return sqlite.Open(dir)
	}
	return neo4j.Open(neo4j.Config{
		URI: s.Neo4jURI, User: cmp.Or(s.Neo4jUser, "neo4j"), Password: s.Neo4jPassword, Database: s.Neo4jDatabase,
	})
}

func (s *settings) openIndex() (vectorrepo.Index, error) {
	if s.QdrantAddr == "" {
		dir, err := s.dataDir()
		if err != nil {
			return nil, err
		}
		return embedded.Open(dir)
	}
	return qdrant.Open(qdrant.Config{Addr: s.QdrantAddr, APIKey: s.QdrantAPIKey, TLS: s.QdrantTLS, Collection: cmp.Or(s.QdrantCollection, "stemma")})
}

func (s *settings) newEmbedder(log *slog.Logger) embedder.Embedder {
	switch s.Embedder {
	case "local":
		return local.New(local.Options{Model: s.EmbedderModel, Float32: s.EmbedderFloat32, Logger: log})
	case "openai":
		return openai.New(openai.Options{URL: s.EmbedderURL, Model: s.EmbedderModel, APIKey: s.EmbedderAPIKey})
	}
	return nil
}

func (s *settings) newReranker(log *slog.Logger) (reranker.Reranker, error) {
	return setup.Settings{Kind: s.Reranker, Model: s.RerankerModel, URL: s.RerankerURL, APIKey: s.RerankerAPIKey}.New(log)
}

// newExtractor returns nil if no language model is set.
func (s *settings) newExtractor(vocabulary *facts.Rules) (extractor.Extractor, error) {
	if s.LLMURL == "" {
		return nil, nil
	}
	return chat.New(chat.Options{
		URL: s.LLMURL, Model: s.LLMModel, APIKey: s.LLMAPIKey, Timeout: time.Duration(s.LLMTimeout), MaxTokens: s.LLMMaxTokens, Rules: vocabulary,
	})
}
