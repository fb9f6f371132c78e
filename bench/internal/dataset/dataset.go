// Package dataset reads a retrieval set: a folder with memories.jsonl and questions.jsonl.
package dataset

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
)

// Memory is a POST /memories body with its namespace.
type Memory struct {
	Namespace string `json:"namespace"`
	ID        string `json:"id"`
	api.Statement
}

// Body returns the request that stores the memory.
func (m Memory) Body() api.Statement {
	m.Statement.ID = &m.ID
	return m.Statement
}

// Question is a query with the ids of the memories that answer it.
type Question struct {
	Namespace string   `json:"namespace"`
	Query     string   `json:"query"`
	Evidence  []string `json:"evidence"`
	Category  int      `json:"category"`
}

// Recall is the share of the evidence that is among the first k ids.
func (q Question) Recall(ranked []string, k int) float64 {
	found := 0
	for _, id := range q.Evidence {
		if slices.Contains(ranked[:min(k, len(ranked))], id) {
			found++
		}
	}
	return float64(found) / float64(len(q.Evidence))
}

// Set holds a folder's lines in their order.
type Set struct {
	Name      string
	Memories  []Memory
	Questions []Question
}

// Namespaces returns the set's, in the order of their names.
func (s Set) Namespaces() []string {
	return lists.Distinct(lists.Map(s.Memories, func(m Memory) string { return m.Namespace }))
}

// Everywhere puts queries that have no evidence to each of the set's namespaces.
func (s Set) Everywhere(queries []string) (questions []Question) {
	for _, namespace := range s.Namespaces() {
		for _, query := range queries {
			questions = append(questions, Question{Namespace: namespace, Query: query})
		}
	}
	return questions
}

// Read reads a folder.
func Read(folder string) (s Set, err error) {
	s.Name = filepath.Base(folder)
	if s.Memories, err = readLines[Memory](filepath.Join(folder, "memories.jsonl")); err != nil {
		return s, err
	}
	if s.Questions, err = readLines[Question](filepath.Join(folder, "questions.jsonl")); err != nil {
		return s, err
	}
	if i := slices.IndexFunc(s.Questions, func(q Question) bool { return len(q.Evidence) == 0 }); i >= 0 {
		return s, fmt.Errorf("%s: question %d has no evidence", folder, i+1)
	}
	return s, nil
}

func readLines[T any](path string) ([]T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var items []T
	for decoder := json.NewDecoder(file); ; {
		var item T
		switch err := decoder.Decode(&item); {
		case errors.Is(err, io.EOF) && len(items) == 0:
			return nil, fmt.Errorf("%s is empty", path)
		case errors.Is(err, io.EOF):
			return items, nil
		case err != nil:
			return nil, fmt.Errorf("%s: item %d: %w", path, len(items)+1, err)
		}
		items = append(items, item)
	}
}
