package memory

import (
	"cmp"
	"slices"

	"github.com/stemma-memory/stemma/internal/lists"
)

// Ref names a memory for the stores and for people. That of a trail has no ID.
type Ref struct {
	Serial int64
	ID     string
}

// Ref returns the memory's.
func (m *Memory) Ref() Ref { return Ref{Serial: m.Serial, ID: m.ID} }

// Serials returns the serial of each reference.
func Serials(refs []Ref) []int64 { return lists.Map(refs, func(r Ref) int64 { return r.Serial }) }

// IDs returns the id of each reference.
func IDs(refs []Ref) []string { return lists.Map(refs, func(r Ref) string { return r.ID }) }

// Refs returns the reference of each node.
func Refs(nodes []Node) []Ref { return lists.Map(nodes, func(n Node) Ref { return n.Ref }) }

// Living returns the references that are not trails, oldest first.
func Living(refs []Ref) []Ref {
	refs = slices.DeleteFunc(slices.Clone(refs), func(r Ref) bool { return r.ID == "" })
	slices.SortFunc(refs, func(a, b Ref) int { return cmp.Compare(a.Serial, b.Serial) })
	return refs
}
