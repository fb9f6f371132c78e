package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
)

func init() { commands = append(commands, (*app).evidenceCommand) }

var assertionLayout = layout[api.Assertion]{
	header: []string{"WHEN", "SOURCE", "MEMORY", "RELATION", "ALIASES"},
	row: func(a api.Assertion) []string {
		return []string{toMinute(a.AssertedAt), cmp.Or(a.SourceID, "-"), cmp.Or(a.MemoryID, "-"), cmp.Or(a.RelationID, "-"), commas(a.Aliases)}
	},
	none: "No assertions.",
}

func (a *app) evidenceCommand() *cobra.Command {
	var (
		relation bool
		limit    uint
	)
	cmd := &cobra.Command{
		Use: "evidence ENTITY", Short: "List who asserts an entity or a relation, newest first", Long: referenceHelp, Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if relation {
				return assertionLayout.list(a, a.namespace().RelationEvidence(cmd.Context(), args[0]), limit)
			}
			id, err := a.entityID(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			return assertionLayout.list(a, a.namespace().EntityEvidence(cmd.Context(), id), limit)
		},
	}
	cmd.Flags().BoolVar(&relation, "relation", false, "take the argument as a relation's id")
	limitFlag(cmd, &limit)
	return cmd
}

// someOf shows a list that may be the latest of more.
func someOf(shown []string, count int) string {
	return cmp.Or(commas(shown), "-") + andMore(shown, count)
}

func andMore(shown []string, count int) string {
	if count <= len(shown) {
		return ""
	}
	return fmt.Sprintf(" and %d more", count-len(shown))
}
