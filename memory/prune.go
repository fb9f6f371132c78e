package memory

import "slices"

// Spare returns the doomed memories that must stay, because without them an
// outdated memory would become current. The rivals must include every memory
// that is not current, and all that share a topic with one.
func Spare(rivals []Rival, doomed map[int64]bool) map[int64]bool {
	spared := map[int64]bool{}
	goes := func(serial int64) bool { return doomed[serial] && !spared[serial] }
	stays := func(serial int64) bool { return !goes(serial) }
	bySerial := make(map[int64]Rival, len(rivals))
	for _, r := range rivals {
		bySerial[r.Serial] = r
	}
	contests := Contests(rivals)
	for {
		var survivors []Rival
		for _, r := range rivals {
			if !goes(r.Serial) {
				r.SupersededBy = slices.DeleteFunc(slices.Clone(r.SupersededBy), goes)
				survivors = append(survivors, r)
			}
		}
		changes := Judge(survivors)

		// A memory that is no longer superseded can win a contest, so those are mended first.
		var superseders, winners []int64
		for _, r := range rivals {
			if changes[r.Serial] != Current {
				continue
			}
			if len(r.SupersededBy) > 0 {
				superseders = append(superseders, slices.Max(r.SupersededBy))
			} else {
				winners = append(winners, contests[r.Claim.Topic()][0].Serial)
			}
		}
		needed := superseders
		if len(needed) == 0 {
			needed = slices.DeleteFunc(winners, stays)
		}
		if len(needed) == 0 {
			return spared
		}
		for _, serial := range needed {
			// Following a chain at once saves a round for each of its links.
			for goes(serial) {
				spared[serial] = true
				if r := bySerial[serial]; r.Claim == nil && len(r.SupersededBy) > 0 && !slices.ContainsFunc(r.SupersededBy, stays) {
					serial = slices.Max(r.SupersededBy)
				}
			}
		}
	}
}
