package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
)

func init() { commands = append(commands, (*app).entityCommand) }

const referenceHelp = "An entity is named by its id, by name#type, or by its name or an alias."

var entityLayout = layout[api.Entity]{
	header: []string{"ID", "TYPE", "NAME", "ALIASES"},
	row:    func(e api.Entity) []string { return []string{e.ID, e.Type, e.Name, commas(e.Aliases)} },
	none:   "No entities.",
}

func (a *app) entityCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "entity", Short: "Add, list, show, merge and delete entities", Long: referenceHelp, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.entityAddCommand(), a.entityListCommand(), a.entityShowCommand(), a.entityDeleteCommand(),
		a.entityMergeCommand(), a.entityUnmergeCommand(), a.entityDuplicatesCommand(), a.entityUnaliasCommand())
	return cmd
}

// assertionFlags adds what every assertion may carry.
func assertionFlags(cmd *cobra.Command, speaker *api.Speaker, meta *api.Object) {
	optionalFlag(cmd, &speaker.SourceID, "source", "who says so; revoking the source takes it back")
	objectFlag(cmd, meta, "meta", "a JSON object")
}

func (a *app) entityAddCommand() *cobra.Command {
	var e api.EntityAssertion
	cmd := &cobra.Command{
		Use: "add TYPE NAME", Short: "Say that an entity exists", Example: "  stemma entity add technology PostgreSQL --alias pg", Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			e.Type, e.Name = args[0], args[1]
			entity, err := a.namespace().AssertEntity(cmd.Context(), e)
			if err != nil {
				return err
			}
			return a.say(entity, "Asserted %s: %s#%s", entity.ID, entity.Name, entity.Type)
		},
	}
	cmd.Flags().StringArrayVar(&e.Aliases, "alias", nil, "another name; repeatable")
	assertionFlags(cmd, &e.Speaker, &e.Meta)
	return cmd
}

func (a *app) entityListCommand() *cobra.Command {
	var f api.EntityFilter
	cmd := entityLayout.command(a, "list", "List entities", func(ctx context.Context) iter.Seq2[api.Entity, error] {
		return a.namespace().Entities(ctx, f)
	})
	cmd.Flags().StringVarP(&f.Q, "query", "q", "", "a part of a name or an alias")
	cmd.Flags().StringVar(&f.Type, "type", "", "only this type")
	return cmd
}

// entityID has the service resolve a reference, as the one node on the path from it to itself.
func (a *app) entityID(ctx context.Context, reference string) (string, error) {
	path, err := a.namespace().Path(ctx, api.PathQuery{From: reference, To: reference})
	if err != nil || len(path.Nodes) == 0 {
		return reference, err
	}
	return path.Nodes[0].ID, nil
}

func (a *app) entityShowCommand() *cobra.Command {
	return &cobra.Command{
		Use: "show ENTITY", Short: "Show an entity and who asserts it", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := a.entityID(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			e, err := a.namespace().Entity(cmd.Context(), id)
			if err != nil {
				return err
			}
			if e.Truncated {
				defer fmt.Fprintf(a.errOut, "These are the latest; stemma evidence %s lists all.\n", e.ID)
			}
			return a.present(e, func() error {
				rows := [][]string{
					{"id", e.ID}, {"type", e.Type}, {"name", e.Name}, {"aliases", cmp.Or(commas(e.Aliases), "-")}, {"meta", string(e.Meta)},
					{"sources", someOf(e.Sources, e.SourceCount)}, {"memories", someOf(e.Memories, e.MemoryCount)}, {"updated", toMinute(e.UpdatedAt)},
				}
				for _, merged := range e.Merged {
					rows = append(rows, []string{"merged", nodeText(merged)})
				}
				return writeTable(a.out, "", rows)
			})
		},
	}
}

func (a *app) entityDeleteCommand() *cobra.Command {
	var id string // Resolved once, so that what goes is what was previewed.
	cmd := &cobra.Command{
		Use: "delete ENTITY", Short: "Forget an entity and its relations", Args: cobra.ExactArgs(1),
		PreRunE: func(cmd *cobra.Command, args []string) (err error) {
			id, err = a.entityID(cmd.Context(), args[0])
			return err
		},
	}
	return a.attachForgetting(cmd, forgetting{do: func(ctx context.Context, _ []string, dryRun bool, terms api.Terms) (forgotten, error) {
		return a.inNamespace(a.namespace().On(terms).DeleteEntity(ctx, id, dryRun))
	}})
}
