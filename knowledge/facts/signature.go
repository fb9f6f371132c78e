package facts

import (
	"math/bits"
)

// signature is a set of words, with one bit for each. Words may share a bit.
type signature [4]uint64

// maxNeeded is the most words in a signature that is still worth testing.
const maxNeeded = 24

func signatureOf(word string) (s signature) {
	var hash uint32
	for i := range len(word) {
		hash = (hash + uint32(word[i])) * 2654435761
	}
	bit := hash >> 24
	s[bit/64] = 1 << (bit % 64)
	return s
}

func (s signature) union(t signature) signature {
	return signature{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]}
}

func (s *signature) meets(t *signature) bool { return s[0]&t[0]|s[1]&t[1]|s[2]&t[2]|s[3]&t[3] != 0 }

func (s signature) size() (n int) {
	for _, part := range s {
		n += bits.OnesCount64(part)
	}
	return n
}

// needs returns sets of words. A pattern can match only where a word of each lies ahead.
func needs(sequence []node) (all []signature) {
	for _, n := range sequence {
		switch {
		case n.kind == literal:
			all = append(all, signatureOf(n.word))
		case (n.kind == oneOf || n.kind == ahead) && n.choice.need != signature{}:
			all = append(all, n.choice.need)
		}
	}
	return all
}

// commonNeed returns words of which every alternative needs one, or none if there are too many.
func commonNeed(alternatives []*alternative) (all signature) {
	for _, a := range alternatives {
		if len(a.needs) == 0 {
			return signature{}
		}
		fewest := a.needs[0]
		for _, need := range a.needs {
			if need.size() < fewest.size() {
				fewest = need
			}
		}
		if all = all.union(fewest); all.size() > maxNeeded {
			return signature{}
		}
	}
	return all
}
