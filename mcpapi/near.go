package mcpapi

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
)

const (
	maxNear = 5
	// maxCandidates is how many entities are compared for each fragment of a name.
	maxCandidates = 500
	// maxCompared is how many characters of a name count.
	maxCompared = 64
	minLikeness = 0.5
)

// nearNames returns the entities whose name or alias is most like a reference, apart from the one with the id except.
func nearNames(ctx context.Context, ns *client.Namespace, name, except string) ([]string, error) {
	if i := strings.LastIndexByte(name, '#'); i > 0 && i < len(name)-1 {
		name = name[:i]
	}
	name = foldedStart(name)
	scores := map[string]float64{}
	for _, fragment := range fragments(name) {
		compared := 0
		for e, err := range ns.Entities(ctx, api.EntityFilter{Q: fragment}) {
			if err != nil {
				return nil, err
			}
			if score := bestLikeness(name, e); score >= minLikeness && e.ID != except {
				scores[reference(e.Node)] = score
			}
			if compared++; compared == maxCandidates {
				break
			}
		}
		if len(scores) >= maxNear {
			break
		}
	}
	names := lists.SortedKeys(scores)
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(scores[b], scores[a]) })
	return lists.First(names, maxNear), nil
}

func foldedStart(name string) string {
	return strings.TrimSpace(string(lists.First([]rune(text.Fold(name)), maxCompared)))
}

// fragments returns the parts of a name to look for, the most telling first. A slip leaves one of them whole.
func fragments(name string) (parts []string) {
	letters := []rune(name)
	n := len(letters)
	all := append([]string{name}, lists.First(strings.Fields(name), 2)...)
	for _, length := range []int{n / 2, min(n/2, 2), min(n, 1)} {
		all = append(all, string(letters[:length]), string(letters[n-length:]))
	}
	for _, part := range all {
		if part = strings.TrimSpace(part); part != "" && !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	return parts
}

func bestLikeness(name string, e api.Entity) float64 {
	best := likeness(name, foldedStart(e.Name))
	for _, alias := range lists.First(e.Aliases, maxListed) {
		best = max(best, likeness(name, foldedStart(alias)))
	}
	if best < minLikeness && isVariant(name, e.Node) {
		return minLikeness
	}
	return best
}

// isVariant reports whether an entity may go by a name, as 张伟 does by 小张.
func isVariant(name string, n api.Node) bool {
	return slices.ContainsFunc(knowledge.Variants(knowledge.Entity{Type: n.Type, Name: n.Name}), func(v knowledge.Variant) bool { return v.Folded == name })
}

// likeness is the share of the longer name that needs no edit. A part of a name is near it too.
func likeness(a, b string) float64 {
	x, y := []rune(a), []rune(b)
	score := 1 - float64(editDistance(x, y))/float64(max(len(x), len(y)))
	if strings.Contains(b, a) || len(y) > 1 && strings.Contains(a, b) {
		return max(score, minLikeness)
	}
	return score
}

func editDistance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			replaced := diagonal
			if a[i] != b[j] {
				replaced++
			}
			diagonal = row[j+1]
			row[j+1] = min(replaced, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
