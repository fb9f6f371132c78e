package view

import (
	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
)

// Receipt returns the reply for a stored receipt.
func Receipt(r graphrepo.Receipt) api.Receipt {
	return api.Receipt{
		ID: r.ID, At: r.At, VectorsPurged: r.Purged, Operation: r.Operation, Actor: r.Actor, Reason: r.Reason,
		Counts: api.Counts{Deleted: r.Deleted, Weakened: r.Weakened, Entities: r.Entities, Relations: r.Relations},
	}
}

// MaxForgotten is the most ids in each list of a forgetting's reply.
const MaxForgotten = 100_000

// Forgotten returns the reply to a request that forgot memories.
func Forgotten(r graphrepo.Receipt, deleted, weakened []string) api.Forgotten {
	return api.Forgotten{
		Receipt:   Receipt(r),
		Deleted:   deleted[:min(len(deleted), MaxForgotten)],
		Weakened:  weakened[:min(len(weakened), MaxForgotten)],
		Truncated: max(len(deleted), len(weakened)) > MaxForgotten,
	}
}
