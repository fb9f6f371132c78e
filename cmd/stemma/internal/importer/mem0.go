package importer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/text"
)

// mem0Record is the part of a record that becomes more than metadata.
type mem0Record struct {
	ID        json.RawMessage `json:"id"`
	Memory    json.RawMessage `json:"memory"`
	Metadata  json.RawMessage `json:"metadata"`
	CreatedAt json.RawMessage `json:"created_at"`
	UpdatedAt json.RawMessage `json:"updated_at"`
}

var (
	// mem0Bookkeeping are the keys that are no part of the id of a record without one.
	mem0Bookkeeping = []string{"hash", "score", "created_at", "updated_at"}
	// mem0Owners are the keys that searches filter on. Mem0's JavaScript client writes them as userId and so on.
	mem0Owners = []string{"user_id", "agent_id", "run_id", "app_id", "actor_id"}
	// mem0PageSizes are the numbers of records at which get_all stops by itself.
	mem0PageSizes = []int{20, 100, 1000}
)

func readMem0(in *input, s *stage) error {
	count := 0
	err := s.eachRecord(in, []string{"results", "relations"}, func(r record) error {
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
	var statement api.Statement
	if err := json.Unmarshal(m.Memory, &statement.Text); err != nil {
		return r.at.errorf("memory: %w", explain(err))
	}
	if strings.TrimSpace(statement.Text) == "" {
		s.warn(r.at, "a record with an empty memory was left out")
		return nil
	}
	var given metadata
	if object, _ := retype("metadata", m.Metadata); object != nil { // For metadata it has no error.
		if err := json.Unmarshal(object, &given); err != nil {
			return r.at.errorf("metadata: %w", explain(err))
		}
	}
	others, extras := all.without("id", "memory", "metadata"), metadata{}
	for key, value := range others {
		if slices.Contains(mem0Bookkeeping, strings.ToLower(key)) {
			extras[key] = value
			delete(others, key)
		}
	}
	for _, owner := range mem0Owners {
		if key, _ := others.scalar(bareKey(owner)); key != "" && others[owner] == nil {
			extras[owner] = others[key]
		}
	}
	statement.Metadata = s.mergeMetadata(r.at, given, others)
	if id := scalarText(m.ID); id != "" {
		statement.ID = &id
	} else if m.ID != nil && string(m.ID) != "null" {
		return r.at.errorf("id: expected a string that is not empty, or a number")
	}
	if when := cmp.Or(scalarText(m.UpdatedAt), scalarText(m.CreatedAt)); when != "" {
		statement.ObservedAt = &when
	} else {
		statement.ObservedAt = s.dateOf(r.at, others)
	}
	if key, _ := others.scalar("expirationdate"); key != "" {
		s.warn(r.at, "expiration_date is kept as metadata; the memory will not expire on that date")
	}
	// attributed_to is who said it, where Mem0 inferred the memory from a conversation.
	if _, speaker := others.scalar("attributedto", "role"); strings.EqualFold(speaker, "assistant") {
		statement.SourceType = new("agent")
	}
	return s.memoryWith(r.at, statement, extras)
}

// mem0Relation reads an edge of Mem0's graph memory, whose ends have no type.
func (s *stage) mem0Relation(r record) error {
	var edge struct{ Source, Relationship, Target, Destination string }
	var all metadata
	if err := cmp.Or(r.decode(&edge), r.decode(&all)); err != nil {
		return err
	}
	target := cmp.Or(edge.Target, edge.Destination)
	err := cmp.Or(text.CheckName("source", edge.Source), text.CheckName("relationship", edge.Relationship), text.CheckName("target", target))
	if err != nil {
		return r.at.wrap(err)
	}
	return s.relateNames(r.at, edge.Source, edge.Relationship, target, all.without("source", "relationship", "target", "destination"))
}
