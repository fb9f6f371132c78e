package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/stemma-memory/stemma/knowledge"
)

// rels names the pointers that become edges. WordNet also lists the inverse of each.
var rels = map[string]string{"@": "kind_of", "@i": "instance_of", "#m": "member_of", "#p": "part_of", "#s": "substance_of"}

// nouns is a graph of synsets, which are known by their position in entities.
type nouns struct {
	entities []knowledge.Entity
	edges    []edge
	// touching holds the positions of each synset's edges, either way.
	touching [][]int
}

type edge struct {
	from, to int
	rel      string
}

type pointer struct{ from, rel, to string }

// readNouns reads data.noun, in the format of wndb(5).
func readNouns(folder string) (*nouns, error) {
	path := filepath.Join(folder, "data.noun")
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	n, positions := &nouns{}, map[string]int{}
	var pointers []pointer
	for line := range strings.Lines(string(content)) {
		if strings.HasPrefix(line, " ") { // The licence.
			continue
		}
		fields := strings.Fields(line)
		own, err := parsePointers(fields)
		if err != nil {
			return nil, fmt.Errorf("%s: synset %d: %w", path, len(n.entities)+1, err)
		}
		pointers, positions[fields[0]] = append(pointers, own...), len(n.entities)
		n.entities = append(n.entities, knowledge.Entity{Type: "noun", Name: fields[4] + "." + fields[0]})
	}

	n.touching = make([][]int, len(n.entities))
	seen := map[pointer]bool{}
	for _, p := range pointers {
		to, known := positions[p.to]
		if !known {
			return nil, fmt.Errorf("%s: %s points to %s, which is missing", path, p.from, p.to)
		}
		if from := positions[p.from]; !seen[p] && from != to {
			n.touching[from], n.touching[to] = append(n.touching[from], len(n.edges)), append(n.touching[to], len(n.edges))
			n.edges, seen[p] = append(n.edges, edge{from, to, p.rel}), true
		}
	}
	if len(n.edges) == 0 {
		return nil, fmt.Errorf("%s has no relations", path)
	}
	return n, nil
}

func parsePointers(fields []string) (pointers []pointer, _ error) {
	malformed := errors.New("the line is not in the format of wndb(5)")
	if len(fields) < 7 {
		return nil, malformed
	}
	words, err := strconv.ParseUint(fields[3], 16, 8)
	at := 4 + 2*int(words)
	if err != nil || at >= len(fields) {
		return nil, malformed
	}
	count, err := strconv.ParseUint(fields[at], 10, 16)
	if err != nil || at+4*int(count) >= len(fields) {
		return nil, malformed
	}
	for i := range int(count) {
		if p := fields[at+1+4*i:]; rels[p[0]] != "" && p[2] == "n" {
			pointers = append(pointers, pointer{fields[0], rels[p[0]], p[1]})
		}
	}
	return pointers, nil
}

// distances is a breadth-first search that follows edges either way. It gives
// -1 for the synsets that are more than depth hops away.
func (n *nouns) distances(from, depth int) []int {
	hops := make([]int, len(n.entities))
	for i := range hops {
		hops[i] = -1
	}
	hops[from] = 0
	for queue := []int{from}; len(queue) > 0 && hops[queue[0]] < depth; queue = queue[1:] {
		for _, e := range n.touching[queue[0]] {
			if other := n.edges[e].from + n.edges[e].to - queue[0]; hops[other] < 0 {
				hops[other], queue = hops[queue[0]]+1, append(queue, other)
			}
		}
	}
	return hops
}

// edgesAround counts the edges that a walk of so many hops can follow.
func (n *nouns) edgesAround(from, depth int) (count int) {
	hops := n.distances(from, depth-1)
	for _, e := range n.edges {
		if hops[e.from] >= 0 || hops[e.to] >= 0 {
			count++
		}
	}
	return count
}
