package forget

import (
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// DeleteEntity removes an entity with its relations and all their assertions.
func (f *Forgetter) DeleteEntity(ctx context.Context, namespace, id string, dryRun bool) (api.Forgotten, error) {
	return f.carryOut(ctx, namespace, order{operation: entityDeletion, dryRun: dryRun, makePlan: func(ctx context.Context, tx *record.Tx) (plan, error) {
		entity, err := record.FindEntity(ctx, tx, id)
		return plan{subjects: []string{entity.Key()}}, err
	}})
}

// DeleteRelation removes a relation with all its assertions.
func (f *Forgetter) DeleteRelation(ctx context.Context, namespace, id string, dryRun bool) (api.Forgotten, error) {
	return f.carryOut(ctx, namespace, order{operation: relationDeletion, dryRun: dryRun, makePlan: func(ctx context.Context, tx *record.Tx) (plan, error) {
		edge, err := record.FindRelation(ctx, tx, id)
		return plan{subjects: []string{edge.Key()}}, err
	}})
}
