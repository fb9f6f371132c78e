package browse

import (
	"cmp"
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// Receipts lists them, oldest first.
func (b *Memories) Receipts(ctx context.Context, namespace string, paging api.Paging) (page api.Page[api.Receipt], err error) {
	p, after, err := view.NewNumberPager("receipts", paging)
	if err != nil {
		return page, err
	}
	r, err := b.store.Read(ctx, namespace)
	if err != nil {
		return page, err
	}
	receipts, err := r.Receipts(ctx, after, p.Fetch())
	return view.PageOf(p, receipts, func(r graphrepo.Receipt) string { return view.NumberKey(r.Seq) }, view.Receipt), err
}

// Receipt reads one receipt.
func (b *Memories) Receipt(ctx context.Context, namespace, id string) (api.Receipt, error) {
	r, err := b.store.Read(ctx, namespace)
	if err = cmp.Or(err, text.CheckID("id", id)); err != nil {
		return api.Receipt{}, err
	}
	receipt, err := r.Receipt(ctx, id)
	if receipt == nil {
		return api.Receipt{}, cmp.Or(err, problem.New(problem.NotFound, "id: this namespace has no receipt %q; that of a dry run is not kept", id))
	}
	return view.Receipt(*receipt), nil
}
