package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
)

func init() {
	commands = append(commands, (*app).forgetCommand, (*app).revokeCommand, (*app).restoreCommand, (*app).pruneCommand, (*app).eraseCommand)
}

func (a *app) forgetCommand() *cobra.Command {
	var s selection
	var cascade, noCascade, withoutTurns bool
	cmd := &cobra.Command{
		Use: "forget ID|SELECTOR", Short: "Forget a memory, or all that a selector selects",
		Long: "Forget one memory by its id, or the memories that `stemma find` lists for the same flags.\n\n" +
			"A selector also takes what was derived from them, the turns that their facts came from, and the assistant's\n" +
			"replies to those. With --mentions or --entity, matching entities and their relations go too.",
		Example: "  stemma forget seat --cascade\n" +
			`  stemma forget --mentions "Emma Lind" --mentions emma@example.com --namespaces 'shop-*' --reason ticket-4711`,
		Args: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 0 && !s.selects():
				return errors.New("give a memory's id, or a selector such as --mentions or --entity")
			case len(args) > 0 && (s.selects() || s.namespaces != nil || withoutTurns):
				return errors.New("an id as an argument goes with no selector, --namespaces or --without-turns; give it as --id")
			}
			return cmp.Or(cobra.MaximumNArgs(1)(cmd, args), s.check(cmd))
		},
	}
	s.addFlags(cmd)
	cmd.Flags().BoolVar(&cascade, "cascade", false, "also forget all that was derived from it, as a selector does anyway")
	cmd.Flags().BoolVar(&noCascade, "no-cascade", false, "keep what was derived from the selected memories")
	cmd.Flags().BoolVar(&withoutTurns, "without-turns", false, "keep the turns that selected facts came from, and the replies to them")
	cmd.MarkFlagsMutuallyExclusive("cascade", "no-cascade")
	return a.attachForgetting(cmd, forgetting{do: func(ctx context.Context, args []string, dryRun bool, terms api.Terms) (forgotten, error) {
		if len(args) == 1 {
			return a.forgetMemory(ctx, args[0], api.Deletion{Cascade: cascade, DryRun: dryRun, Terms: terms})
		}
		return a.forgetSelection(ctx, s.namespaces, api.Forgetting{
			Select: s.Selector, Cascade: cmp.Or(ifGiven(cmd, "cascade", cascade), new(!noCascade)), WithTurns: new(!withoutTurns), DryRun: dryRun, Terms: terms,
		})
	}})
}

func (a *app) forgetMemory(ctx context.Context, id string, d api.Deletion) (forgotten, error) {
	if d.DryRun && !d.Cascade {
		// If this fails, so does the deletion.
		if lineage, _ := a.namespace().Lineage(ctx, id); lineage.DescendantCount > 0 {
			fmt.Fprintf(a.errOut, "note: %s derived from it would stay, unless you give --cascade.\n", memoryCount(lineage.DescendantCount))
		}
	}
	return a.inNamespace(a.namespace().Delete(ctx, id, d))
}

func (a *app) forgetSelection(ctx context.Context, namespaces *string, f api.Forgetting) (forgotten, error) {
	if namespaces == nil {
		return a.inNamespace(a.namespace().Forget(ctx, f))
	}
	gone, err := a.client().Forget(ctx, *namespaces, f)
	switch {
	case client.Code(err) == "plan_changed":
		// A write can also come in the middle of a run, and then the detail says how far that got.
		err = fail(exitConflict, "%s, so nothing beyond the preview was forgotten.\n%s\nThe service says: %s", planChanged, previewAgain, safe(err.Error()))
	case !f.DryRun && unanswered(err):
		fmt.Fprintln(a.errOut, "Some namespaces may be done. Run the same command again for the rest.")
	}
	return forgotten{ForgottenAcross: gone, across: true}, err
}

func (a *app) revokeCommand() *cobra.Command {
	var keep bool
	cmd := &cobra.Command{
		Use: "revoke SOURCE", Short: "Forget all that came from a source, and block it",
		Args: cobra.ExactArgs(1), ValidArgsFunction: a.completeSources(false),
	}
	cmd.Flags().BoolVar(&keep, "keep-corroborated", false, "keep memories that other sources stated too")
	return a.attachForgetting(cmd, forgetting{
		consequence: "The source would be blocked.",
		ifNothing:   "nothing in this namespace came from that source, which is now blocked; `stemma sources` lists the others",
		do: func(ctx context.Context, args []string, dryRun bool, terms api.Terms) (forgotten, error) {
			return a.inNamespace(a.namespace().Revoke(ctx, args[0], api.Revocation{KeepCorroborated: keep, DryRun: dryRun, Terms: terms}))
		},
	})
}

func (a *app) restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use: "restore SOURCE", Short: "Let a revoked source write again",
		Args: cobra.ExactArgs(1), ValidArgsFunction: a.completeSources(true),
		RunE: func(cmd *cobra.Command, args []string) error {
			source, err := a.namespace().Restore(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			return a.say(source, "%s may write again. What was forgotten stays forgotten.", source.ID)
		},
	}
}

func (a *app) pruneCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "prune", Short: "Forget the memories whose confidence has faded", Args: cobra.NoArgs}
	return a.attachForgetting(cmd, forgetting{do: func(ctx context.Context, _ []string, dryRun bool, terms api.Terms) (forgotten, error) {
		return a.inNamespace(a.namespace().Prune(ctx, api.Pruning{DryRun: dryRun, Terms: terms}))
	}})
}

func (a *app) eraseCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "erase NAMESPACE", Short: "Forget all that a namespace holds", Args: cobra.ExactArgs(1)}
	return a.attachForgetting(cmd, forgetting{
		consequence: "Its revocations would go too.",
		ifNothing:   "that namespace held no memories or entities; `stemma namespaces` lists those that do",
		do: func(ctx context.Context, args []string, dryRun bool, terms api.Terms) (forgotten, error) {
			a.namespaceName = args[0]
			return a.inNamespace(a.namespace().On(terms).Erase(ctx, dryRun))
		},
	})
}

// completeSources offers the sources that are revoked, or those that are not.
func (a *app) completeSources(revoked bool) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, prefix string) (ids []string, _ cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(cmd.Context(), 2*time.Second)
		defer cancel()
		for source, err := range a.namespace().Sources(ctx) {
			if err != nil || len(args) > 0 {
				break
			}
			if source.Revoked == revoked && strings.HasPrefix(source.ID, prefix) && safe(source.ID) == source.ID {
				ids = append(ids, source.ID)
			}
		}
		return ids, cobra.ShellCompDirectiveNoFileComp
	}
}
