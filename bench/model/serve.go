//go:build unix

package main

import (
	"context"
	"encoding/json"
	"os"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/embedder/local"
)

type request struct {
	Texts []string `json:"texts"`
	Batch bool     `json:"batch"` // one call of Documents, rather than a Query for each text
}

type reply struct {
	Tokens  [][]int32         `json:"tokens"`
	Vectors []embedder.Vector `json:"vectors"`
	Seconds float64           `json:"seconds"` // of processor time, with tokenizing
}

// serve answers each line of standard input with a line of standard output.
func serve(ctx context.Context, engine *local.Embedder) error {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for in.More() {
		var req request
		if err := in.Decode(&req); err != nil {
			return err
		}
		start := cpuTime()
		vectors, err := embed(ctx, engine, req)
		if err != nil {
			return err
		}
		rep := reply{Vectors: vectors, Seconds: (cpuTime() - start).Seconds()}
		for _, text := range req.Texts {
			tokens, err := engine.Tokens(text)
			if err != nil {
				return err
			}
			rep.Tokens = append(rep.Tokens, tokens)
		}
		if err := out.Encode(rep); err != nil {
			return err
		}
	}
	return nil
}

func embed(ctx context.Context, engine *local.Embedder, req request) ([]embedder.Vector, error) {
	var vectors []embedder.Vector
	if req.Batch {
		documents, err := engine.Documents(ctx, req.Texts)
		for _, parts := range documents {
			vectors = append(vectors, parts[0])
		}
		return vectors, err
	}
	for _, text := range req.Texts {
		vector, err := engine.Query(ctx, text)
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, vector)
	}
	return vectors, nil
}
