package faults

import (
	"fmt"
	"slices"

	"github.com/stemma-memory/stemma/api"
)

// entries are what the service has acknowledged to one worker, with parents before their children.
type entries []*entry

type entry struct {
	id      string
	texts   []string
	sources []string
	parent  *entry
	// deleted is true for one that was deleted alone, and still leads to its children.
	deleted bool
}

func (e *entry) text() string { return e.texts[len(e.texts)-1] }

func (e *entry) heard(source string) {
	if !slices.Contains(e.sources, source) {
		e.sources = append(e.sources, source)
		slices.Sort(e.sources)
	}
}

func (e *entry) compare(m api.Memory) error {
	if m.Text != e.text() || !slices.Equal(slices.Sorted(slices.Values(m.Provenance.Sources)), e.sources) {
		return fmt.Errorf("a write to %s was lost: got %q from %v, want %q from %v", e.id, m.Text, m.Provenance.Sources, e.text(), e.sources)
	}
	return nil
}

func (l entries) living() []*entry {
	return slices.DeleteFunc(slices.Clone(l), func(e *entry) bool { return e.deleted })
}

// cascade removes the chosen entries and their descendants, and returns those that were living.
func (l *entries) cascade(chosen func(*entry) bool) []*entry {
	var gone, kept entries
	for _, e := range *l {
		if chosen(e) || slices.Contains(gone, e.parent) {
			gone = append(gone, e)
		} else {
			kept = append(kept, e)
		}
	}
	*l = kept
	return gone.living()
}
