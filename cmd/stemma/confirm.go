package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
)

// forgetting is an operation that can't be undone, and so is previewed and confirmed.
type forgetting struct {
	// do gets the command's arguments.
	do func(ctx context.Context, args []string, dryRun bool, terms api.Terms) (forgotten, error)
	// consequence is what happens even if no memory goes.
	consequence string
	// ifNothing follows a receipt that is empty, in case a name was mistyped.
	ifNothing string
}

// attachForgetting makes a command run the operation, with --yes, --dry-run, --reason and --expect.
func (a *app) attachForgetting(cmd *cobra.Command, f forgetting) *cobra.Command {
	var yes, dryRun bool
	var terms api.Terms
	flags := cmd.Flags()
	flags.BoolVarP(&yes, "yes", "y", false, "don't ask")
	flags.BoolVar(&dryRun, "dry-run", false, "show what would go, and change nothing")
	flags.StringVar(&terms.Reason, "reason", "", "kept as sent in the receipt and the journal, so name a ticket and not a person")
	flags.StringVar(&terms.Expect, "expect", "", "the plan that --dry-run printed; if anything else would go, nothing does")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		if flags.Changed("expect") && terms.Expect == "" {
			return fail(exitUsage, "--expect: must not be empty; give the plan that --dry-run printed")
		}
		if dryRun || !yes {
			planned, err := f.do(ctx, args, true, terms)
			switch {
			case err != nil:
				return explainChangedPlan(err)
			case dryRun:
				return a.printDryRun(ctx, planned, f.consequence)
			case planned.total() == api.Counts{} && f.consequence == "":
				return a.say(planned.reply(), "Nothing to forget.")
			}
			if err := a.preview(ctx, a.errOut, planned, f.consequence); err != nil {
				return err
			}
			if err := a.confirm(ctx); err != nil {
				return err
			}
			terms.Expect = cmp.Or(terms.Expect, planned.Plan)
		}
		gone, err := f.do(ctx, args, false, terms)
		if err != nil {
			return explainChangedPlan(err)
		}
		if gone.total() == (api.Counts{}) && f.ifNothing != "" {
			fmt.Fprintln(a.errOut, "warning:", f.ifNothing)
		}
		return a.present(gone.reply(), func() error { return a.writeReceipts(gone) })
	}
	return cmd
}

const (
	planChanged  = "what would go is no longer what the preview showed"
	previewAgain = "Preview it again, and confirm that."
)

func explainChangedPlan(err error) error {
	if client.Code(err) != "plan_changed" {
		return err
	}
	return fail(exitConflict, "%s, so nothing was forgotten.\n%s", planChanged, previewAgain)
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
