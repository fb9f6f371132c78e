package main

import (
	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
)

func init() { commands = append(commands, (*app).profileCommand) }

func (a *app) profileCommand() *cobra.Command {
	var (
		q      api.ProfileQuery
		filter api.Object
		limit  uint
	)
	cmd := &cobra.Command{
		Use:   "profile [SUBJECT]",
		Short: "List the facts and notes about someone, durable ones first",
		Long:  "The subject is an entity, by default user. " + referenceHelp,
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				q.Subject = args[0]
			}
			q.Filter = string(filter)
			table := memoryLayout
			table.none = "Nothing is known. The subject is the name that --user gave, or else user."
			return table.list(a, a.namespace().Profile(cmd.Context(), q), limit)
		},
	}
	objectFlag(cmd, &filter, "filter", filterUsage)
	viewpointFlags(cmd, &q.Viewpoint)
	limitFlag(cmd, &limit)
	return cmd
}
