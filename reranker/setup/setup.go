// Package setup makes the reranker that the STEMMA_RERANKER settings ask for.
package setup

import (
	"errors"
	"fmt"
	"log/slog"

	"github.com/stemma-memory/stemma/reranker"
	"github.com/stemma-memory/stemma/reranker/endpoint"
	"github.com/stemma-memory/stemma/reranker/local"
)

// Settings are the values of STEMMA_RERANKER, and of its _MODEL, _URL and _API_KEY.
type Settings struct{ Kind, Model, URL, APIKey string }

// New returns nil for none. It does no I/O.
func (s Settings) New(log *slog.Logger) (reranker.Reranker, error) {
	switch s.Kind {
	case "", "local":
		if s.URL+s.APIKey != "" {
			return nil, errors.New("STEMMA_RERANKER_URL and STEMMA_RERANKER_API_KEY are for STEMMA_RERANKER=endpoint; set that, or unset them")
		}
		return local.New(local.Options{Model: s.Model, Logger: log}), nil
	case "endpoint":
		options := endpoint.Options{URL: s.URL, Model: s.Model, APIKey: s.APIKey}
		if err := options.Check(); err != nil {
			return nil, err
		}
		return endpoint.New(options), nil
	case "none":
		return nil, nil
	}
	return nil, fmt.Errorf("STEMMA_RERANKER: is %q; set one of local, endpoint, none", s.Kind)
}
