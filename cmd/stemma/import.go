package main

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/cmd/stemma/internal/importer"
)

func init() { commands = append(commands, (*app).importCommand) }

// importReport is what a file holds, and what became of it.
type importReport struct {
	importer.Summary
	importer.Result
	DryRun bool `json:"dry_run"`
	// Revoke is the command that takes the import back.
	Revoke string `json:"revoke,omitempty"`
}

func (a *app) importCommand() *cobra.Command {
	var options importer.Options
	var dryRun bool
	var zone string
	cmd := &cobra.Command{
		Use:   "import FILE...|-",
		Short: "Import chats, an export, a spreadsheet or another tool's memories",
		Long: "Import a Stemma export, JSON Lines of memories, the MCP memory server's memory.jsonl, Mem0's get_all,\n" +
			"the Memory Graph skill's graph.db, or a CSV or TSV file with a text column.\n\n" +
			"Or import conversations: an export of ChatGPT or Claude, as its zip, its folder or its files, or lines of\n" +
			"OpenAI messages. Each conversation is a source of its own.\n\n" +
			"The whole file is checked before anything is sent. An import that was interrupted can be run again,\n" +
			"and revoking its source takes it back.",
		Example: "  stemma import chatgpt-export.zip --user Emma\n  stemma import memory.jsonl --dry-run\n" +
			"  stemma import handbook.csv --source handbook-2026 --source-type bootstrapped",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if options.TimeZone, err = timeZone(zone); err != nil {
				return err
			}
			return a.importFiles(cmd.Context(), args, options, dryRun)
		},
	}
	var formats []string
	for _, format := range importer.Formats {
		formats = append(formats, string(format))
	}
	flags := cmd.Flags()
	flags.BoolVar(&dryRun, "dry-run", false, "check the file and say what it holds, without a service")
	flags.BoolVar(&options.Overwrite, "overwrite", false, "edit memories that other sources have stored under the file's ids")
	flags.BoolVar(&options.Resurrect, "resurrect", false, "also bring back what the journal withholds of an export; needs an admin key")
	flags.StringVar(&options.Source, "source", "", "the source by which the import can be revoked (default import:FILENAME)")
	flags.StringVar(&options.Encoding, "encoding", "", "the file's encoding if it is not recognised, such as big5 or shift_jis")
	flags.StringVar(&zone, "time-zone", "", "for dates and times without an offset, such as Asia/Shanghai (default STEMMA_TIME_ZONE, else UTC)")
	flags.StringVar(&options.TextColumn, "text-column", "", "the column of a table, or the field of JSON records, that holds the text (default text)")
	transcriptFlags(cmd, &options.User, &options.Extract, &options.Metadata)
	choiceFlag(cmd, "format", "the kind of file if it is not recognised", formats, func(s string) { options.Format = importer.Format(s) })
	choiceFlag(cmd, "source-type", "for memories that have none", sourceTypeNames, func(s string) { options.SourceType = s })
	choiceFlag(cmd, "date-order", "how to read 01/02/2024", []string{"dmy", "mdy", "ymd"}, func(s string) { options.DateOrder = importer.DateOrder(s) })
	return cmd
}

func (a *app) importFiles(ctx context.Context, paths []string, options importer.Options, dryRun bool) error {
	label := paths[0]
	prepare := func() (*importer.Plan, error) { return importer.PrepareChats(ctx, paths, options) }
	switch {
	case len(paths) > 1:
		label = counted(len(paths), "file", "files")
	case label == "-":
		label = "standard input"
		prepare = func() (*importer.Plan, error) { return importer.Prepare(ctx, a.in, "", options) }
	case !isFolder(label):
		file, err := os.Open(label)
		if err != nil {
			return fail(exitUsage, "%w", err)
		}
		defer file.Close()
		prepare = func() (*importer.Plan, error) { return importer.Prepare(ctx, file, paths[0], options) }
	}
	checked := a.announceIfSlow("Checking " + safe(label) + "...")
	plan, err := prepare()
	if checked(); err != nil {
		return fail(exitUsage, "nothing was imported from %s: %w", label, err)
	}
	defer plan.Close()
	if options.Resurrect && plan.Format != importer.Export {
		return fail(exitUsage, "--resurrect: is for a Stemma export, and %s is %s; leave it out", label, plan.Format)
	}

	report := importReport{Summary: plan.Summary, DryRun: dryRun, Revoke: a.revokeImportCommand(plan.Source)}
	a.printWarnings(plan.Warnings)
	if plan.Faded > 0 {
		fmt.Fprintf(a.errOut, "note: %s will have lost most confidence to age, and `stemma prune` would forget them.\n"+
			"To keep them, import with --source-type bootstrapped; if they are in already, first revoke and restore the source.\n", memoryCount(plan.Faded))
	}
	if !dryRun {
		progress := a.newImportProgress(plan.Total())
		report.Result, err = plan.Send(ctx, a.namespace(), progress.show)
		if progress.close(); err != nil {
			if progress.done > 0 {
				fmt.Fprintf(a.errOut, "Stopped after %d of %d. Run the same command again to go on; nothing will be doubled.\n", progress.done, plan.Total())
				fmt.Fprint(a.errOut, report.undoHint())
			}
			return fmt.Errorf("%s: %w", label, err)
		}
	}
	err = a.present(report, func() error {
		_, err := fmt.Fprint(a.out, report.describe(safe(label)))
		return err
	})
	if err == nil && report.Lost > 0 && report.Conversations > 0 {
		return fail(exitLost, "the service refused %s of %s; the rest is in", counted(report.Lost, "message", "messages"), label)
	}
	if err == nil && report.Lost > 0 {
		return fail(exitLost, "%s of %s could not be restored; the rest is in", counted(report.Lost, "record", "records"), label)
	}
	return err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (a *app) printWarnings(warnings []importer.Warning) {
	for _, warning := range warnings {
		fmt.Fprintf(a.errOut, "warning: %s\n", safe(warning.String()))
	}
}

func (r importReport) describe(label string) string {
	if r.Format.IsChat() {
		return r.describeChats(label)
	}
	contents, unit := counted(r.Records, "record", "records"), "Records"
	if r.Format != importer.Export {
		contents, unit = commas([]string{memoryCount(r.Memories), counted(r.Entities, "entity", "entities"), counted(r.Relations, "relation", "relations")}), "Memories"
	}
	if r.DryRun {
		source := "with the sources that it has"
		if r.Source != "" {
			source = "as the source " + safe(r.Source)
		}
		return fmt.Sprintf("Would import %s from %s (%s), %s. Nothing was sent.\n", contents, label, r.Format, source)
	}
	description := fmt.Sprintf("Imported %s (%s): %s.\n", label, r.Format, contents)
	return description + describeSkips(unit, r.ImportReport) + r.undoHint()
}

func (r importReport) undoHint() string {
	if r.Revoke == "" {
		return ""
	}
	return "To take it back: " + safe(r.Revoke) + "\n"
}

func (a *app) revokeImportCommand(source string) string {
	if source == "" {
		return ""
	}
	words := []string{"stemma", "revoke", "--namespace", a.namespaceName}
	if a.url != "" {
		words = append(words, "--url", a.url)
	}
	if strings.HasPrefix(source, "-") {
		words = append(words, "--")
	}
	words = append(words, source)
	for i, word := range words {
		if !plainShellWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

var plainShellWord = regexp.MustCompile(`^[\pL\pN_./:@+-]+$`)
