package main

import (
	"context"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
)

func init() {
	commands = append(commands, (*app).listCommand, (*app).sourcesCommand, (*app).conflictsCommand, (*app).namespacesCommand)
}

var memoryLayout = layout[api.Memory]{
	header: []string{"ID", "CONF", "STATUS", "SOURCES", "TEXT"},
	row: func(m api.Memory) []string {
		return []string{m.ID, twoPlaces(m.Provenance.Confidence), standing(m), clip(commas(m.Provenance.Sources), 24), m.Text}
	},
	none: "No memories.",
}

// command makes a command without arguments that prints a list.
func (l layout[Item]) command(a *app, use, short string, all func(context.Context) iter.Seq2[Item, error]) *cobra.Command {
	var limit uint
	cmd := &cobra.Command{
		Use: use, Short: short, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return l.list(a, all(cmd.Context()), limit) },
	}
	limitFlag(cmd, &limit)
	return cmd
}

func (a *app) listCommand() *cobra.Command {
	var f api.MemoryFilter
	var kinds []string
	cmd := memoryLayout.command(a, "list", "List memories, oldest first", func(ctx context.Context) iter.Seq2[api.Memory, error] {
		f.Kinds = strings.Join(kinds, ",")
		return a.namespace().Memories(ctx, f)
	})
	cmd.Flags().StringVar(&f.SourceID, "source", "", "only from this source")
	cmd.Flags().StringVar(&f.Tag, "tag", "", "only with this tag")
	choiceFlag(cmd, "type", "only this kind of source", sourceTypeNames, func(s string) { f.SourceType = s })
	choiceFlag(cmd, "tier", "only this confidence", []string{"very_high", "high", "medium", "low", "very_low"}, func(s string) { f.Tier = s })
	choiceFlag(cmd, "status", "only this status", []string{"current", "superseded", "outranked"}, func(s string) { f.Status = s })
	kindFlag(cmd, &kinds)
	viewpointFlags(cmd, &f.Viewpoint)
	return cmd
}

func (a *app) sourcesCommand() *cobra.Command {
	return layout[api.Source]{
		header: []string{"SOURCE", "MEMORIES", "STATUS"},
		row: func(s api.Source) []string {
			status := "active"
			if s.Revoked {
				status = "revoked"
			}
			return []string{s.ID, strconv.Itoa(s.Memories), status}
		},
		none: "No sources.",
	}.command(a, "sources", "List where memories came from", func(ctx context.Context) iter.Seq2[api.Source, error] {
		return a.namespace().Sources(ctx)
	})
}

func (a *app) conflictsCommand() *cobra.Command {
	var asOf string
	cmd := layout[api.Conflict]{
		header: []string{"KEY", "WINNER", "OTHERS"},
		row: func(c api.Conflict) []string {
			memories := slices.Clone(c.Memories)
			for i, value := range lists.First(c.Values, len(memories)) {
				memories[i] = clip(value, 40) + " (" + memories[i] + ")"
			}
			if c.Truncated {
				memories = append(memories, "…")
			}
			return []string{c.Key, memories[0], commas(memories[1:])}
		},
		none: "No conflicts.",
	}.command(a, "conflicts", "List the claims that memories disagree on", func(ctx context.Context) iter.Seq2[api.Conflict, error] {
		return a.namespace().ConflictsAsOf(ctx, asOf)
	})
	cmd.Flags().StringVar(&asOf, "as-of", "", "the conflicts at this date or time")
	return cmd
}

func (a *app) namespacesCommand() *cobra.Command {
	return layout[api.Namespace]{
		header: []string{"NAMESPACE"},
		row:    func(n api.Namespace) []string { return []string{n.ID} },
		none:   "No namespaces.",
	}.command(a, "namespaces", "List the namespaces that the key may read", func(ctx context.Context) iter.Seq2[api.Namespace, error] {
		return a.client().Namespaces(ctx)
	})
}
