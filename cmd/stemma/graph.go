package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
)

func init() {
	commands = append(commands, (*app).relateCommand, (*app).unrelateCommand, (*app).traverseCommand, (*app).pathCommand, (*app).extractCommand)
}

var edgeLayout = layout[api.Edge]{
	header: []string{"ID", "FROM", "RELATION", "TO", "WEIGHT", "EVIDENCE"},
	row: func(e api.Edge) []string {
		evidence := commas(e.Sources) + andMore(e.Sources, e.SourceCount)
		if e.Inferred {
			evidence = "inferred: " + e.Rule
		}
		if e.Status == "outdated" {
			evidence += " (outdated)"
		}
		return []string{e.ID, e.SourceName + "#" + e.SourceType, e.Rel, e.TargetName + "#" + e.TargetType, twoPlaces(e.Weight), evidence}
	},
	none: "No relations.",
}

func (a *app) relateCommand() *cobra.Command {
	r := api.RelationAssertion{RelationFact: api.RelationFact{Weight: new(float64)}}
	cmd := &cobra.Command{
		Use: "relate FROM RELATION TO", Short: "Say that two entities are related",
		Long:    "Say that two entities are related, and create them if need be.\n" + referenceHelp,
		Example: "  stemma relate Atlas#project uses PostgreSQL#technology", Args: cobra.ExactArgs(3),
		RunE: func(cmd *cobra.Command, args []string) error {
			r.Source, r.Rel, r.Target, r.Weight = args[0], args[1], args[2], ifGiven(cmd, "weight", *r.Weight)
			e, err := a.namespace().AssertRelation(cmd.Context(), r)
			if err != nil {
				return err
			}
			return a.say(e, "Asserted %s: %s#%s %s %s#%s", e.ID, e.SourceName, e.SourceType, e.Rel, e.TargetName, e.TargetType)
		},
	}
	cmd.Flags().Float64Var(r.Weight, "weight", 1, "from 0 to 1")
	assertionFlags(cmd, &r.Speaker, &r.Meta)
	return cmd
}

func (a *app) unrelateCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "unrelate ID", Short: "Forget a relation", Args: cobra.ExactArgs(1)}
	return a.attachForgetting(cmd, forgetting{do: func(ctx context.Context, args []string, dryRun bool, terms api.Terms) (forgotten, error) {
		return a.inNamespace(a.namespace().On(terms).DeleteRelation(ctx, args[0], dryRun))
	}})
}

// walkFlags adds what traverse and path share.
func walkFlags(cmd *cobra.Command, rel, direction, format *string, usual string) {
	cmd.Flags().StringVar(rel, "rel", "", "follow only this relation")
	choiceFlag(cmd, "direction", "which way to follow relations ("+usual+" by default)", []string{"out", "in", "both"}, func(s string) { *direction = s })
	formatFlag(cmd, format)
}

func (a *app) traverseCommand() *cobra.Command {
	var (
		t      api.Traversal
		format string
		limit  uint
	)
	cmd := &cobra.Command{
		Use: "traverse ENTITY", Short: "List the relations around an entity", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if t.Start = args[0]; format != "" {
				return a.printDrawing(a.namespace().DrawTraversal(cmd.Context(), t, format))
			}
			edges := edgeLayout
			if t.Direction == "" {
				edges.none = "No relations lead out of it. --direction both also follows those that lead in."
			}
			return edges.list(a, a.namespace().Traverse(cmd.Context(), t), limit)
		},
	}
	cmd.Flags().IntVar(&t.Depth, "depth", 1, "how many hops, up to 15")
	cmd.Flags().BoolVar(&t.Infer, "infer", false, "add the relations that rules imply")
	walkFlags(cmd, &t.Rel, &t.Direction, &format, "out")
	viewpointFlags(cmd, &t.Viewpoint)
	limitFlag(cmd, &limit)
	return cmd
}

func (a *app) pathCommand() *cobra.Command {
	var q api.PathQuery
	var format string
	cmd := &cobra.Command{
		Use: "path FROM TO", Short: "Find the shortest path between two entities", Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			q.From, q.To = args[0], args[1]
			path, err := a.namespace().Path(cmd.Context(), q)
			switch {
			case err != nil:
				return err
			case !path.Found:
				return cmp.Or(a.present(path, func() error { return nil }),
					fail(exitNotFound, "no path within %s; --max-depth goes up to 15", counted(q.MaxDepth, "hop", "hops")))
			case format != "":
				return a.printDrawing(a.namespace().DrawPath(cmd.Context(), q, format))
			}
			return a.say(path, "%s", pathLine(path))
		},
	}
	cmd.Flags().IntVar(&q.MaxDepth, "max-depth", 3, "the most hops, up to 15")
	walkFlags(cmd, &q.Rel, &q.Direction, &format, "both")
	viewpointFlags(cmd, &q.Viewpoint)
	return cmd
}

// pathLine points each arrow the way that its relation is stored.
func pathLine(p api.Path) string {
	line := p.Nodes[0].Name
	for i, e := range p.Edges {
		arrow := " ─%s→ %s"
		if e.Source != p.Nodes[i].ID {
			arrow = " ←%s─ %s"
		}
		line += fmt.Sprintf(arrow, e.Rel, p.Nodes[i+1].Name)
	}
	return line
}

func (a *app) extractCommand() *cobra.Command {
	var e api.Extraction
	cmd := &cobra.Command{
		Use: "extract TEXT...", Short: "Show the entities and relations in a text, and store nothing", Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if e.Text, err = a.textOf(args); err != nil {
				return err
			}
			facts, err := a.namespace().Extract(cmd.Context(), e)
			if err != nil {
				return err
			}
			return a.present(facts, func() error {
				if err := entityLayout.write(a, facts.Entities); err != nil || len(facts.Relations) == 0 {
					return err
				}
				fmt.Fprintln(a.out)
				return edgeLayout.write(a, facts.Relations)
			})
		},
	}
	optionalFlag(cmd, &e.ObservedAt, "observed-at", "what relative dates are read against (default now)")
	return cmd
}
