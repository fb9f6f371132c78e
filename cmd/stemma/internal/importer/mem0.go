package importer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/text"
)

// mem0Record is the part of a record that becomes more than metadata.
type mem0Record struct {
	ID        *string  `json:"id"`
	Memory    *string  `json:"memory"`
	Metadata  metadata `json:"metadata"`
	CreatedAt string   `json:"created_at"`
	UpdatedAt string   `json:"updated_at"`
	Role      string   `json:"role"`
	// AttributedTo is who said it, where Mem0 inferred the memory from a conversation.
	AttributedTo   string `json:"attributed_to"`
	ExpirationDate string `json:"expiration_date"`
}

var (
	// mem0Spent are the keys that don't go into metadata.
	mem0Spent = []string{"id", "memory", "metadata", "hash", "score", "created_at", "updated_at"}
	// mem0PageSizes are the numbers of records at which get_all stops by itself.
	mem0PageSizes = []int{20, 100, 1000}
)

func readMem0(in *input, s *stage) error {
	count := 0
	err := eachRecord(in, []string{"results", "relations"}, func(r record) error {
		if r.list == "relations" {
			return s.mem0Relation(r)
		}
		count++
		return s.mem0Memory(r)
	})
	if slices.Contains(mem0PageSizes, count) {
		s.warn("", fmt.Sprintf("the file holds exactly %d records, which is where Mem0's get_all stops unless asked for more; "+
			"if there are more, dump again with a higher top_k (limit in older versions)", count))
	}
	return err
}

func (s *stage) mem0Memory(r record) error {
	var m mem0Record
	var all metadata
	if err := cmp.Or(r.decode(&m), r.decode(&all)); err != nil {
		return err
	}
	if m.Memory == nil {
		return r.at.errorf("memory: is missing; every Mem0 record has its text there")
	}
	if strings.TrimSpace(*m.Memory) == "" {
		s.warn(r.at, "a record with an empty memory was left out")
		return nil
	}
	if m.ExpirationDate != "" {
		s.warn(r.at, "expiration_date is kept as metadata; the memory will not expire on that date")
	}
	maps.DeleteFunc(all, func(key string, value json.RawMessage) bool {
		return string(value) == "null" || slices.Contains(mem0Spent, strings.ToLower(key))
	})
	statement := api.Statement{ID: m.ID, Text: *m.Memory, Metadata: s.mergeMetadata(r.at, m.Metadata, all)}
	if when := cmp.Or(m.UpdatedAt, m.CreatedAt); when != "" {
		statement.ObservedAt = &when
	}
	if strings.EqualFold(cmp.Or(m.AttributedTo, m.Role), "assistant") {
		statement.SourceType = new("agent")
	}
	return s.memory(r.at, statement)
}

// mem0Relation reads an edge of Mem0's graph memory, whose ends have no type.
func (s *stage) mem0Relation(r record) error {
	var edge struct{ Source, Relationship, Target, Destination string }
	if err := r.decode(&edge); err != nil {
		return err
	}
	target := cmp.Or(edge.Target, edge.Destination)
	err := cmp.Or(text.CheckName("source", edge.Source), text.CheckName("relationship", edge.Relationship), text.CheckName("target", target))
	if err != nil {
		return r.at.wrap(err)
	}
	return s.relateNames(r.at, edge.Source, edge.Relationship, target)
}
