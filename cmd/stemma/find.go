package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
)

func init() { commands = append(commands, (*app).findCommand) }

var foundLayout = layout[api.Found]{
	header: []string{"NAMESPACE", "ID", "KIND", "STATUS", "SOURCES", "TEXT"},
	row: func(f api.Found) []string {
		return []string{f.Namespace, f.ID, f.Kind, standing(f.Memory), clip(commas(f.Provenance.Sources), 24), f.Text}
	},
	none: "Nothing found.",
}

func (a *app) findCommand() *cobra.Command {
	var s selection
	var limit uint
	cmd := &cobra.Command{
		Use: "find SELECTOR", Short: "List every memory that a selector selects",
		Long: "List every memory for which all the given flags hold, outdated ones too. Unlike a search, it is exact and complete.\n" +
			"--json has each memory whole, with its history.",
		Example: "  stemma find --entity Emma\n" + `  stemma find --mentions "Emma Lind" --mentions emma@example.com --namespaces 'shop-*' --json`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 || !s.selects() {
				return errors.New("select with flags, such as --mentions TEXT or --entity NAME")
			}
			return s.check(cmd)
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if s.namespaces != nil {
				return foundLayout.list(a, a.client().Find(cmd.Context(), *s.namespaces, s.Selector), limit)
			}
			return foundLayout.list(a, a.namespace().Find(cmd.Context(), s.Selector), limit)
		},
	}
	s.addFlags(cmd)
	// An answer to an access request must not be cut short by a default.
	cmd.Flags().UintVar(&limit, "limit", 0, "the most to list; all by default")
	return cmd
}
