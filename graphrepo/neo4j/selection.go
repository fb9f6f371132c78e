package neo4j

import (
	"context"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

func (s scope) Wordings(ctx context.Context, after int64, limit int) ([]graphrepo.Wording, error) {
	return collect(ctx, s, "memory/wordings", params{"after": after, "limit": limit}, func(r row) graphrepo.Wording {
		return graphrepo.Wording{
			Serial: first[int64](r), Revised: asInt(r[1]) > 1, Metadata: memory.Metadata(as[string](r[2])),
			Words: append(column(r[4:], as[string]), asList[string](r[3])...),
		}
	})
}

func (s scope) AssertionsWithin(ctx context.Context, after, last int64) ([]knowledge.Assertion, error) {
	return collect(ctx, s, "assertion/within", params{"after": after, "last": last}, decodeAssertion)
}

func (s scope) DescendantsOf(ctx context.Context, serials []int64) ([]memory.Ref, error) {
	return reach(ctx, s, downwards, serials, decodeRef)
}
