package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
)

func init() {
	commands = append(commands, (*app).forgetCommand, (*app).revokeCommand, (*app).restoreCommand, (*app).pruneCommand, (*app).eraseCommand)
}

func (a *app) forgetCommand() *cobra.Command {
	var cascade bool
	cmd := &cobra.Command{Use: "forget ID", Short: "Forget a memory", Args: cobra.ExactArgs(1)}
	cmd.Flags().BoolVar(&cascade, "cascade", false, "also forget all that was derived from it")
	return a.attachForgetting(cmd, forgetting{do: func(ctx context.Context, args []string, dryRun bool) (api.Forgotten, error) {
		if dryRun && !cascade {
			// If this fails, so does the deletion.
			if lineage, _ := a.namespace().Lineage(ctx, args[0]); lineage.DescendantCount > 0 {
				fmt.Fprintf(a.errOut, "note: %s derived from it would stay, unless you give --cascade.\n", memoryCount(lineage.DescendantCount))
			}
		}
		return a.namespace().Delete(ctx, args[0], api.Deletion{Cascade: cascade, DryRun: dryRun})
	}})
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
		do: func(ctx context.Context, args []string, dryRun bool) (api.Forgotten, error) {
			return a.namespace().Revoke(ctx, args[0], api.Revocation{KeepCorroborated: keep, DryRun: dryRun})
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
	return a.attachForgetting(cmd, forgetting{do: func(ctx context.Context, _ []string, dryRun bool) (api.Forgotten, error) {
		return a.namespace().Prune(ctx, api.Pruning{DryRun: dryRun})
	}})
}

func (a *app) eraseCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "erase NAMESPACE", Short: "Forget all that a namespace holds", Args: cobra.ExactArgs(1)}
	return a.attachForgetting(cmd, forgetting{
		consequence: "Its revocations would go too.",
		ifNothing:   "that namespace held no memories or entities; `stemma namespaces` lists those that do",
		do: func(ctx context.Context, args []string, dryRun bool) (api.Forgotten, error) {
			a.namespaceName = args[0]
			return a.namespace().Erase(ctx, dryRun)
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
