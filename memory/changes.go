package memory

import (
	"reflect"
	"slices"
)

// Stored notes that the store holds the record as it is now.
func (r *Record) Stored() {
	if r.part != nil {
		replace, put := r.LinkChanges()
		if replace {
			clear(r.part.links)
		}
		r.part.place(put)
	}
	r.stored = append([]Statement{}, r.Statements...)
	r.storedVersions = r.versions()
}

// IsNew reports whether the store has yet to see the record.
func (r *Record) IsNew() bool { return r.stored == nil }

// Changes returns the statements to remove from the store, and those to add
// after that. A changed statement is in both.
func (r *Record) Changes() (remove []int64, add []Statement) {
	same := map[int64]bool{}
	for _, s := range r.Statements {
		if i, ok := findStatement(r.stored, s.Seq); ok && reflect.DeepEqual(r.stored[i], s) {
			same[s.Seq] = true
		} else {
			add = append(add, s)
		}
	}
	for _, s := range r.stored {
		if !same[s.Seq] {
			remove = append(remove, s.Seq)
		}
	}
	return remove, add
}

// HistoryChanges returns the numbers of the versions to remove from the store,
// and the versions to add after that.
func (r *Record) HistoryChanges() (remove []int, add []Version) {
	before, after := byNumber(r.storedVersions), r.versions()
	now := byNumber(after)
	for number, stored := range before {
		if !slices.Equal(stored, now[number]) {
			remove = append(remove, number)
			delete(before, number)
		}
	}
	return remove, slices.DeleteFunc(after, func(v Version) bool { return before[v.Version] != nil })
}

// byNumber allows for an imported history that uses a number twice.
func byNumber(versions []Version) map[int][]Version {
	groups := make(map[int][]Version, len(versions))
	for _, v := range versions {
		groups[v.Version] = append(groups[v.Version], v)
	}
	return groups
}

// PlacedLink is a link with a number that orders it among its memory's.
type PlacedLink struct {
	Link
	Position int
}

// LinkChanges returns the links to parents that the store must write. With
// replace they are all that the record has; otherwise its other links stay.
func (r *Record) LinkChanges() (replace bool, put []PlacedLink) {
	if r.part == nil || r.part.prefixes[everyKey] {
		for i, link := range r.Links() {
			put = append(put, PlacedLink{link, i})
		}
		return true, put
	}
	next := r.part.nextPosition
	for _, link := range r.Links() {
		stored, exists := r.part.links[link.Parent]
		if !exists {
			put = append(put, PlacedLink{link, next})
			next++
		} else if stored.SoleSource != "" && stored.SoleSource != link.SoleSource {
			put = append(put, PlacedLink{Link{Parent: link.Parent}, stored.Position})
		}
	}
	return false, put
}
