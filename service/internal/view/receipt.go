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
