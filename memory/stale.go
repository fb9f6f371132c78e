package memory

// Kin is a memory or a trail with what staleness depends on.
type Kin struct {
	Node
	// ReplacedBy and ReplacedSince are those of its Timeline.
	ReplacedBy, ReplacedSince int64
	UnderminedSince           int64
}

// replacement is when an ancestor was replaced, and by what.
type replacement struct{ since, by int64 }

// replacements are the latest, and the latest by another memory. One of the two counts for any descendant.
type replacements [2]replacement

func (r *replacements) add(other replacement) {
	switch {
	case other.since > r[0].since && other.by != r[0].by:
		r[0], r[1] = other, r[0]
	case other.since > r[0].since:
		r[0] = other
	case other.since > r[1].since && other.by != r[0].by:
		r[1] = other
	}
}

// Undermined returns the UnderminedSince of each memory for which it must change. The kin must include all ancestors of each.
func Undermined(kin []Kin) map[int64]int64 {
	bySerial := make(map[int64]*Kin, len(kin))
	for i := range kin {
		bySerial[kin[i].Serial] = &kin[i]
	}
	known := map[int64]replacements{}
	var above func(*Kin) replacements
	above = func(k *Kin) replacements {
		found, done := known[k.Serial]
		if done {
			return found
		}
		known[k.Serial] = found // A write that closes a cycle is stored before it is refused.
		for _, serial := range k.Parents {
			if parent := bySerial[serial]; parent != nil {
				inherited := above(parent)
				found.add(replacement{parent.ReplacedSince, parent.ReplacedBy})
				found.add(inherited[0])
				found.add(inherited[1])
			}
		}
		known[k.Serial] = found
		return found
	}

	changes := map[int64]int64{}
	for i, k := range kin {
		found := above(&kin[i])
		since := found[0].since
		if found[0].by == k.Serial {
			since = found[1].since
		}
		if k.ID != "" && since != k.UnderminedSince {
			changes[k.Serial] = since
		}
	}
	return changes
}
