package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
)

// mcpRecord is an entity or a relation of the MCP memory server.
type mcpRecord struct {
	Type string `json:"type"`

	Name         string            `json:"name"`
	EntityType   string            `json:"entityType"`
	Observations []json.RawMessage `json:"observations"`

	From         string `json:"from"`
	To           string `json:"to"`
	RelationType string `json:"relationType"`

	all metadata
}

// readMCP reads the file twice, because a relation may come before its ends.
func readMCP(in *input, s *stage) error {
	pass := func(wanted string, add func(place, mcpRecord) error) error {
		return s.eachRecord(in, []string{"entities", "relations"}, func(r record) error {
			var m mcpRecord
			if err := cmp.Or(r.decode(&m), r.decode(&m.all)); err != nil {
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
		return s.relateNames(at, m.From, m.RelationType, m.To, m.all.without("type", "from", "to", "relationtype"))
	})
}

func (s *stage) mcpEntity(at place, m mcpRecord) error {
	e := knowledge.Entity{Type: s.entityType(at, m.EntityType), Name: m.Name}
	extras := m.all.without("type", "name", "entitytype", "observations")
	if err := s.entity(at, api.EntityFact{Type: e.Type, Name: e.Name, Meta: s.keep(at, nil, extras)}); err != nil {
		return err
	}
	first, err := s.call(e.Name, e)
	if err != nil {
		return err
	}
	if first.Key() != e.Key() {
		s.warn(at, "the name repeats with another type; both entities are kept, and relations go to the first")
	}
	entityDate := s.dateOf(at, extras)
	for _, raw := range m.Observations {
		observation, own, err := mcpObservation(raw)
		if err != nil {
			return at.wrap(err)
		}
		if strings.TrimSpace(observation) == "" {
			s.warn(at, "an empty observation was left out")
			continue
		}
		// Alone, "Ships in March" would neither be found by its subject nor say what it is about.
		statement := api.Statement{Text: e.Name + ": " + observation, Entities: []api.EntityFact{{Type: e.Type, Name: e.Name}}}
		statement.ObservedAt = cmp.Or(s.dateOf(at, own), entityDate)
		inherited := maps.Clone(extras)
		maps.Copy(inherited, own)
		if err := s.memoryWith(at, statement, inherited); err != nil {
			return err
		}
	}
	return nil
}

// mcpObservation reads a string, or the object that forks of the server write in its place.
func mcpObservation(raw json.RawMessage) (observation string, extras metadata, err error) {
	var all metadata
	if json.Unmarshal(raw, &all) != nil {
		if observation = scalarText(raw); observation == "" && raw[0] != '"' {
			err = errors.New("observations: expected strings or objects")
		}
		return observation, nil, err
	}
	textKeys := []string{"text", "content", "observation", "value"}
	if key, observation := all.scalar(textKeys...); key != "" {
		return observation, all.without(strings.ToLower(key)), nil
	}
	for key, value := range all {
		if slices.Contains(textKeys, bareKey(key)) && (string(value) == `""` || string(value) == "null") {
			return "", nil, nil
		}
	}
	if len(all) > 0 {
		err = errors.New(`observations: an object has no text; put it under "text" or "content"`)
	}
	return "", nil, err
}
