package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
)

func init() { commands = append(commands, (*app).searchCommand) }

var hitLayout = layout[api.Hit]{
	header: append([]string{"SCORE"}, memoryLayout.header...),
	row:    func(h api.Hit) []string { return append([]string{twoPlaces(h.Score)}, memoryLayout.row(h.Memory)...) },
	none:   "Nothing found.",
}

func (a *app) searchCommand() *cobra.Command {
	s := api.Search{Limit: new(int), MinConfidence: new(float64), ConfidenceWeight: new(float64), Touch: new(bool)}
	cmd := &cobra.Command{
		Use:     "search QUERY...",
		Short:   "Find memories by meaning and keywords",
		Example: `  stemma search "which seat?" --min-confidence 0.5 --filter '{"user_id": "ada"}'`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if s.Query, err = a.textOf(args); err != nil {
				return err
			}
			result, err := a.namespace().Search(cmd.Context(), s)
			if err != nil {
				return err
			}
			return a.present(result, func() error {
				if slices.Contains(result.Degraded, "embedder") {
					fmt.Fprintln(a.errOut, "The embedder is off or behind, so this search relied on keywords.")
				}
				return hitLayout.write(a, result.Hits)
			})
		},
	}
	flags := cmd.Flags()
	flags.IntVar(s.Limit, "limit", 5, "the most hits, up to 200")
	flags.Float64Var(s.MinConfidence, "min-confidence", 0, "the least confidence, from 0 to 1")
	flags.Float64Var(s.ConfidenceWeight, "confidence-weight", 0.5, "0 ranks by relevance alone, 1 by relevance times confidence")
	choiceFlag(cmd, "type", "any of these kinds of source; repeatable", sourceTypeNames, func(t string) { s.SourceTypes = append(s.SourceTypes, t) })
	flags.StringArrayVar(&s.SourceIDs, "source", nil, "any of these sources; repeatable")
	flags.StringArrayVar(&s.Tags, "tag", nil, "all of these tags; repeatable")
	objectFlag(cmd, &s.Filter, "filter", "values that top-level metadata must equal")
	optionalFlag(cmd, &s.ObservedAfter, "after", "observed at or after this date or time")
	optionalFlag(cmd, &s.ObservedBefore, "before", "observed before this date or time")
	flags.BoolVar(&s.IncludeOutdated, "include-outdated", false, "also superseded and outranked memories")
	flags.BoolVar(&s.Expand, "expand", false, "also follow the entity graph")
	flags.BoolVar(s.Touch, "touch", true, "count the hits as accessed; --touch=false does not")
	return cmd
}
