package main

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
)

func init() { commands = append(commands, (*app).whyCommand) }

// longestSection is how many lines a part of an explanation has without --full.
const longestSection = 30

// explanation is all that is known of why a memory is believed.
type explanation struct {
	Memory  api.Memory  `json:"memory"`
	History []api.Event `json:"history"`
	// HistoryTruncated is true if there are versions before those in History.
	HistoryTruncated bool         `json:"history_truncated,omitempty"`
	Rivals           []api.Memory `json:"rivals"`
	Lineage          api.Lineage  `json:"lineage"`
	// ReplacedBy are the memories that superseded or outranked it, and Supersedes those that it replaces.
	ReplacedBy []api.Memory `json:"replaced_by"`
	Supersedes []api.Memory `json:"supersedes"`
}

func (a *app) whyCommand() *cobra.Command {
	var format string
	var full bool
	cmd := &cobra.Command{
		Use:   "why ID",
		Short: "Explain a memory: its quotes, sources, confidence, history, successors, rivals and lineage",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			if format != "" {
				return a.printDrawing(a.namespace().DrawLineage(ctx, args[0], format))
			}
			e, err := a.explain(ctx, args[0], full)
			if err != nil {
				return err
			}
			return a.present(e, func() error { return a.writeExplanation(ctx, e, full) })
		},
	}
	formatFlag(cmd, &format)
	cmd.Flags().BoolVar(&full, "full", false, "shorten no list and fold no chain")
	return cmd
}

func (a *app) explain(ctx context.Context, id string, full bool) (e explanation, err error) {
	ns := a.namespace()
	if e.Memory, err = ns.Memory(ctx, id); err != nil {
		return e, err
	}
	switch {
	case full:
		e.History, _, err = gather(ns.History(ctx, id), 0)
	case a.json:
		e.History, e.HistoryTruncated, err = ns.RecentHistory(ctx, id, text.MaxItems)
	default:
		e.History, e.HistoryTruncated, err = ns.RecentHistory(ctx, id, longestSection)
	}
	if err == nil && full {
		err = completeSources(ctx, ns, &e.Memory)
	}
	if err != nil {
		return e, err
	}
	if e.Lineage, err = ns.Lineage(ctx, id); err != nil {
		return e, err
	}
	most := longestSection
	if full {
		most = text.MaxItems
	}
	if e.ReplacedBy, err = readMemories(ctx, ns, lists.First(append(e.Memory.SupersededBy, e.Memory.OutrankedBy...), most)); err != nil {
		return e, err
	}
	if e.Supersedes, err = readMemories(ctx, ns, lists.First(e.Memory.Supersedes, most)); err != nil {
		return e, err
	}
	e.Rivals, _, err = gather(ns.Rivals(ctx, id), 0)
	return e, err
}

// completeSources replaces a list of sources that was cut short with the whole one.
func completeSources(ctx context.Context, ns *client.Namespace, m *api.Memory) error {
	if !m.Provenance.SourcesTruncated {
		return nil
	}
	all, _, err := gather(ns.SourcesOf(ctx, m.ID), 0)
	m.Provenance.Sources = lists.Map(all, func(s api.MemorySource) string { return s.ID })
	m.Provenance.SourcesTruncated = false
	return err
}

// readMemories leaves out those that were forgotten since they were listed.
func readMemories(ctx context.Context, ns *client.Namespace, ids []string) ([]api.Memory, error) {
	memories := []api.Memory{}
	for _, id := range ids {
		if m, err := ns.Memory(ctx, id); err == nil {
			memories = append(memories, m)
		} else if client.Code(err) != "not_found" {
			return nil, err
		}
	}
	return memories, nil
}

func (a *app) writeExplanation(ctx context.Context, e explanation, full bool) error {
	var history, rivals [][]string
	for _, event := range e.History {
		history = append(history, []string{"v" + strconv.Itoa(event.Version), toMinute(event.At), event.Event, event.SourceID, event.Text})
	}
	if e.HistoryTruncated {
		history = append([][]string{{"… earlier versions; --full shows all"}}, history...)
	}
	for _, m := range e.Rivals {
		rivals = append(rivals, []string{m.ID, m.Claim.Value, standing(m), m.Provenance.SourceType, toMinute(m.Provenance.ObservedAt), m.Text})
	}
	if weaker := len(rivals) - longestSection; weaker > 0 && !full {
		rivals = append(rivals[:longestSection], []string{leftOut(weaker)})
	}
	parents, children := map[string][]string{}, map[string][]string{}
	for _, edge := range e.Lineage.Edges {
		parents[edge.Child] = append(parents[edge.Child], edge.Parent)
		children[edge.Parent] = append(children[edge.Parent], edge.Child)
	}
	ancestors, ancestorsErr := a.treeRows(ctx, layTree(e.Memory.ID, parents, !full), full)
	descendants, descendantsErr := a.treeRows(ctx, layTree(e.Memory.ID, children, !full), full)
	if err := cmp.Or(ancestorsErr, descendantsErr); err != nil {
		return err
	}
	if e.Lineage.Truncated {
		fmt.Fprintf(a.errOut, "note: of %d ancestors and %d descendants, only the nearest and their links are shown.\n", e.Lineage.AncestorCount, e.Lineage.DescendantCount)
	}
	p := e.Memory.Provenance
	fmt.Fprintln(a.out, safeLines(e.Memory.Text))
	return cmp.Or(
		writeTable(a.out, "  ", particulars(e.Memory, full)),
		a.section("Quotes", lists.Map(e.Memory.Quotes, func(q api.Quote) []string { return []string{q.MemoryID, "“" + q.Text + "”"} })),
		a.section(fmt.Sprintf("Confidence %g (%s)", p.Confidence, p.Tier), arithmetic(p)),
		a.section("Replaced by", lists.Map(e.ReplacedBy, successionRow)),
		a.section("Supersedes", lists.Map(e.Supersedes, successionRow)),
		a.section("History", history),
		a.section("Rivals", rivals),
		a.section("Derived from", ancestors),
		a.section("Led to", descendants),
	)
}

func successionRow(m api.Memory) []string {
	return []string{m.ID, "from " + clip(commas(m.Provenance.Sources), 40), toMinute(m.Provenance.ObservedAt), m.Text}
}

func leftOut(n int) string { return fmt.Sprintf("… %d more; --full shows all", n) }

func particulars(m api.Memory, full bool) [][]string {
	sources := m.Provenance.Sources
	if !full {
		sources = lists.First(sources, longestSection)
	}
	rows := [][]string{{"id", m.ID}, {"kind", m.Kind}}
	if m.Speaker != "" {
		rows = append(rows, []string{"speaker", m.Speaker})
	}
	rows = append(rows, []string{"status", standing(m)}, []string{"sources", commas(sources)})
	if more := max(m.Provenance.SourceCount, len(m.Provenance.Sources)) - len(sources); more > 0 && !full {
		rows = append(rows, []string{"", leftOut(more)})
	}
	valid := lists.Map(m.Valid, periodText)
	if !full {
		valid = valid[max(0, len(valid)-longestSection):]
	}
	rows = append(rows, []string{"held", cmp.Or(commas(valid), "never")})
	if m.Durable {
		rows = append(rows, []string{"durable", "yes"})
	}
	if m.Claim != nil {
		rows = append(rows, []string{"claim", m.Claim.Key + " = " + m.Claim.Value})
	}
	if len(m.Provenance.Tags) > 0 {
		rows = append(rows, []string{"tags", commas(m.Provenance.Tags)})
	}
	if string(m.Metadata) != "{}" {
		rows = append(rows, []string{"metadata", string(m.Metadata)})
	}
	return rows
}

func arithmetic(p api.Provenance) [][]string {
	f, kind, access, total := p.Factors, p.SourceType, "never found by a search", ""
	if p.IsExplicit {
		kind += ", explicit"
	}
	if p.LastAccessedAt != nil {
		access = "last found " + toMinute(*p.LastAccessedAt)
	}
	if f.Base*f.Decay+f.Corroboration+f.Access > 1 {
		total = "capped at 1"
	}
	step := func(operator string, x float64, name, reason string) []string {
		return []string{fmt.Sprintf("%s %.4f", operator, x), name, reason}
	}
	return [][]string{
		step(" ", f.Base, "base", kind),
		step("×", f.Decay, "decay", "observed "+toMinute(p.ObservedAt)),
		step("+", f.Corroboration, "corroboration", counted(p.CorroborationCount, "further source", "further sources")),
		step("+", f.Access, "access", access),
		step("=", p.Confidence, "confidence", total),
	}
}

// treeRows reads the memories of the lines that will show.
func (a *app) treeRows(ctx context.Context, lines []treeLine, full bool) (rows [][]string, err error) {
	for i, line := range lines {
		if i == longestSection && !full {
			return append(rows, []string{leftOut(len(lines) - i)}), nil
		}
		row := []string{line.lead + line.note}
		if line.id != "" {
			row = []string{line.lead + line.id, line.note}
		}
		if line.note == "" {
			found, err := readMemories(ctx, a.namespace(), []string{line.id})
			if err != nil {
				return nil, err
			}
			for _, m := range found {
				row[1] = twoPlaces(m.Provenance.Confidence) + "  " + m.Text
				if standing(m) != "current" {
					row[0] += " [" + standing(m) + "]"
				}
			}
		}
		rows = append(rows, row)
	}
	return rows, nil
}
