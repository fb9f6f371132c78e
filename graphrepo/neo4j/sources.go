package neo4j

import (
	"context"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

func decodeSource(r row) graphrepo.Source {
	return graphrepo.Source{ID: as[string](r[0]), Memories: asInt(r[1]), Revoked: as[bool](r[2])}
}

func (s scope) Sources(ctx context.Context, after string, limit int) ([]graphrepo.Source, error) {
	return collect(ctx, s, "source/list", params{"after": after, "limit": limit}, decodeSource)
}

func (s scope) Source(ctx context.Context, id string) (*graphrepo.Source, error) {
	return optional(ctx, s, "source/get", params{"id": id}, decodeSource)
}

func (s scope) Revoked(ctx context.Context, ids []string) ([]string, error) {
	return collect(ctx, s, "source/revoked", params{"ids": ids}, first[string])
}

func (s scope) SetRevoked(ctx context.Context, source string, revoked bool) error {
	return exec(ctx, s, "source/set_revoked", params{"id": source, "revoked": revoked})
}

func (s scope) Shared(ctx context.Context, source string) ([]int64, error) {
	return collect(ctx, s, "source/shared", params{"source": source}, first[int64])
}

func (s scope) Dependents(ctx context.Context, source string, alone bool) ([]memory.Ref, error) {
	name := "source/dependents"
	if alone {
		name = "source/sole_dependents"
	}
	return collect(ctx, s, name, params{"source": source}, decodeRef)
}
