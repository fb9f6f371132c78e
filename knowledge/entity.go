// Package knowledge holds entities, relations and their rules. It does no I/O.
package knowledge

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"

	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
)

// The Chinese spellings of types and relation names. They decide what is one
// entity or relation, so unlike the rules of extraction they can't be extended.
var (
	typeSpellings = map[string]string{
		"项目": "project", "技术": "technology", "决策": "decision", "日期": "date", "人物": "person", "技能": "skill", "工具": "tool",
	}
	relSpellings = map[string]string{
		"因果": "causes", "导致": "leads_to", "包含": "contains", "依赖": "depends_on", "触发": "triggers",
		"使用": "uses", "用于": "used_for", "产生": "produces", "继承": "inherits", "参与": "works_on",
	}
)

// TypeKind is the form in which types are compared.
func TypeKind(entityType string) string {
	entityType = text.Canonical(entityType)
	return cmp.Or(typeSpellings[entityType], entityType)
}

// RelKind is the form in which relation names are compared. It ignores case and width, and has one _ for any run of spaces, - and _.
func RelKind(rel string) string {
	rel = text.Fold(rel)
	words := strings.FieldsFunc(rel, func(r rune) bool { return r == '_' || r == '-' || unicode.IsSpace(r) })
	return cmp.Or(relSpellings[rel], strings.Join(words, "_"), rel)
}

// CheckType refuses what can't be an entity's type.
func CheckType(field, entityType string) error {
	if strings.ContainsAny(entityType, ":#") {
		return problem.Invalidf(field, "holds : or #, which ids and references use as separators; remove it")
	}
	return text.CheckName(field, entityType)
}

func digest(s string, bytes int) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:bytes])
}

// Entity is a typed name, spelt as it was first given.
type Entity struct {
	Type, Name string
}

// ID is the entity's public id.
func (e Entity) ID() string { return digest(e.Type+":"+e.Name, 8) }

// Key is the same for all spellings of one entity.
func (e Entity) Key() string { return digest(TypeKind(e.Type)+":"+text.Canonical(e.Name), 12) }

// Relation is a named edge between two entities.
type Relation struct {
	Source Entity
	Rel    string
	Target Entity
}

// ID is the relation's public id.
func (r Relation) ID() string { return digest(r.Source.ID()+"|"+r.Rel+"|"+r.Target.ID(), 8) }

// Key is the same for all spellings of one relation, and is never an entity's.
func (r Relation) Key() string {
	return digest(r.Source.Key()+"|"+RelKind(r.Rel)+"|"+r.Target.Key(), 13)
}

// Across returns the end that is not the given one.
func (r Relation) Across(from Entity) Entity {
	if r.Source == from {
		return r.Target
	}
	return r.Source
}

// Name is something that an entity of the namespace is called.
type Name struct {
	// Folded is its name or one of its aliases, after text.Fold.
	Folded string
	Entity Entity
	// Into is the entity that it has been merged into, or zero.
	Into Entity
}

// Chain is a rule of inference: First followed by Second implies Implies. All
// three are in the form of RelKind.
type Chain struct {
	Name                   string
	First, Second, Implies string
}
