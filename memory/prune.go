package memory

// Spare returns the doomed memories that must stay, because they have ended a
// period of one that stays, or kept it from being current. The rivals must include
// every memory that is not current, and all that share a topic with one.
func Spare(rivals []Rival, doomed map[int64]bool) map[int64]bool {
	blockers := map[int64][]int64{}
	var needed []int64
	for _, e := range replayAll(rivals, nil, nil) {
		if blockers[e.Serial] = e.blockers; !doomed[e.Serial] {
			needed = append(needed, e.blockers...)
		}
	}
	spared := map[int64]bool{}
	for i := 0; i < len(needed); i++ {
		if serial := needed[i]; doomed[serial] && !spared[serial] {
			spared[serial] = true
			needed = append(needed, blockers[serial]...)
		}
	}
	return spared
}
