package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/text"
)

var sourceTypeNames = []string{"bootstrapped", "user_input", "agent", "tool_output"}

// flagValue hands a flag's text to a function.
type flagValue struct {
	kind string
	set  func(string) error
}

func (f flagValue) Set(s string) error { return f.set(s) }
func (f flagValue) String() string     { return "" }
func (f flagValue) Type() string       { return f.kind }

// optionalFlag leaves a field nil, and so to the service's default, unless the flag is given.
func optionalFlag(cmd *cobra.Command, field **string, name, usage string) {
	cmd.Flags().Var(flagValue{"string", func(s string) error { *field = &s; return nil }}, name, usage)
}

// ifGiven returns a flag's value, or nil if the flag was not given.
func ifGiven[T any](cmd *cobra.Command, name string, value T) *T {
	if !cmd.Flags().Changed(name) {
		return nil
	}
	return &value
}

func objectFlag(cmd *cobra.Command, field *api.Object, name, usage string) {
	cmd.Flags().Var(flagValue{"json", func(s string) error {
		if !json.Valid([]byte(s)) || !strings.HasPrefix(strings.TrimSpace(s), "{") {
			return errors.New(`write a JSON object, such as '{"user_id": "ada"}'`)
		}
		*field = api.Object(s)
		return nil
	}}, name, usage)
}

// choiceFlag adds a flag that takes, and completes to, one of a few words.
func choiceFlag(cmd *cobra.Command, name, usage string, choices []string, set func(string)) {
	cmd.Flags().Var(flagValue{"string", func(s string) error {
		if !slices.Contains(choices, s) {
			return fmt.Errorf("choose one of %s", commas(choices))
		}
		set(s)
		return nil
	}}, name, usage+": "+commas(choices))
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func kindFlag(cmd *cobra.Command, kinds *[]string) {
	choiceFlag(cmd, "kind", "any of these kinds of memory; repeatable", []string{"note", "turn", "fact"}, func(s string) { *kinds = append(*kinds, s) })
}

// timeZone reads the value of --time-zone, or else STEMMA_TIME_ZONE. It returns nil if both are empty.
func timeZone(name string) (*time.Location, error) {
	from := "--time-zone"
	if name == "" {
		from, name = "STEMMA_TIME_ZONE", os.Getenv("STEMMA_TIME_ZONE")
	}
	if name == "" {
		return nil, nil
	}
	zone, err := text.ParseZone(from, name)
	if err != nil {
		return nil, fail(exitUsage, "%w", err)
	}
	return zone, nil
}

const asOfUsage = "what was valid at this date or time"

func viewpointFlags(cmd *cobra.Command, v *api.Viewpoint) {
	cmd.Flags().StringVar(&v.AsOf, "as-of", "", asOfUsage)
	cmd.Flags().BoolVar(&v.IncludeOutdated, "include-outdated", false, "also what is outdated, or with --as-of was then")
}

func limitFlag(cmd *cobra.Command, limit *uint) {
	cmd.Flags().UintVar(limit, "limit", 100, "the most to list; 0 for all")
}

func formatFlag(cmd *cobra.Command, format *string) {
	choiceFlag(cmd, "format", "draw a diagram", []string{"mermaid", "dot"}, func(s string) { *format = s })
}

// printDrawing takes the results of a client's Draw method.
func (a *app) printDrawing(drawing string, err error) error {
	if err != nil {
		return err
	}
	return a.present(drawing, func() error {
		_, err := io.WriteString(a.out, safeLines(drawing))
		return err
	})
}

// textOf joins the arguments, or for "-" reads standard input without its last line end.
func (a *app) textOf(args []string) (string, error) {
	const most = 1 << 20 // Above the service's limit, so that its refusal names that.
	input := strings.Join(args, " ")
	if input == "-" {
		data, err := io.ReadAll(io.LimitReader(a.in, most+1))
		if err != nil {
			return "", err
		}
		if len(data) > most {
			return "", fail(exitUsage, "the input is too long for one text; `stemma import` reads files")
		}
		input = string(text.TrimBOM(data))
		input = strings.TrimSuffix(input, "\n")
		input = strings.TrimSuffix(input, "\r")
	}
	if !utf8.ValidString(input) {
		return "", fail(exitUsage, "the text is not UTF-8; convert it first")
	}
	return input, nil
}
