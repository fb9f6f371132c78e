package main

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
)

func init() {
	commands = append(commands, (*app).statsCommand, (*app).verifyCommand, (*app).reindexCommand)
}

func (a *app) statsCommand() *cobra.Command {
	return &cobra.Command{
		Use: "stats", Short: "Count what the namespace holds", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := a.namespace().FreshStats(cmd.Context())
			if err != nil {
				return err
			}
			m, g := s.Memories, s.Graph
			return a.present(s, func() error {
				return cmp.Or(
					writeTable(a.out, "", [][]string{
						countRow("memories", m.Total), countRow("roots", m.Roots), countRow("derived", m.Derived), countRow("longest lineage", m.MaxDepth),
						countRow("entities", g.Nodes), countRow("relations", g.Edges), countRow("waiting for the index", s.PendingIndex),
					}),
					a.section("Memories by source type", census(m.BySourceType)),
					a.section("Memories by confidence", census(m.ByTier)),
					a.section("Entities by type", census(g.ByType)),
					a.section("Relations by name", census(g.ByRel)),
				)
			})
		},
	}
}

func countRow(name string, n int) []string { return []string{name, strconv.Itoa(n)} }

// census lists what there is any of, commonest first.
func census(counts map[string]int) (rows [][]string) {
	for _, name := range slices.SortedFunc(maps.Keys(counts), func(x, y string) int { return cmp.Or(counts[y]-counts[x], cmp.Compare(x, y)) }) {
		if counts[name] > 0 {
			rows = append(rows, countRow(name, counts[name]))
		}
	}
	return rows
}

func (a *app) verifyCommand() *cobra.Command {
	var v api.Verification
	cmd := &cobra.Command{
		Use: "verify", Short: "Compare the search index with the record, in every namespace", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			d, err := a.client().Verify(cmd.Context(), v)
			if err != nil {
				return err
			}
			verdict, drift := "The index matches the record", error(nil)
			switch {
			case d.Missing+d.Orphaned+d.Outdated == 0:
			case d.Repaired:
				verdict = "Repaired"
			default:
				verdict, drift = "The index has drifted", fail(exitDrift, "`stemma verify --repair` mends the index")
			}
			return cmp.Or(a.say(d, "%s: %d missing, %d orphaned, %d outdated, %d under way.", verdict, d.Missing, d.Orphaned, d.Outdated, d.Pending), drift)
		},
	}
	cmd.Flags().BoolVar(&v.Repair, "repair", false, "also mend what is found")
	return cmd
}

func (a *app) reindexCommand() *cobra.Command {
	return &cobra.Command{
		Use: "reindex", Short: "Rebuild the search index of every namespace while search goes on", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			r, err := a.client().Reindex(cmd.Context())
			if err != nil {
				return err
			}
			return a.say(r, "Reindexing %s: %d left for the background.", memoryCount(r.Memories), r.Pending)
		},
	}
}
