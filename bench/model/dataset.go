//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

type memory struct{ Namespace, ID, Text string }

type question struct {
	Namespace, Query string
	Evidence         []string
}

type dataset struct {
	name      string
	memories  []memory
	questions []question
}

func readDataset(folder string) (d dataset, err error) {
	d.name = filepath.Base(folder)
	if d.memories, err = readLines[memory](filepath.Join(folder, "memories.jsonl")); err != nil {
		return d, err
	}
	d.questions, err = readLines[question](filepath.Join(folder, "questions.jsonl"))
	return d, err
}

func readLines[T any](path string) ([]T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var items []T
	for decoder := json.NewDecoder(file); decoder.More(); {
		var item T
		if err := decoder.Decode(&item); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		items = append(items, item)
	}
	if len(items) == 0 {
		return nil, fmt.Errorf("%s is empty", path)
	}
	return items, nil
}
