package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
)

func init() { commands = append(commands, (*app).receiptsCommand) }

// forgotten is what went or would go, in one namespace or across several.
type forgotten struct {
	api.ForgottenAcross
	across bool
}

// inNamespace takes the results of a client's call that forgets in the command's namespace.
func (a *app) inNamespace(f api.Forgotten, err error) (forgotten, error) {
	receipts := []api.ForgottenIn{{Namespace: a.namespaceName, Forgotten: f}}
	return forgotten{ForgottenAcross: api.ForgottenAcross{Receipts: receipts, Plan: f.Plan}}, err
}

// reply is the service's answer, which --json prints.
func (f forgotten) reply() any {
	if f.across {
		return f.ForgottenAcross
	}
	return f.Receipts[0].Forgotten
}

func (f forgotten) total() (sum api.Counts) {
	for _, r := range f.Receipts {
		sum.Deleted += r.Counts.Deleted
		sum.Weakened += r.Counts.Weakened
		sum.Entities += r.Counts.Entities
		sum.Relations += r.Counts.Relations
	}
	return sum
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

func (a *app) writeReceipts(gone forgotten) error {
	if len(gone.Receipts) == 0 {
		_, err := fmt.Fprintln(a.out, "Nothing to forget.")
		return err
	}
	var lines []string
	for _, r := range gone.Receipts {
		line := "Forgot " + losses(r.Counts)
		if gone.across {
			line += " in " + r.Namespace
		}
		line += ". Receipt " + r.ID + "."
		if !r.VectorsPurged {
			line += " The vector store has yet to confirm."
		}
		lines = append(lines, line)
	}
	// The receipts of one run differ in none of these.
	first := gone.Receipts[0]
	line := fmt.Sprintf("Recorded as %s by %s.", first.Operation, first.Actor)
	if first.Reason != "" {
		line += " Reason: " + first.Reason
	}
	for _, line := range append(lines, line) {
		if _, err := fmt.Fprintln(a.out, safe(line)); err != nil {
			return err
		}
	}
	return nil
}

var receiptLayout = layout[api.Receipt]{
	header: []string{"ID", "AT", "OPERATION", "ACTOR", "DELETED", "REASON"},
	row: func(r api.Receipt) []string {
		return []string{r.ID, toMinute(r.At), cmp.Or(r.Operation, "-"), cmp.Or(r.Actor, "-"), strconv.Itoa(r.Counts.Deleted), r.Reason}
	},
	none: "No receipts.",
}

func (a *app) receiptsCommand() *cobra.Command {
	var limit uint
	cmd := &cobra.Command{
		Use: "receipts [ID]", Short: "List the receipts of what was forgotten, or show one", Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return receiptLayout.list(a, a.namespace().Receipts(cmd.Context()), limit)
			}
			r, err := a.namespace().Receipt(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			return a.present(r, func() error {
				return writeTable(a.out, "", [][]string{
					{"id", r.ID}, {"at", toMinute(r.At)}, {"operation", cmp.Or(r.Operation, "-")}, {"actor", cmp.Or(r.Actor, "-")},
					{"reason", cmp.Or(r.Reason, "-")}, {"forgot", losses(r.Counts)}, {"vectors purged", strconv.FormatBool(r.VectorsPurged)},
				})
			})
		},
	}
	limitFlag(cmd, &limit)
	return cmd
}
