package service

import (
	"cmp"
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
)

// Receipts lists them, oldest first.
func (i *Inspect) Receipts(ctx context.Context, namespace string, paging api.Paging) (page api.Page[api.Receipt], err error) {
	p, after, err := newNumberPager("receipts", paging)
	if err != nil {
		return page, err
	}
	r, err := i.ledger.read(ctx, namespace)
	if err != nil {
		return page, err
	}
	receipts, err := r.Receipts(ctx, after, p.fetch())
	return pageOf(p, receipts, func(r graphrepo.Receipt) string { return numberKey(r.Seq) }, presentReceipt), err
}

// Receipt reads one receipt.
func (i *Inspect) Receipt(ctx context.Context, namespace, id string) (api.Receipt, error) {
	r, err := i.ledger.read(ctx, namespace)
	if err = cmp.Or(err, text.CheckID("id", id)); err != nil {
		return api.Receipt{}, err
	}
	receipt, err := r.Receipt(ctx, id)
	if receipt == nil {
		return api.Receipt{}, cmp.Or(err, problem.New(problem.NotFound, "id: this namespace has no receipt %q; that of a dry run is not kept", id))
	}
	return presentReceipt(*receipt), nil
}

func presentReceipt(r graphrepo.Receipt) api.Receipt {
	return api.Receipt{
		ID: r.ID, At: r.At, VectorsPurged: r.Purged,
		Counts: api.Counts{Deleted: r.Deleted, Weakened: r.Weakened, Entities: r.Entities, Relations: r.Relations},
	}
}
