package neo4j

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
)

func (s scope) Adjacent(ctx context.Context, serials []int64, window int) ([]graphrepo.Adjacent, error) {
	found, err := collect(ctx, s, "memory/adjacent", params{"serials": serials, "window": window}, func(r row) graphrepo.Adjacent {
		return graphrepo.Adjacent{Memory: decodeMemory(r), To: as[int64](r[2]), Offset: asInt(r[3])}
	})
	return slices.DeleteFunc(found, func(a graphrepo.Adjacent) bool { return torn(a.Memory) }), err
}
