package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/stemma-memory/stemma/extractor"
	"github.com/stemma-memory/stemma/extractor/chat"
	"github.com/stemma-memory/stemma/knowledge/facts"
)

// modelOptions name the language model to measure in place of the rules, if any.
var modelOptions chat.Options

func declareModelFlags() {
	flag.StringVar(&modelOptions.URL, "llm-url", "", "measure the language model at this `URL`, with the key in STEMMA_LLM_API_KEY")
	flag.StringVar(&modelOptions.Model, "llm-model", "", "the model's `name`")
	flag.DurationVar(&modelOptions.Timeout, "llm-timeout", chat.DefaultTimeout, "the longest wait for one reply")
	flag.IntVar(&modelOptions.MaxTokens, "llm-max-tokens", 0, "cap each reply at this many tokens")
	modelOptions.APIKey = os.Getenv("STEMMA_LLM_API_KEY")
}

// model finds facts as the service does, and counts what the labels can't judge.
type model struct {
	extractor *chat.Extractor
	out       io.Writer

	turns, dropped, free, badReplies int
	spent                            time.Duration
}

func newModel(options chat.Options, rules *facts.Rules, out io.Writer) (*model, error) {
	options.Rules = rules
	e, err := chat.New(options)
	return &model{extractor: e, out: out}, err
}

// find takes a bad reply for no facts, so that it lowers recall. An outage ends the run.
func (m *model) find(t facts.Turn) (findings []facts.Finding, err error) {
	start := time.Now()
	kept, dropped, err := m.extractor.Inspect(context.Background(), facts.DefaultSpeaker, t)
	if errors.Is(err, extractor.ErrBadReply) {
		m.badReplies++
		fmt.Fprintf(m.out, "failed\t%v\n", err)
	} else if err != nil {
		return nil, err
	}
	m.turns++
	m.dropped += dropped
	m.spent += time.Since(start)
	for _, k := range kept {
		if k.Finding.Predicate != "" {
			findings = append(findings, k.Finding)
			continue
		}
		m.free++
		fmt.Fprintf(m.out, "free\t%s\t%q\n", k.Text, t.Text[k.Quote.From:k.Quote.To])
	}
	return findings, nil
}

func (m *model) summarize() {
	if m.turns > 0 {
		fmt.Fprintf(m.out, "\nturns: %d, bad replies: %d, dropped facts: %d, free sentences (not scored): %d, seconds a turn: %.1f\n",
			m.turns, m.badReplies, m.dropped, m.free, m.spent.Seconds()/float64(m.turns))
	}
}
