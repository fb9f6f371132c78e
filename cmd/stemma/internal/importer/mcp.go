package importer

import (
	"cmp"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
)

// mcpRecord is an entity or a relation of the MCP memory server.
type mcpRecord struct {
	Type string `json:"type"`

	Name         string   `json:"name"`
	EntityType   string   `json:"entityType"`
	Observations []string `json:"observations"`

	From         string `json:"from"`
	To           string `json:"to"`
	RelationType string `json:"relationType"`
}

// readMCP reads the file twice, because a relation may come before its ends.
func readMCP(in *input, s *stage) error {
	pass := func(wanted string, add func(place, mcpRecord) error) error {
		return eachRecord(in, []string{"entities", "relations"}, func(r record) error {
			var m mcpRecord
			if err := r.decode(&m); err != nil {
				return err
			}
			kind := text.Fold(m.Type)
			if kind == "" {
				kind = "entity"
				if r.list == "relations" || m.RelationType != "" {
					kind = "relation"
				}
			}
			switch kind {
			case wanted:
				return add(r.at, m)
			case "entity", "relation":
				return nil
			}
			return r.at.errorf(`type: %q is neither "entity" nor "relation"; correct or remove the record`, m.Type)
		})
	}
	if err := pass("entity", s.mcpEntity); err != nil {
		return err
	}
	return pass("relation", func(at place, m mcpRecord) error {
		err := cmp.Or(text.CheckName("from", m.From), text.CheckName("relationType", m.RelationType), text.CheckName("to", m.To))
		if err != nil {
			return at.wrap(err)
		}
		return s.relateNames(at, m.From, m.RelationType, m.To)
	})
}

func (s *stage) mcpEntity(at place, m mcpRecord) error {
	e := knowledge.Entity{Type: s.entityType(at, m.EntityType), Name: m.Name}
	if err := s.entity(at, api.EntityFact{Type: e.Type, Name: e.Name}); err != nil {
		return err
	}
	first, err := s.call(e.Name, e)
	if err != nil {
		return err
	}
	if first.Key() != e.Key() {
		s.warn(at, "the name repeats with another type; both entities are kept, and relations go to the first")
	}
	for _, observation := range m.Observations {
		if strings.TrimSpace(observation) == "" {
			s.warn(at, "an empty observation was left out")
			continue
		}
		// Alone, "Ships in March" would neither be found by its subject nor say what it is about.
		statement := api.Statement{Text: e.Name + ": " + observation, Entities: []api.EntityFact{{Type: e.Type, Name: e.Name}}}
		if err := s.memory(at, statement); err != nil {
			return err
		}
	}
	return nil
}
