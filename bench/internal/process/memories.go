package process

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/stemma-memory/stemma/api"
)

// Within returns the URL of a path in a namespace.
func (s *Service) Within(namespace, path string) string {
	return s.URL + "/v1/namespaces/" + url.PathEscape(namespace) + "/" + path
}

// Store writes one batch, and fails unless the next search sees all of it.
func (s *Service) Store(ctx context.Context, namespace string, statements []api.Statement) ([]api.Memory, error) {
	result, err := Post[api.BatchResult](ctx, s.Within(namespace, "memories/batch"), api.Batch{Memories: statements})
	if err == nil && slices.ContainsFunc(result.Items, func(m api.Memory) bool { return !m.Indexed }) {
		err = errors.New("a write was answered before it was indexed, so searches would not cover every memory")
	}
	return result.Items, err
}

// Search returns the ids of the hits. It fails on an answer that took less work than it should have.
func (s *Service) Search(ctx context.Context, namespace string, request api.Search) ([]string, error) {
	result, err := Post[api.SearchResult](ctx, s.Within(namespace, "search"), request)
	if err == nil && (len(result.Hits) == 0 || len(result.Degraded) > 0) {
		err = fmt.Errorf("a search had %d hits, and did without %v", len(result.Hits), result.Degraded)
	}
	ids := make([]string, len(result.Hits))
	for i, hit := range result.Hits {
		ids[i] = hit.Memory.ID
	}
	return ids, err
}

// Forget deletes a memory.
func (s *Service) Forget(ctx context.Context, namespace, id string) error {
	_, err := call(ctx, http.MethodDelete, s.Within(namespace, "memories/"+url.PathEscape(id)), nil)
	return err
}
