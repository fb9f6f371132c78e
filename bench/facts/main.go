// Command facts prints the facts that are found in a file of turns, or scores
// them against labels. docs/facts.md gives the formats.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge/facts"
)

// turn is one line of the file of turns.
type turn struct {
	ID       string    `json:"id"`
	Set      string    `json:"set"`
	Text     string    `json:"text"`
	Previous string    `json:"previous"`
	At       time.Time `json:"at"`
}

// finder is what is measured.
type finder func(facts.Turn) ([]facts.Finding, error)

func main() {
	labels := flag.String("labels", "", "score against this `file`")
	extension := flag.String("rules", "", "extend the built-in rules with this `file`")
	verbose := flag.Bool("v", false, "list each wrong and missed fact")
	declareModelFlags()
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: facts [-rules FILE] [-llm-url URL -llm-model NAME] [-labels FILE [-v]] TURNS")
		os.Exit(2)
	}
	if err := run(os.Stdout, flag.Arg(0), *labels, *extension, *verbose); err != nil {
		fmt.Fprintln(os.Stderr, "facts:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, turnsPath, labelsPath, extensionPath string, verbose bool) error {
	rules, err := loadRules(extensionPath)
	if err != nil {
		return err
	}
	find := finder(func(t facts.Turn) ([]facts.Finding, error) { return rules.Find(t), nil })
	if modelOptions.URL != "" || modelOptions.Model != "" {
		model, err := newModel(modelOptions, rules, out)
		if err != nil {
			return err
		}
		defer model.summarize()
		find = model.find
	}
	turns, err := readLines[turn](turnsPath)
	if err != nil {
		return err
	}
	if labelsPath == "" {
		return list(out, turns, find, rules)
	}
	labels, err := readLines[label](labelsPath)
	if err != nil {
		return err
	}
	return score(out, turns, labels, find, verbose)
}

func loadRules(path string) (*facts.Rules, error) {
	if path == "" {
		return facts.Default(), nil
	}
	extension, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	rules, err := facts.Load(extension)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return rules, nil
}

func readLines[T any](path string) (all []T, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text.TrimBOM(data)))
	for {
		var item T
		if err := decoder.Decode(&item); errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: item %d: %w", path, len(all)+1, err)
		}
		all = append(all, item)
	}
}

func (find finder) in(t turn) ([]facts.Finding, error) {
	if t.At.IsZero() {
		t.At = time.Now()
	}
	found, err := find(facts.Turn{Text: t.Text, Previous: t.Previous, At: t.At})
	if err != nil {
		return nil, fmt.Errorf("turn %s: %w", t.ID, err)
	}
	return found, nil
}

// list prints a line for each fact, with the turn's id, the predicate, the sentence and the quote.
func list(out io.Writer, turns []turn, find finder, rules *facts.Rules) error {
	for _, t := range turns {
		found, err := find.in(t)
		if err != nil {
			return err
		}
		for _, f := range found {
			if fact, ok := rules.Word(facts.DefaultSpeaker, f); ok {
				fmt.Fprintf(out, "%s\t%s\t%s\t%q\n", t.ID, f.Predicate, fact.Text, t.Text[f.Quote.From:f.Quote.To])
			}
		}
	}
	return nil
}
