package browse

import (
	"cmp"
	"context"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// Namespaces lists those that hold anything and that the caller may see.
func (b *Memories) Namespaces(ctx context.Context, visible func(namespace string) bool, paging api.Paging) (page api.Page[api.Namespace], err error) {
	p, err := view.NewPager("namespaces", paging)
	if err = cmp.Or(err, b.store.Admit(ctx)); err != nil {
		return page, err
	}
	var names []string
	for after, limit := p.After, p.Fetch(); len(names) < p.Fetch(); limit = text.MaxItems {
		batch, err := b.store.Namespaces(ctx, after, limit)
		if err != nil {
			return page, err
		}
		if len(batch) == 0 {
			break
		}
		after = batch[len(batch)-1]
		names = append(names, slices.DeleteFunc(batch, func(name string) bool { return !visible(name) })...)
	}
	return view.PageOf(p, names, lists.Itself, func(name string) api.Namespace { return api.Namespace{ID: name} }), err
}
