// Command conversations loads retrieval sets as conversations. It measures how much
// of the evidence a context holds, and what appending and a context cost.
package main

import (
	"context"
	"errors"
	"flag"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/bench/internal/rig"
)

func main() {
	mode := flag.String("mode", string(rig.Embedded), "for speed: embedded or neo4j")
	part := flag.String("part", "evidence", "evidence or speed")
	length := flag.Int("n", 10_000, "for speed: the turns of the long conversation")
	embedder := flag.String("embedder", "local", "for speed: local or none")
	flag.Parse()
	rig.Main(func(ctx context.Context) error {
		if flag.NArg() == 0 || *part != "evidence" && *part != "speed" {
			return errors.New("usage: conversations [-part evidence|speed] FOLDER [FOLDER...]")
		}
		for _, folder := range flag.Args() {
			set, err := dataset.Read(folder)
			if err != nil {
				return err
			}
			if *part == "evidence" {
				err = measureEvidence(set)
			} else {
				err = rig.With(ctx, rig.Mode(*mode), func(r *rig.Rig) error { return measureSpeed(ctx, r, set, *length) }, "STEMMA_EMBEDDER="+*embedder)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// messageOf returns a set's "Name: text" as that person's message.
func messageOf(m dataset.Memory) api.Message {
	message := api.Message{Role: "user", Content: api.Text(m.Text), At: m.ObservedAt}
	if name, said, found := strings.Cut(m.Text, ": "); found && strings.TrimSpace(said) != "" {
		message.Name, message.Content = &name, api.Text(said)
	}
	return message
}
