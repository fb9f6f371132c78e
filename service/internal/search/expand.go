package search

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
)

const (
	expandHops = 2
	// An entity with more edges or mentions than hubSize says nothing about any
	// one of them. Between fewLinks and that, each counts for less.
	hubSize  = 100
	fewLinks = 6
	// expandWidth is how many entities each hop goes on from.
	expandWidth = 32
	maxLeads    = 300

	// leadPull is how strongly the graph points at an entity that the query names.
	leadPull = 0.6
	// hopFade is what one step leaves of that, over an edge or from an entity to a mention.
	hopFade = 0.85
)

// lead is how strongly the graph points at something, and over which edges.
type lead struct {
	pull float64
	via  []knowledge.Edge
}

func (l lead) shared(among int) lead {
	l.pull *= hopFade / math.Sqrt(max(1, float64(among)/fewLinks))
	return l
}

func keepStronger[K comparable](leads map[K]lead, key K, l lead) {
	if l.pull > leads[key].pull {
		leads[key] = l
	}
}

func strongest[K cmp.Ordered](leads map[K]lead, n int) []K {
	keys := slices.SortedFunc(maps.Keys(leads), func(a, b K) int { return cmp.Or(cmp.Compare(leads[b].pull, leads[a].pull), cmp.Compare(a, b)) })
	return keys[:min(len(keys), n)]
}

// findLeads returns the memories that the entities named in a query lead to.
func findLeads(ctx context.Context, r graphrepo.GraphReader, extractor *rules.Rules, query string, viewpoint memory.Viewpoint) (map[int64]lead, error) {
	var names record.NameLookup
	names.AddText(query)
	catalog, err := names.Catalog(ctx, r)
	if err != nil {
		return nil, err
	}
	frontier := map[string]lead{}
	for _, entity := range extractor.Mentions(query, catalog.Names()) {
		frontier[catalog.Shown(entity).Key()] = lead{pull: leadPull}
	}

	leads, visited := map[int64]lead{}, map[string]bool{}
	for hop := 0; hop <= expandHops && len(frontier) > 0; hop++ {
		keys := strongest(frontier, expandWidth)
		around, err := r.Surroundings(ctx, keys, hubSize)
		if err != nil {
			return nil, err
		}
		maps.Copy(visited, lists.Set(keys))
		next := map[string]lead{}
		for _, key := range keys {
			here := around[key]
			for _, serial := range here.Mentions {
				keepStronger(leads, serial, frontier[key].shared(len(here.Mentions)))
			}
			if hop == expandHops {
				continue
			}
			here.Edges = slices.DeleteFunc(here.Edges, func(e graphrepo.Neighbour) bool { return !viewpoint.Shows(e.Validity) })
			slices.SortFunc(here.Edges, func(a, b graphrepo.Neighbour) int { return cmp.Compare(a.Serial, b.Serial) })
			for _, edge := range here.Edges {
				onward := frontier[key].shared(len(here.Edges))
				onward.via = append(slices.Clip(onward.via), edge.Edge)
				for _, serial := range edge.Memories {
					keepStronger(leads, serial, onward)
				}
				for _, end := range []string{edge.Source.Key(), edge.Target.Key()} {
					if !visited[end] {
						keepStronger(next, end, onward)
					}
				}
			}
		}
		frontier = next
	}
	kept := lists.Set(strongest(leads, maxLeads))
	maps.DeleteFunc(leads, func(serial int64, _ lead) bool { return !kept[serial] })
	return leads, nil
}
