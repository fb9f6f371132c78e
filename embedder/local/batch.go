package local

const (
	// A part is much shorter than the window, because the vector of a long
	// passage says little about any one of its sentences.
	partTokens = 64

	// batchTokens is enough rows to hide the cost of reading the weights, and
	// few enough for the activations to stay in a core's cache.
	batchTokens = 144
)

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

// pack groups sequences, in order, into batches. A small load gets smaller
// batches, so that every core has one.
func pack(sequences [][]int32, cores int) [][][]int32 {
	total := 0
	for _, s := range sequences {
		total += len(s)
	}
	target := min(batchTokens, total/cores)
	var batches [][][]int32
	start, tokens := 0, 0
	for i, s := range sequences {
		tokens += len(s)
		if tokens >= target || i == len(sequences)-1 {
			batches = append(batches, sequences[start:i+1])
			start, tokens = i+1, 0
		}
	}
	return batches
}
