package graphrepo

import (
	"cmp"
	"slices"

	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// Role says whether a witness is a source or a memory.
type Role string

// The roles. They are stored.
const (
	SourceRole Role = "source"
	MemoryRole Role = "memory"
)

// Witness is a source or a memory that has an active assertion which holds a subject.
type Witness struct {
	ID string
	// Since is the Seq of the assertion that made it one.
	Since int64
}

// Witnesses are those of one subject in one role.
type Witnesses struct {
	Count int
	// Latest come newest first.
	Latest []Witness
}

// Summary is the newest evidence of an entity or a relation. Its cost does not depend on how much older evidence there is.
type Summary struct {
	Sources, Memories Witnesses
	// Last has the Seq, At and Weight of the newest assertion that holds the subject.
	Last knowledge.Testimony
	// Descriptions have the Seq, Meta and Aliases of the subject's own assertions that give any, newest first.
	Descriptions []knowledge.Testimony
	// Validity is that of a relation, and Merged are those that an entity stands for, oldest first.
	Validity memory.Validity
	Merged   []knowledge.Entity
}

// WitnessChange is how the number of a witness's assertions that hold a subject changes.
type WitnessChange struct {
	Subject string
	Role    Role
	// Witness has the Since that counts if it is a new one.
	Witness
	By int
}

// WitnessChanges returns what removing some assertions and adding others comes to, with each witness of a subject once.
func WitnessChanges(removed, added []knowledge.Assertion) []WitnessChange {
	type witnessKey struct {
		subject string
		role    Role
		id      string
	}
	var changes []WitnessChange
	places := map[witnessKey]int{}
	count := func(key witnessKey, seq int64, by int) {
		if key.id == "" {
			return
		}
		if _, known := places[key]; !known {
			places[key] = len(changes)
			changes = append(changes, WitnessChange{Subject: key.subject, Role: key.role, Witness: Witness{key.id, seq}})
		}
		changes[places[key]].By += by
	}
	countAll := func(assertions []knowledge.Assertion, by int) {
		for _, a := range assertions {
			for _, subject := range a.Held() {
				count(witnessKey{subject, SourceRole, a.Source}, a.Seq, by)
				count(witnessKey{subject, MemoryRole, a.MemoryID}, a.Seq, by)
			}
		}
	}
	countAll(added, +1)
	countAll(removed, -1)

	changes = slices.DeleteFunc(changes, func(c WitnessChange) bool { return c.By == 0 })
	// Neighbours in a store's index are then written together.
	slices.SortStableFunc(changes, func(a, b WitnessChange) int { return cmp.Compare(a.Subject, b.Subject) })
	return changes
}
