package httpapi

import (
	"slices"

	"github.com/stemma-memory/stemma/api"
)

// nearest keeps, of the lineage of id, the limit nearest ancestors and as many descendants.
func nearest(l api.Lineage, id string, limit int) api.Lineage {
	if limit == 0 || len(l.Ancestors) <= limit && len(l.Descendants) <= limit {
		return l
	}
	parents, children := map[string][]string{}, map[string][]string{}
	for _, e := range l.Edges {
		parents[e.Child] = append(parents[e.Child], e.Parent)
		children[e.Parent] = append(children[e.Parent], e.Child)
	}
	kept := map[string]bool{id: true}
	for _, next := range []map[string][]string{parents, children} {
		queue := []string{id}
		for i := 0; i < len(queue); i++ {
			for _, relative := range next[queue[i]] {
				if !kept[relative] && len(queue) <= limit {
					kept[relative] = true
					queue = append(queue, relative)
				}
			}
		}
	}
	dropped := func(id string) bool { return !kept[id] }
	l.Ancestors = slices.DeleteFunc(l.Ancestors, dropped)
	l.Descendants = slices.DeleteFunc(l.Descendants, dropped)
	l.Edges = slices.DeleteFunc(l.Edges, func(e api.LineageEdge) bool { return dropped(e.Child) || dropped(e.Parent) })
	l.Truncated = true
	return l
}
