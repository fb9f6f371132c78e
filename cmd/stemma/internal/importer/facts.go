package importer

import (
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
)

var wideSeparators = strings.NewReplacer(":", "：", "#", "＃")

// entityType turns another tool's type into one that an entity can have.
func (s *stage) entityType(at place, given string) string {
	if strings.TrimSpace(given) == "" {
		s.warn(at, "an entity without a type became a concept")
		return knowledge.Concept
	}
	fit := wideSeparators.Replace(given)
	if fit != given {
		s.warn(at, "a type can't hold : or #, so they became ： and ＃")
	}
	return fit
}

// entity stages an entity as the import's source asserts it.
func (s *stage) entity(at place, e api.EntityFact) error {
	if err := checkEntity(e); err != nil {
		return at.wrap(err)
	}
	key := knowledge.Entity{Type: e.Type, Name: e.Name}.Key()
	return s.fact(entityItem, at, key, api.EntityAssertion{EntityFact: e, Speaker: api.Speaker{SourceID: &s.options.Source}})
}

// relation stages a checked relation between two entities, and those of them that the file lacks.
func (s *stage) relation(at place, ends [2]knowledge.Entity, r api.RelationFact) error {
	for _, end := range ends {
		known, err := s.holds(entityItem, end.Key())
		if err == nil && !known {
			s.warn(at, "a relation names an entity that the file does not describe; it was added, as a concept if it has no type")
			err = s.entity(at, api.EntityFact{Type: end.Type, Name: end.Name})
		}
		if err != nil {
			return err
		}
	}
	// An id would miss an entity that the namespace has in another spelling, and a bare name could be ambiguous.
	r.Source, r.Target = ends[0].Name+"#"+ends[0].Type, ends[1].Name+"#"+ends[1].Type
	key := knowledge.Relation{Source: ends[0], Rel: r.Rel, Target: ends[1]}.Key()
	return s.fact(relationItem, at, key, api.RelationAssertion{RelationFact: r, Speaker: api.Speaker{SourceID: &s.options.Source}})
}

// relateNames stages a relation whose ends are literal names.
func (s *stage) relateNames(at place, from, rel, to string, extras metadata) error {
	var ends [2]knowledge.Entity
	for i, name := range []string{from, to} {
		var err error
		if ends[i], err = s.call(name, knowledge.Entity{Type: knowledge.Concept, Name: name}); err != nil {
			return err
		}
	}
	return s.relation(at, ends, api.RelationFact{Rel: rel, Meta: s.keep(at, nil, extras)})
}

func (s *stage) fact(kind itemKind, at place, key string, assertion any) error {
	body, err := encode(assertion)
	if err != nil {
		return at.wrap(err)
	}
	_, err = s.put(kind, at, key, digest(string(body)), body)
	return err
}

// call gives an entity a handle unless another has it, and returns the one that has it.
func (s *stage) call(handle string, e knowledge.Entity) (first knowledge.Entity, err error) {
	_, err = s.row(`INSERT INTO handles VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET type = type RETURNING type, name`,
		[]any{text.Canonical(handle), e.Type, e.Name}, &first.Type, &first.Name)
	return first, err
}

func (s *stage) called(handle string) (e knowledge.Entity, found bool, err error) {
	found, err = s.row(`SELECT type, name FROM handles WHERE handle = ?`, []any{text.Canonical(handle)}, &e.Type, &e.Name)
	return e, found, err
}
