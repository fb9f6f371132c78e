package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
)

func init() { commands = append(commands, (*app).contextCommand) }

func (a *app) contextCommand() *cobra.Command {
	q := api.ContextQuery{MaxTokens: new(int)}
	var readFlags func()
	cmd := &cobra.Command{
		Use:     "context [QUERY...]",
		Short:   "Print a block of text for a prompt: a profile, and the memories that bear on a query",
		Example: `  stemma context "where should we eat?" --subject Emma --max-tokens 500`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if q.Query, err = a.textOf(args); err != nil {
				return err
			}
			readFlags()
			block, err := a.namespace().Context(cmd.Context(), q)
			if err != nil {
				return err
			}
			return a.present(block, func() error {
				a.printDegraded(block.Degraded)
				a.printRecallID(block.RecallID)
				if block.Text == "" {
					fmt.Fprintln(a.errOut, "Nothing is known, or nothing fits --max-tokens.")
					return nil
				}
				_, err := fmt.Fprintln(a.out, safeLines(strings.TrimSuffix(block.Text, "\n")))
				return err
			})
		},
	}
	optionalFlag(cmd, &q.Subject, "subject", "whose profile it has (default: the one user who speaks in the hits)")
	cmd.Flags().IntVar(q.MaxTokens, "max-tokens", 1000, "the block's budget")
	readFlags = searchFlags(cmd, &q.Search)
	return cmd
}
