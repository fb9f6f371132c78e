package neo4j

import (
	"context"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

const beliefsPerRead = 2000

func decodeBelieved(r row) graphrepo.Believed {
	p := first[params](r)
	return graphrepo.Believed{Ref: decodeRef(row{p["serial"], p["id"]}), Belief: decodeBelief(p), Status: memory.Status(as[string](p["status"]))}
}

// vanished is true of a memory that was read as it was being deleted.
func vanished(b graphrepo.Believed) bool { return len(b.Belief.Contenders) == 0 }

func (s scope) Beliefs(ctx context.Context, accessedSince time.Time) (all []graphrepo.Believed, err error) {
	if accessedSince.IsZero() {
		err = s.EachBelief(ctx, func(b graphrepo.Believed) { all = append(all, b) })
		return all, err
	}
	all, err = collect(ctx, s, "memory/beliefs_accessed", params{"since": accessedSince.UTC()}, decodeBelieved)
	return slices.DeleteFunc(all, vanished), err
}

func (s scope) EachBelief(ctx context.Context, visit func(graphrepo.Believed)) error {
	for after := int64(0); ; {
		page, err := collect(ctx, s, "memory/beliefs", params{"after": after, "limit": beliefsPerRead}, decodeBelieved)
		for _, b := range page {
			if !vanished(b) {
				visit(b)
				after = b.Serial
			}
		}
		if err != nil || len(page) < beliefsPerRead {
			return err
		}
	}
}
