package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
)

// longestPreview is how many namespaces a preview shows, and in each how many memories of each kind.
const longestPreview = 20

func (a *app) printDryRun(ctx context.Context, planned forgotten, consequence string) error {
	return a.present(planned.reply(), func() error {
		if err := a.preview(ctx, a.out, planned, consequence); err != nil {
			return err
		}
		if planned.total() != (api.Counts{}) {
			fmt.Fprintf(a.errOut, "To forget just this, replace --dry-run with: --yes --expect %s\n", safe(planned.Plan))
		}
		return nil
	})
}

func (a *app) preview(ctx context.Context, w io.Writer, planned forgotten, consequence string) error {
	for _, receipt := range lists.First(planned.Receipts, longestPreview) {
		if err := a.previewNamespace(ctx, w, receipt, consequence); err != nil {
			return err
		}
	}
	if more := len(planned.Receipts) - longestPreview; more > 0 {
		fmt.Fprintf(w, "… %s; --dry-run --json lists all\n", counted(more, "more namespace", "more namespaces"))
	}
	if len(planned.Receipts) == 1 {
		return nil
	}
	_, err := fmt.Fprintf(w, "In all, this would forget %s in %d namespaces.\n", losses(planned.total()), len(planned.Receipts))
	return err
}

func (a *app) previewNamespace(ctx context.Context, w io.Writer, plan api.ForgottenIn, consequence string) error {
	var rows [][]string
	for _, group := range []struct {
		fate  string
		ids   []string
		count int
	}{{"delete", plan.Deleted, plan.Counts.Deleted}, {"weaken", plan.Weakened, plan.Counts.Weakened}} {
		shown := lists.First(group.ids, longestPreview)
		memories, err := readMemories(ctx, a.client().Namespace(plan.Namespace), shown)
		if err != nil {
			return err
		}
		for _, m := range memories {
			rows = append(rows, []string{group.fate, m.ID, m.Text})
		}
		if more := group.count - len(shown); more > 0 {
			rows = append(rows, []string{group.fate, fmt.Sprintf("… %d more; --dry-run --json lists all", more)})
		}
	}
	fmt.Fprintln(w, strings.TrimSpace(fmt.Sprintf("In %s, this would forget %s. %s", safe(plan.Namespace), losses(plan.Counts), consequence)))
	return writeTable(w, "  ", rows)
}
