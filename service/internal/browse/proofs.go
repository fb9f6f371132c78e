package browse

import (
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// Along a chain, proofs grow with the square of the page. So a page ends early once its edges name
// pagePremises premises in all, rest on pageEdges different ones, or join pageWitnesses sources and memories.
const (
	pagePremises  = 500_000
	pageEdges     = 10_000
	pageWitnesses = 2_000_000
)

// pageProofs holds the steps of one page with the stored edges that they rest on.
type pageProofs struct {
	steps    []provenStep
	premises int
	bySerial map[int64]*premise
	// keys are those of the stored edges, each once.
	keys []string
}

type provenStep struct {
	step
	premises []*premise
}

// premise is a stored edge whose digests have been worked out.
type premise struct {
	knowledge.Edge
	key, id string
}

// add takes a step, and reports whether the page has room for another.
func (p *pageProofs) add(s step) bool {
	if p.bySerial == nil {
		p.bySerial = map[int64]*premise{}
	}
	premises := lists.Map(s.via(), func(e knowledge.Edge) *premise {
		if p.bySerial[e.Serial] == nil {
			p.bySerial[e.Serial] = &premise{e, e.Key(), e.ID()}
			p.keys = append(p.keys, p.bySerial[e.Serial].key)
		}
		return p.bySerial[e.Serial]
	})
	p.steps = append(p.steps, provenStep{s, premises})
	p.premises += len(premises)
	return p.premises < pagePremises && len(p.keys) < pageEdges
}

// present returns the replies, and how many of the steps they cover. It passes over a step that has lost a premise.
func (p *pageProofs) present(evidence *view.Evidence) (replies []api.Edge, covered int) {
	replies = []api.Edge{}
	joined := 0
	for i, s := range p.steps {
		if joined >= pageWitnesses {
			return replies, i
		}
		keys := lists.Map(s.premises, func(p *premise) string { return p.key })
		if slices.ContainsFunc(keys, func(key string) bool { return !evidence.Has(key) }) {
			continue
		}
		if s.Rule == "" {
			replies = append(replies, evidence.Edge(s.premises[0].Edge))
			continue
		}
		for _, key := range keys {
			joined += evidence.Size(key)
		}
		reply := evidence.Inferred(s.Relation, keys)
		reply.Rule = s.Rule
		reply.Via = lists.Map(s.premises, func(p *premise) string { return p.id })
		replies = append(replies, reply)
	}
	return replies, len(p.steps)
}
