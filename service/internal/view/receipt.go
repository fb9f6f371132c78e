package view

import (
	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
)

// Receipt returns the reply for a stored receipt.
func Receipt(r graphrepo.Receipt) api.Receipt {
	return api.Receipt{
		ID: r.ID, At: r.At, VectorsPurged: r.Purged,
		Counts: api.Counts{Deleted: r.Deleted, Weakened: r.Weakened, Entities: r.Entities, Relations: r.Relations},
	}
}

// maxForgotten is the most ids in each list of a forgetting's reply.
const maxForgotten = 100_000

// Forgotten returns the reply to a request that forgot memories.
func Forgotten(r graphrepo.Receipt, deleted, weakened []string) api.Forgotten {
	return api.Forgotten{
		Receipt:   Receipt(r),
		Deleted:   deleted[:min(len(deleted), maxForgotten)],
		Weakened:  weakened[:min(len(weakened), maxForgotten)],
		Truncated: max(len(deleted), len(weakened)) > maxForgotten,
	}
}
