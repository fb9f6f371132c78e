package neo4j

import (
	"context"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
)

// memories reads again if it met a commit halfway, which then has finished.
func (s scope) memories(ctx context.Context, name string, p params) ([]memory.Memory, error) {
	found, err := collect(ctx, s, name, p, decodeMemory)
	if slices.ContainsFunc(found, torn) {
		found, err = collect(ctx, s, name, p, decodeMemory)
	}
	return slices.DeleteFunc(found, torn), err
}

func (s scope) Memories(ctx context.Context, serials []int64) ([]memory.Memory, error) {
	return s.memories(ctx, "memory/by_serial", params{"serials": serials})
}

func (s scope) Named(ctx context.Context, ids, fingerprints []string) ([]memory.Memory, error) {
	return s.memories(ctx, "memory/named", params{"ids": ids, "fingerprints": fingerprints})
}

func (s scope) Refs(ctx context.Context, ids []string, serials []int64) ([]memory.Ref, error) {
	return collect(ctx, s, "memory/refs", params{"ids": ids, "serials": serials}, decodeRef)
}

func (s scope) Records(ctx context.Context, serials []int64) ([]*memory.Record, error) {
	return collect(ctx, s, "memory/records", params{"serials": serials}, decodeRecord)
}

func (s scope) List(ctx context.Context, f graphrepo.ListFilter) ([]memory.Memory, error) {
	name := "memory/list"
	if f.Source != "" {
		name = "memory/list_of_source"
	} else if f.Topic != "" {
		name = "memory/list_of_topic"
	}
	if f.NewestFirst {
		name += "_backwards"
	}
	return s.memories(ctx, name, params{"source": f.Source, "topic": f.Topic, "tag": f.TagKey, "status": string(f.Status), "after": f.After, "limit": f.Limit})
}

func (s scope) Save(ctx context.Context, records []*memory.Record, stamp graphrepo.Stamp) error {
	batches := map[string][]params{}
	for _, r := range records {
		name := "memory/update"
		if r.IsNew() {
			name = "memory/create"
		}
		replace, links := r.LinkChanges()
		change := s.changeParams(r)
		change["properties"] = recordProperties(s.namespace, r, stamp)
		change["relink"], change["unlink"] = replace, []int64{}
		if !replace {
			change["unlink"] = column(links, func(l memory.PlacedLink) int64 { return l.Parent })
		}
		batches[name] = append(batches[name], change)

		parents := column(links, func(l memory.PlacedLink) params {
			return params{"serial": l.Parent, "position": l.Position, "sole_source": l.SoleSource}
		})
		supersedes := column(r.Supersessions(), func(l memory.Supersession) params {
			return params{"serial": l.Serial, "observed_at": l.At.UTC(), "seq": l.Seq}
		})
		if len(parents)+len(supersedes) > 0 {
			batches["memory/link"] = append(batches["memory/link"], params{"serial": r.Serial, "parents": parents, "supersedes": supersedes})
		}
	}
	for _, name := range []string{"memory/create", "memory/update", "memory/link"} {
		if batch := batches[name]; batch != nil {
			if err := exec(ctx, s, name, params{"records": batch}); err != nil {
				return err
			}
		}
	}
	return nil
}

// changeParams returns the changes to a record's statements and versions. A statement
// is changed in place, so that a read which meets the commit does not miss it.
func (s scope) changeParams(r *memory.Record) params {
	outdated, statements := r.Changes()
	isStored := lists.Set(outdated)
	add, change := []params{}, []params{}
	for _, statement := range statements {
		if encoded := statementParams(s.namespace, r.Serial, statement); isStored[statement.Seq] {
			change = append(change, encoded)
		} else {
			add = append(add, encoded)
		}
	}
	removeVersions, addVersions := r.HistoryChanges()
	return params{
		"add": add, "change": change, "remove": slices.DeleteFunc(outdated, func(seq int64) bool { return r.Statement(seq) != nil }),
		"remove_versions": removeVersions,
		"add_versions":    column(addVersions, func(v memory.Version) params { return versionProperties(s.namespace, r.Serial, v) }),
	}
}

func (s scope) Remove(ctx context.Context, serials []int64) (graphrepo.Removal, error) {
	return one(ctx, s, "forget/remove", params{"serials": serials}, func(r row) graphrepo.Removal {
		return graphrepo.Removal{Topics: asList[string](r[0]), Superseded: asList[int64](r[1]), Trails: as[bool](r[2])}
	})
}

// Touch implements graphrepo.Store.
func (s *Store) Touch(ctx context.Context, namespace string, accesses map[int64]time.Time) error {
	list := make([]params, 0, len(accesses))
	for serial, at := range accesses {
		list = append(list, params{"serial": serial, "at": at.UTC()})
	}
	return exec(ctx, scope{s, namespace}, "memory/touch", params{"format": s.format, "accesses": list})
}
