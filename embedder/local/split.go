package local

// A part is much shorter than the window, because the vector of a long passage
// says little about any one of its sentences.
const partTokens = 64

// split returns tokens whole if they fit the window, and otherwise parts that
// each share a third with the next.
func split(tokens []int32, window int) [][]int32 {
	if len(tokens) <= window {
		return [][]int32{tokens}
	}
	size := min(partTokens, window)
	var parts [][]int32
	for start := 0; start+size < len(tokens); start += size - size/3 {
		parts = append(parts, tokens[start:start+size])
	}
	return append(parts, tokens[len(tokens)-size:])
}
