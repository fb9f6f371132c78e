package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
)

func init() { commands = append(commands, (*app).journalCommand) }

func (a *app) journalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "journal", Short: "Print the journal of what was forgotten, in every namespace, as JSON Lines", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			lines, err := a.client().Journal(cmd.Context())
			if err != nil {
				return err
			}
			defer lines.Close()
			write := io.Copy
			if isTerminal(a.out) {
				write = showJSONLines
			}
			if _, err := write(a.out, lines); err != nil {
				return fmt.Errorf("the journal broke off: %w", err)
			}
			return nil
		},
	}
	cmd.AddCommand(a.journalApplyCommand())
	return cmd
}

func (a *app) journalApplyCommand() *cobra.Command {
	return &cobra.Command{
		Use: "apply FILE|-", Short: "Forget what the lines of a journal name",
		Long: "Forget what the lines of a journal name, without a preview. Lines that the service has applied are passed over.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			lines := a.in
			if args[0] != "-" {
				if isFolder(args[0]) {
					return fail(exitUsage, "%s is a folder; name the journal's file", args[0])
				}
				file, err := os.Open(args[0])
				if err != nil {
					return fail(exitUsage, "%w", err)
				}
				defer file.Close()
				lines = file
			}
			done, err := a.client().ApplyJournal(cmd.Context(), lines)
			if err != nil {
				return err
			}
			return a.say(done, "Applied %s; the service had %d already.", counted(done.Applied, "line", "lines"), done.Known)
		},
	}
}
