package browse

import (
	"cmp"
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// Profile lists the facts and notes about an entity: the durable ones first, and each newest first. An unknown entity has none.
func (b *Memories) Profile(ctx context.Context, namespace string, q api.ProfileQuery, paging api.Paging) (api.Page[api.Memory], error) {
	none := api.Page[api.Memory]{Items: []api.Memory{}}
	q.Subject = cmp.Or(q.Subject, memory.DefaultUser)
	p, before, pageErr := view.NewNumberPager("profile", paging)
	viewpoint, viewpointErr := view.ParseViewpoint(q.Viewpoint, b.store.Now(), b.zone)
	filter, filterErr := parseFilter(q.Filter)
	if err := cmp.Or(pageErr, viewpointErr, filterErr, knowledge.CheckReference("subject", q.Subject)); err != nil {
		return none, err
	}
	r, err := b.store.Read(ctx, namespace)
	if err != nil {
		return none, err
	}
	subject, known, err := record.FindSubject(ctx, r, q.Subject)
	if !known {
		return none, err
	}
	about := graphrepo.AboutFilter{Entity: subject.Key(), Owner: filter.Owner(), Outdated: viewpoint.Outdated || viewpoint.AsOf != nil, Before: before, Limit: p.Fetch()}
	found, err := record.ReadProfile(ctx, r, about, func(m *memory.Memory) bool { return viewpoint.Shows(m.Validity()) && filter.Matches(m.Metadata) })
	if err != nil {
		return none, err
	}
	return b.pageOf(ctx, r, p, found, graphrepo.AboutOrder, viewpoint)
}

// parseFilter reads one from a query string.
func parseFilter(encoded string) (memory.Filter, error) {
	if encoded == "" {
		return nil, nil
	}
	return memory.ParseFilter("filter", []byte(encoded))
}
