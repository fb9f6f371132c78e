package forget

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// SelectAcross is Select in each namespace that is wanted, in order. One with no match gets no receipt.
// With an expected plan, it checks every namespace before it changes the first.
func (f *Forgetter) SelectAcross(ctx context.Context, wanted func(namespace string) bool, request api.Forgetting) (reply api.ForgottenAcross, err error) {
	f = f.On(request.Terms)
	o, orderErr := f.selectionOrder(request)
	f.expected, err = f.checkTerms()
	if err := cmp.Or(orderErr, err, f.store.Admit(ctx)); err != nil {
		return reply, err
	}
	o.onlyIfAny = true
	if !o.dryRun && (f.expected != nil || request.Select.Entity != nil) { // An ambiguous entity is a refusal too.
		trial := o
		trial.dryRun = true
		if _, err := f.carryOutAcross(ctx, wanted, trial); err != nil {
			return reply, err
		}
	}
	reply.Receipts, err = f.carryOutAcross(ctx, wanted, o)
	if o.dryRun {
		reply.Plan = cmp.Or(strings.Join(lists.Map(reply.Receipts, func(r api.ForgottenIn) string { return r.Plan }), planSeparator), memory.Digest())
	} else if err != nil {
		err = cutShort(err, reply.Receipts)
	}
	return reply, err
}

func (f *Forgetter) carryOutAcross(ctx context.Context, wanted func(namespace string) bool, o order) ([]api.ForgottenIn, error) {
	receipts, room := []api.ForgottenIn{}, view.MaxForgotten
	err := f.store.EachNamespace(ctx, func(namespace string) error {
		if !wanted(namespace) {
			return nil
		}
		forgotten, err := f.carryOut(ctx, namespace, o)
		if forgotten.ID != "" {
			for _, ids := range []*[]string{&forgotten.Deleted, &forgotten.Weakened} {
				forgotten.Truncated = forgotten.Truncated || len(*ids) > room
				*ids = slices.Clone(lists.First(*ids, room))
				room -= len(*ids)
			}
			receipts = append(receipts, api.ForgottenIn{Namespace: namespace, Forgotten: forgotten})
		}
		if err != nil && problem.CodeOf(err) != problem.NotFound { // A namespace may lack the entity.
			return problem.Within(fmt.Sprintf("namespace %q: ", namespace), err)
		}
		return ctx.Err()
	})
	return receipts, err
}

// cutShort says how far a run has come.
func cutShort(err error, done []api.ForgottenIn) error {
	stopped, ok := errors.AsType[*problem.Error](err)
	if !ok {
		stopped = &problem.Error{Code: problem.Unavailable, Detail: "the run was cut short", Cause: err}
	}
	progress := "No namespace has been finished"
	if len(done) > 0 {
		progress = fmt.Sprintf("It has forgotten in %d namespaces, up to and including %q, and those have their receipts", len(done), done[len(done)-1].Namespace)
	}
	if stopped.Code != problem.PlanChanged { // That names its own remedy.
		progress += "; send the request again for the rest"
	}
	return &problem.Error{Code: stopped.Code, Cause: stopped.Cause, Detail: stopped.Detail + ". " + progress}
}
