package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
)

func init() { commands = append(commands, (*app).searchCommand) }

var hitLayout = layout[api.Hit]{
	header: append([]string{"SCORE"}, memoryLayout.header...),
	row: func(h api.Hit) []string {
		h.Memory.Text = shownText(h)
		return append([]string{twoPlaces(h.Score)}, memoryLayout.row(h.Memory)...)
	},
	none: "Nothing found.",
}

// shownText is a hit's text, or of a long one the part that matched, with a mark where more was left out.
func shownText(h api.Hit) string {
	shown := cmp.Or(h.Excerpt, h.Memory.Text)
	whole, part := strings.TrimSpace(h.Memory.Text), strings.TrimSpace(shown)
	if !strings.HasPrefix(whole, part) {
		shown = "…" + shown
	}
	if !strings.HasSuffix(whole, part) {
		shown += "…"
	}
	return shown
}

var signalLayout = layout[api.Signal]{
	header: []string{"SIGNAL", "VALUE", "POINTS"},
	row: func(s api.Signal) []string {
		return []string{s.Name, twoPlaces(s.Value), fmt.Sprintf("%+.2f", s.Points)}
	},
}

var degradedNotes = map[string]string{
	"embedder": "The embedder is off or behind, so this search relied on keywords.",
	"reranker": "The reranker is off, loading or failing, so these hits were not reranked.",
}

func (a *app) printDegraded(parts []string) {
	for _, part := range parts {
		fmt.Fprintln(a.errOut, cmp.Or(degradedNotes[part], "This search did without: "+safe(part)))
	}
}

func (a *app) printHits(result api.SearchResult) error {
	a.printDegraded(result.Degraded)
	a.printRecallID(result.RecallID)
	if err := hitLayout.write(a, result.Hits); err != nil {
		return err
	}
	for _, h := range result.Hits {
		if len(h.Signals) == 0 {
			continue
		}
		title := fmt.Sprintf("%s: relevance %s", h.Memory.ID, twoPlaces(h.Relevance))
		if err := a.section(title, signalLayout.rows(h.Signals)); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) searchCommand() *cobra.Command {
	s := api.Search{Limit: new(int)}
	var readFlags func()
	cmd := &cobra.Command{
		Use:   "search QUERY...",
		Short: "Find memories by meaning and keywords",
		Example: `  stemma search "which seat?" --min-confidence 0.5 --filter '{"user_id": "ada"}'` + "\n" +
			`  stemma search "dinner last week" --min-relevance 0.2 --filter '{"rating": {"gte": 4}}' --explain`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if s.Query, err = a.textOf(args); err != nil {
				return err
			}
			readFlags()
			result, err := a.namespace().Search(cmd.Context(), s)
			if err != nil {
				return err
			}
			return a.present(result, func() error { return a.printHits(result) })
		},
	}
	cmd.Flags().IntVar(s.Limit, "limit", 5, "the most hits, up to 200")
	cmd.Flags().BoolVar(&s.Explain, "explain", false, "show what each signal gave each hit")
	readFlags = searchFlags(cmd, &s)
	return cmd
}

const filterUsage = "for top-level keys of the metadata, a value or an object of in, ne, exists, gt, gte, lt, lte"

// searchFlags adds what search and context share. The command calls the returned function once they are parsed.
func searchFlags(cmd *cobra.Command, s *api.Search) (read func()) {
	var weight, minRelevance float64
	s.MinConfidence, s.Touch = new(float64), new(bool)
	flags := cmd.Flags()
	kindFlag(cmd, &s.Kinds)
	flags.Float64Var(s.MinConfidence, "min-confidence", 0, "the least confidence, from 0 to 1")
	flags.Float64Var(&weight, "confidence-weight", 0, "0 ranks by relevance alone, 1 by relevance times confidence; without it, confidence only settles near ties")
	flags.Float64Var(&minRelevance, "min-relevance", 0, "the least relevance, from 0 to 1; 0.2 drops what is off the topic")
	choiceFlag(cmd, "type", "any of these kinds of source; repeatable", sourceTypeNames, func(t string) { s.SourceTypes = append(s.SourceTypes, t) })
	flags.StringArrayVar(&s.SourceIDs, "source", nil, "any of these sources; repeatable")
	flags.StringArrayVar(&s.Tags, "tag", nil, "all of these tags; repeatable")
	objectFlag(cmd, &s.Filter, "filter", filterUsage)
	optionalFlag(cmd, &s.ObservedAfter, "after", "observed at or after this date or time")
	optionalFlag(cmd, &s.ObservedBefore, "before", "observed before this date or time")
	optionalFlag(cmd, &s.TimeZone, "time-zone", "for dates in the query, --after and --before, such as Asia/Shanghai (default: the service's)")
	flags.BoolVar(&s.Rerank, "rerank", false, "let a cross-encoder reorder the best candidates")
	flags.BoolVar(&s.IncludeOutdated, "include-outdated", false, "also superseded, outranked and expired memories")
	optionalFlag(cmd, &s.AsOf, "as-of", asOfUsage)
	flags.BoolVar(&s.Expand, "expand", false, "also follow the entity graph")
	flags.BoolVar(s.Touch, "touch", true, "count the hits as accessed; --touch=false does not")
	flags.BoolVar(&s.Record, "record", false, "keep a record of what was returned, without the query; see stemma recalls")
	flags.StringVar(&s.Reference, "reference", "", "your own name for that record, kept as sent; implies --record")
	return func() {
		s.Record = s.Record || s.Reference != "" && !flags.Changed("record")
		s.ConfidenceWeight = ifGiven(cmd, "confidence-weight", weight)
		s.MinRelevance = ifGiven(cmd, "min-relevance", minRelevance)
	}
}
