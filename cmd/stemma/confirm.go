package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
)

// longestPreview is how many memories of each kind a preview shows.
const longestPreview = 20

// forgetting is an operation that can't be undone, and so is previewed and confirmed.
type forgetting struct {
	// do gets the command's arguments.
	do func(ctx context.Context, args []string, dryRun bool) (api.Forgotten, error)
	// consequence is what happens even if no memory goes.
	consequence string
	// ifNothing follows a receipt that is empty, in case a name was mistyped.
	ifNothing string
}

// attachForgetting makes a command run the operation, with --yes and --dry-run.
func (a *app) attachForgetting(cmd *cobra.Command, f forgetting) *cobra.Command {
	var yes, dryRun bool
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "don't ask")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show what would go, and change nothing")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		if dryRun || !yes {
			plan, err := f.do(ctx, args, true)
			switch {
			case err != nil:
				return err
			case dryRun:
				return a.present(plan, func() error { return a.preview(ctx, a.out, plan, f.consequence) })
			case plan.Counts == api.Counts{} && f.consequence == "":
				return a.say(plan, "Nothing to forget.")
			}
			if err := a.preview(ctx, a.errOut, plan, f.consequence); err != nil {
				return err
			}
			if err := a.confirm(ctx); err != nil {
				return err
			}
		}
		receipt, err := f.do(ctx, args, false)
		if err != nil {
			return err
		}
		if receipt.Counts == (api.Counts{}) && f.ifNothing != "" {
			fmt.Fprintln(a.errOut, "warning:", f.ifNothing)
		}
		purge := ""
		if !receipt.VectorsPurged {
			purge = " The vector store has yet to confirm."
		}
		return a.say(receipt, "Forgot %s. Receipt %s.%s", losses(receipt.Counts), receipt.ID, purge)
	}
	return cmd
}

func losses(c api.Counts) string {
	parts := []string{memoryCount(c.Deleted)}
	if c.Entities+c.Relations > 0 {
		parts = append(parts, counted(c.Entities, "entity", "entities"), counted(c.Relations, "relation", "relations"))
	}
	if c.Weakened > 0 {
		parts = append(parts, "and the source's part in "+strings.Replace(memoryCount(c.Weakened), " ", " other ", 1))
	}
	return commas(parts)
}

func (a *app) preview(ctx context.Context, w io.Writer, plan api.Forgotten, consequence string) error {
	var rows [][]string
	for _, group := range []struct {
		fate  string
		ids   []string
		count int
	}{{"delete", plan.Deleted, plan.Counts.Deleted}, {"weaken", plan.Weakened, plan.Counts.Weakened}} {
		memories, err := readMemories(ctx, a.namespace(), group.ids[:min(len(group.ids), longestPreview)])
		if err != nil {
			return err
		}
		for _, m := range memories {
			rows = append(rows, []string{group.fate, m.ID, m.Text})
		}
		if more := group.count - longestPreview; more > 0 {
			rows = append(rows, []string{group.fate, fmt.Sprintf("… %d more; --dry-run --json lists all", more)})
		}
	}
	fmt.Fprintln(w, strings.TrimSpace(fmt.Sprintf("In %s, this would forget %s. %s", safe(a.namespaceName), losses(plan.Counts), consequence)))
	return writeTable(w, "  ", rows)
}

func (a *app) confirm(ctx context.Context) error {
	if !a.interactive {
		return fail(exitUnconfirmed, "nothing was changed, as there is no terminal to ask on; pass --yes to go ahead")
	}
	fmt.Fprint(a.errOut, "This can't be undone. Go ahead? [y/N] ")
	answers := make(chan string, 1)
	go func() { // A read can't be cancelled.
		line, _ := bufio.NewReader(a.in).ReadString('\n')
		answers <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case answer := <-answers:
		if answer != "y" && answer != "yes" {
			return fail(exitUnconfirmed, "nothing was changed")
		}
		return nil
	}
}
