package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
)

func init() { commands = append(commands, (*app).timelineCommand) }

// spell is one period in which a claim or a relation held.
type spell struct {
	api.Period
	// Value is a claim's, or a relation in words. ID is that of the memory or the relation.
	Value   string   `json:"value"`
	ID      string   `json:"id"`
	Sources []string `json:"sources"`
}

func endText(p api.Period) string {
	if p.To == nil {
		return "now"
	}
	return toMinute(*p.To)
}

func periodText(p api.Period) string { return toMinute(p.From) + " to " + endText(p) }

var spellLayout = layout[spell]{
	header: []string{"FROM", "TO", "ID", "SOURCES", "VALUE"},
	row: func(s spell) []string {
		return []string{toMinute(s.From), endText(s.Period), s.ID, clip(commas(s.Sources), 24), s.Value}
	},
	none: "Nothing about it has ever held.",
}

func (a *app) timelineCommand() *cobra.Command {
	var entity bool
	cmd := &cobra.Command{
		Use: "timeline KEY|ENTITY", Short: "Show a claim key or an entity over time",
		Long:    "List the values that a claim key has had, oldest first. If no memory has that key, list the relations of the entity.\n" + referenceHelp,
		Example: "  stemma timeline ada/home\n  stemma timeline Carol#person", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			spells, err := timeline(cmd.Context(), a.namespace(), args[0], entity)
			if client.Code(err) == "not_found" {
				return fail(exitNotFound, "no claim key and no entity is called %q; `stemma conflicts` and `stemma entity list` show some", args[0])
			} else if err != nil {
				return err
			}
			slices.SortStableFunc(spells, func(a, b spell) int { return a.From.Compare(b.From) })
			return a.present(api.Items[spell]{Items: spells}, func() error { return spellLayout.write(a, spells) })
		},
	}
	cmd.Flags().BoolVar(&entity, "entity", false, "take it as an entity even if it is also a claim key")
	return cmd
}

func timeline(ctx context.Context, ns *client.Namespace, name string, isEntity bool) ([]spell, error) {
	spells := []spell{}
	if !isEntity {
		memories, _, err := gather(ns.Memories(ctx, api.MemoryFilter{ClaimKey: name}), 0)
		for _, m := range memories {
			for _, p := range m.Valid {
				spells = append(spells, spell{p, m.Claim.Value, m.ID, m.Provenance.Sources})
			}
		}
		if err != nil || len(memories) > 0 {
			return spells, err
		}
	}
	edges, _, err := gather(ns.Traverse(ctx, api.Traversal{Start: name, Direction: "both", Viewpoint: api.Viewpoint{IncludeOutdated: true}}), 0)
	for _, e := range edges {
		for _, p := range e.Valid {
			spells = append(spells, spell{p, e.SourceName + " " + e.Rel + " " + e.TargetName, e.ID, e.Sources})
		}
	}
	return spells, err
}
