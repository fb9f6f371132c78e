package neo4j

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/knowledge"
)

func (s scope) AddSteps(ctx context.Context, steps []graphrepo.Step) error {
	return exec(ctx, s, "forget/add_steps", params{"steps": column(steps, func(step graphrepo.Step) params {
		return params{
			"seq": step.Seq, "receipt": step.Receipt, "kind": step.Kind, "source": orNull(step.Source), "serials": listOrNull(step.Serials),
			"renamings": listOrNull(column(step.Renamings, encodeRenaming)), "before": orNull(step.Before),
		}
	})})
}

func (s scope) TakeStep(ctx context.Context) (*graphrepo.Step, error) {
	p, err := one(ctx, s, "forget/take_step", nil, first[params])
	if p == nil {
		return nil, err
	}
	step := &graphrepo.Step{
		Seq: as[int64](p["seq"]), Receipt: as[string](p["receipt"]), Kind: as[string](p["kind"]),
		Source: as[string](p["source"]), Serials: asList[int64](p["serials"]), Before: as[int64](p["before"]),
	}
	for _, encoded := range asList[string](p["renamings"]) {
		var renaming knowledge.Renaming
		if json.Unmarshal([]byte(encoded), &renaming) != nil {
			return nil, errors.New("a stored renaming can't be read") // The decoder's own error could quote a name.
		}
		step.Renamings = append(step.Renamings, renaming)
	}
	return step, nil
}

func encodeRenaming(r knowledge.Renaming) string {
	encoded, _ := json.Marshal(r) // Strings and numbers always encode.
	return string(encoded)
}

// Sweeping implements graphrepo.Backlog.
func (s *Store) Sweeping(ctx context.Context) ([]string, error) {
	return collect(ctx, s, "forget/sweeping", nil, first[string])
}

func (s scope) Clear(ctx context.Context, keepReceipt string, limit int) (int, error) {
	return one(ctx, s, "namespace/clear", params{"keep": keepReceipt, "limit": limit}, decodeCount)
}

func (s scope) AddReceipt(ctx context.Context, r graphrepo.Receipt) error {
	return exec(ctx, s, "forget/add_receipt", params{"properties": params{
		"ns": s.namespace, "id": r.ID, "seq": r.Seq, "at": r.At.UTC(),
		"deleted": r.Deleted, "weakened": r.Weakened, "entities": r.Entities, "relations": r.Relations,
		"operation": orNull(r.Operation), "actor": orNull(r.Actor), "reason": orNull(r.Reason),
	}})
}

func (s scope) Receipts(ctx context.Context, after int64, limit int) ([]graphrepo.Receipt, error) {
	return collect(ctx, s, "forget/receipts", params{"after": after, "limit": limit}, decodeReceipt)
}

func (s scope) Receipt(ctx context.Context, id string) (*graphrepo.Receipt, error) {
	return optional(ctx, s, "forget/receipt", params{"id": id}, decodeReceipt)
}

func decodeReceipt(r row) graphrepo.Receipt {
	p := asProperties(r[0])
	return graphrepo.Receipt{
		ID: as[string](p["id"]), Seq: as[int64](p["seq"]), At: asTime(p["at"]),
		Deleted: asInt(p["deleted"]), Weakened: asInt(p["weakened"]),
		Entities: asInt(p["entities"]), Relations: asInt(p["relations"]), Purged: as[bool](r[1]),
		Operation: as[string](p["operation"]), Actor: as[string](p["actor"]), Reason: as[string](p["reason"]),
	}
}
