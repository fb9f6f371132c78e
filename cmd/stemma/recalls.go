package main

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
)

func init() { commands = append(commands, (*app).recallsCommand) }

var recallLayout = layout[api.Recall]{
	header: []string{"ID", "AT", "HITS", "REFERENCE"},
	row: func(r api.Recall) []string {
		return []string{r.ID, toMinute(r.At), strconv.Itoa(len(r.Hits)), r.Reference}
	},
	none: "No recalls.",
}

func (a *app) recallsCommand() *cobra.Command {
	var f api.RecallFilter
	var limit uint
	cmd := &cobra.Command{
		Use: "recalls [ID]", Short: "List the recorded searches and contexts, newest first, or show what one returned",
		Example: "  stemma recalls --reference answer-17\n  stemma recalls --memory seat", Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return recallLayout.list(a, a.namespace().Recalls(cmd.Context(), f), limit)
			case f != api.RecallFilter{}:
				return fail(exitUsage, "--reference and --memory narrow the list; leave them out, or the id")
			}
			return a.showRecall(cmd.Context(), args[0])
		},
	}
	cmd.Flags().StringVar(&f.Reference, "reference", "", "only those with this reference")
	cmd.Flags().StringVar(&f.MemoryID, "memory", "", "only those that returned this memory")
	limitFlag(cmd, &limit)
	return cmd
}

func (a *app) showRecall(ctx context.Context, id string) error {
	r, err := a.namespace().Recall(ctx, id)
	if err != nil {
		return err
	}
	return a.present(r, func() error {
		hits := [][]string{{"SCORE", "VERSION", "MEMORY"}}
		for _, h := range r.Hits {
			if h.Forgotten || h.Score == nil {
				hits = append(hits, []string{"-", "-", cmp.Or(h.MemoryID, "(forgotten)")})
			} else {
				hits = append(hits, []string{twoPlaces(*h.Score), "v" + strconv.Itoa(h.Version), h.MemoryID})
			}
		}
		return cmp.Or(
			writeTable(a.out, "", [][]string{{"id", r.ID}, {"at", toMinute(r.At)}, {"reference", cmp.Or(r.Reference, "-")}}),
			a.section("Returned", hits),
		)
	})
}

// printRecallID keeps off standard output, which may go into a prompt.
func (a *app) printRecallID(id string) {
	if id != "" {
		fmt.Fprintf(a.errOut, "Recorded as recall %s.\n", safe(id))
	}
}
