package main

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
)

func nodeText(n api.Node) string { return n.Name + "#" + n.Type + " (" + n.ID + ")" }

// ownID is entityID, except that the name or id of an entity that was merged away gives that entity's own id.
func (a *app) ownID(ctx context.Context, reference string) (string, error) {
	id, err := a.entityID(ctx, reference)
	if err != nil {
		return "", err
	}
	e, err := a.namespace().Entity(ctx, id)
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		for _, n := range append([]api.Node{e.Node}, e.Merged...) {
			if slices.ContainsFunc([]string{n.ID, n.Name, n.Name + "#" + n.Type}, func(name string) bool { return same(name, reference) }) {
				return n.ID, err
			}
		}
	}
	return id, err
}

// entityChange makes a command that changes the entity which its first argument names.
func (a *app) entityChange(cmd *cobra.Command, done string, change func(ctx context.Context, id string, args []string) (api.Entity, error)) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		id, err := a.ownID(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		e, err := change(cmd.Context(), id, args)
		if err != nil {
			return err
		}
		return a.say(e, "%s %s", done, nodeText(e.Node))
	}
	return cmd
}

func (a *app) entityMergeCommand() *cobra.Command {
	var speaker api.Speaker
	cmd := &cobra.Command{Use: "merge ENTITY INTO", Short: "Say that an entity is another one", Example: "  stemma entity merge 小张 张伟 --source chat-7", Args: cobra.ExactArgs(2)}
	optionalFlag(cmd, &speaker.SourceID, "source", "who says so; revoking the source undoes it")
	return a.entityChange(cmd, "Merged into", func(ctx context.Context, id string, args []string) (api.Entity, error) {
		return a.namespace().Merge(ctx, id, api.Merge{Into: args[1], Speaker: speaker})
	})
}

func (a *app) entityUnmergeCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "unmerge ENTITY", Short: "Make an entity that was merged away its own again", Args: cobra.ExactArgs(1)}
	return a.entityChange(cmd, "Separated", func(ctx context.Context, id string, _ []string) (api.Entity, error) {
		return a.namespace().Unmerge(ctx, id)
	})
}

func (a *app) entityUnaliasCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "unalias ENTITY ALIAS", Short: "Remove an alias", Args: cobra.ExactArgs(2)}
	return a.entityChange(cmd, "Removed the alias from", func(ctx context.Context, id string, args []string) (api.Entity, error) {
		return a.namespace().RemoveAlias(ctx, id, args[1])
	})
}

func (a *app) entityDuplicatesCommand() *cobra.Command {
	return layout[api.Duplicate]{
		header: []string{"REASON", "ENTITY", "MAY BE"},
		row:    func(d api.Duplicate) []string { return []string{d.Reason, nodeText(d.Entity), nodeText(d.Into)} },
		none:   "No likely duplicates.",
	}.command(a, "duplicates", "List pairs of entities that may be one", func(ctx context.Context) iter.Seq2[api.Duplicate, error] {
		return a.namespace().Duplicates(ctx)
	})
}
