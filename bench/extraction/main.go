// Command extraction measures the precision and recall of the extraction rules
// on a file of labelled sentences. docs/extraction.md gives the file's format.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge/rules"
)

// sentence is one line of the file.
type sentence struct {
	Lang       string      `json:"lang"`
	Source     string      `json:"source"`
	Text       string      `json:"text"`
	ObservedAt time.Time   `json:"observed_at"`
	Entities   [][2]string `json:"entities"`  // type, name
	Relations  [][3]string `json:"relations"` // source name, relation, target name
}

type tally struct{ right, found, labelled int }

func main() {
	verbose := flag.Bool("v", false, "list each wrong and missed item")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: extraction [-v] FILE")
		os.Exit(2)
	}
	file, err := os.Open(flag.Arg(0))
	if err == nil {
		defer file.Close()
		err = run(file, os.Stdout, *verbose)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(in io.Reader, out io.Writer, verbose bool) error {
	decoder := json.NewDecoder(in)
	decoder.DisallowUnknownFields()
	tallies := map[[2]string]tally{}
	count := 0
	for ; ; count++ {
		var s sentence
		if err := decoder.Decode(&s); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return fmt.Errorf("sentence %d: %w", count+1, err)
		}
		found, labelled := items(extracted(s)), items(s)
		for _, measure := range slices.Sorted(maps.Keys(found)) {
			wrong, missed := without(found[measure], labelled[measure]), without(labelled[measure], found[measure])
			for _, key := range [][2]string{{measure, s.Lang}, {measure, "all"}} {
				t := tallies[key]
				tallies[key] = tally{t.right + len(found[measure]) - len(wrong), t.found + len(found[measure]), t.labelled + len(labelled[measure])}
			}
			if verbose && len(wrong)+len(missed) > 0 {
				fmt.Fprintf(out, "%s\n\t%s: wrong %q, missed %q\n", s.Text, measure, wrong, missed)
			}
		}
	}
	if count == 0 {
		return errors.New("the file holds no sentences")
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%d sentences\tlanguage\tprecision\trecall\n", count)
	for _, key := range slices.SortedFunc(maps.Keys(tallies), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		t := tallies[key]
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", key[0], key[1], share(t.right, t.found), share(t.right, t.labelled))
	}
	return table.Flush()
}

// extracted is s with the rules' findings in place of its labels.
func extracted(s sentence) (found sentence) {
	entities, relations := rules.Default().Extract(s.Text, s.ObservedAt, nil)
	for _, e := range entities {
		found.Entities = append(found.Entities, [2]string{e.Type, e.Name})
	}
	for _, r := range relations {
		found.Relations = append(found.Relations, [3]string{r.Source.Name, r.Rel, r.Target.Name})
	}
	return found
}

// items gives what each measure compares, without case, width or repeats.
func items(s sentence) map[string][]string {
	var names, typed, relations []string
	for _, e := range s.Entities {
		names, typed = append(names, text.Fold(e[1])), append(typed, text.Fold(e[0]+":"+e[1]))
	}
	for _, r := range s.Relations {
		relations = append(relations, text.Fold(r[0]+"|"+r[1]+"|"+r[2]))
	}
	return map[string][]string{
		"entities by name": text.Distinct(names), "entities by name and type": text.Distinct(typed), "relations": text.Distinct(relations),
	}
}

func without(items, others []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(s string) bool { return slices.Contains(others, s) })
}

func share(part, whole int) string {
	if whole == 0 {
		return "- (0/0)"
	}
	return fmt.Sprintf("%.3f (%d/%d)", float64(part)/float64(whole), part, whole)
}
