package httpapi

import (
	"context"

	"github.com/stemma-memory/stemma/api"
)

type recallList struct {
	Scope
	api.Paging
	api.RecallFilter
}

func (s *server) recallRoutes() {
	serve(s, route{id: "list-recalls", pattern: "GET recalls", summary: "List the records of searches, newest first"},
		func(ctx context.Context, in *recallList) (api.Page[api.Recall], error) {
			return s.Recalls.Recalls(ctx, in.Namespace, in.RecallFilter, in.Paging)
		})
	serve(s, route{id: "get-recall", pattern: "GET recalls/{id}", summary: "Read the record of a search"},
		func(ctx context.Context, in *Item) (api.Recall, error) {
			return s.Recalls.Recall(ctx, in.Namespace, in.ID)
		})
}
