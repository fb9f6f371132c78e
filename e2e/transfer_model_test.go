package e2e

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/archive"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// padding is long enough that an export sends what it holds after a line with it.
var padding = "t" + strings.Repeat(" ", 33<<10)

// pausingWriter calls pause with each piece that it has been given.
type pausingWriter struct {
	bytes.Buffer
	pause func(piece []byte)
}

func (w *pausingWriter) Write(p []byte) (int, error) {
	w.Buffer.Write(p)
	w.pause(p)
	return len(p), nil
}

// exportPausing is an export whose client does something else after each piece.
// It goes without a socket, whose buffers would decide when that is.
func exportPausing(s *apitest.Server, c apitest.Client, pause func(piece []byte)) string {
	c.T.Helper()
	w := &pausingWriter{pause: pause}
	write, err := s.HTTP.Service.Transfer.Export(context.Background(), c.Namespace)
	if err == nil {
		err = write(context.Background(), w)
	}
	if err != nil {
		c.T.Fatalf("the export: %v", err)
	}
	return w.String()
}

// exportWindow is what the model has been at each moment of an export.
type exportWindow struct {
	moments int
	states  map[*item][]view
	// claims, links and supersessions count the moments at which each held.
	claims               map[*claimed]int
	links, supersessions map[[2]*item]int
}

// ownView leaves out what depends on other memories, which an export may read at other moments.
func ownView(v view) view {
	v.Status, v.Parents, v.Stale, v.Confidence = "", nil, false, 0
	return v
}

func (w *exportWindow) observe(m *model) {
	w.moments++
	claims := slices.Clone(m.claims)
	links, supersessions := map[[2]*item]bool{}, map[[2]*item]bool{}
	for _, it := range m.live() {
		w.states[it] = append(w.states[it], ownView(m.view(it)))
		for _, e := range it.current() {
			claims = append(claims, e.claims...)
		}
		for _, ancestor := range m.live() {
			links[[2]*item{it, ancestor}] = slices.Contains(parentsOf(it), ancestor) ||
				slices.ContainsFunc(parentsOf(it), func(p *item) bool { return p.trail && slices.Contains(parentsOf(p), ancestor) })
			supersessions[[2]*item{it, ancestor}] = slices.Contains(supersededBy(it), ancestor)
		}
	}
	for _, c := range claims {
		w.claims[c]++
	}
	for pair := range links {
		if links[pair] {
			w.links[pair]++
		}
		if supersessions[pair] {
			w.supersessions[pair]++
		}
	}
}

// checkMemories wants all that lived throughout, and nothing in a state that it never had.
func (w *exportWindow) checkMemories(t *rapid.T, copied apitest.Client) {
	got := map[string]view{}
	for _, v := range views(copied) {
		got[v.ID] = v
	}
	maps.DeleteFunc(got, func(id string, _ view) bool { return strings.HasPrefix(id, "pad") })
	explained := map[string]bool{}
	for it, states := range w.states {
		matches := slices.ContainsFunc(states, func(v view) bool { return reflect.DeepEqual(v, ownView(got[it.id])) })
		explained[it.id] = explained[it.id] || matches
		if len(states) == w.moments && !matches {
			t.Fatalf("%s lived throughout as %+v, and the copy has %+v", it.id, states, got[it.id])
		}
	}
	for id, v := range got {
		if !explained[id] {
			t.Fatalf("the copy has %+v, which never was", v)
		}
	}
	for pair, moments := range w.links {
		child, ancestor := pair[0].id, pair[1].id
		if moments == w.moments && !slices.Contains(apitest.Call[api.Lineage](copied, "GET", "memories/"+ancestor+"/lineage", nil).Descendants, child) {
			t.Fatalf("%s no longer descends from %s", child, ancestor)
		}
	}
	for pair, moments := range w.supersessions {
		if moments == w.moments {
			equal(t, "the status of "+pair[1].id, got[pair[1].id].Status, "superseded")
		}
	}
}

func (w *exportWindow) checkGraph(t *rapid.T, copied apitest.Client) {
	entityDeletion{"pad"}.send(copied, nil)
	graph := graphOf(copied)
	for c, moments := range w.claims {
		if moments < w.moments || c.subject == "" {
			continue
		}
		v, exists := graph[c.subject]
		if !exists || c.source != "" && !slices.Contains(v.Sources, c.source) || c.memory != "" && !slices.Contains(v.Memories, c.memory) {
			t.Fatalf("%+v held throughout, and the copy has %+v", *c, v)
		}
	}
}

// checkPiece wants each statement and assertion that an export sends to be one that the model still has.
func checkPiece(t *rapid.T, m *model, piece []byte) {
	for data := range bytes.Lines(piece) {
		line, err := archive.Parse(data)
		if err != nil {
			t.Fatalf("%s: %v", data, err)
		}
		if a := line.Assertion; a != nil && m.revoked[a.Source] {
			t.Fatalf("an assertion of a revoked source was sent: %s", data)
		}
		if line.Record == nil || line.Record.Type == archive.TypeTrail || strings.HasPrefix(line.Record.ID, "pad") {
			continue
		}
		it := m.find(line.Record.ID)
		for _, s := range line.Record.Statements {
			if it == nil || !slices.ContainsFunc(it.log, func(e entry) bool { return e.source == s.Source && e.Text == s.Text }) {
				t.Fatalf("a forgotten statement was sent: %s", data)
			}
		}
	}
}

func TestAnExportDuringRandomOperationsAgreesWithTheModel(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s, runs := apitest.Start(t, stores, keywordsOnly), 0
		check(t, 6, func(t *rapid.T) {
			c, m := fresh(t, s, &runs), &model{revoked: map[string]bool{}}
			operate := func(op operation) {
				reply := op.send(c, &s.Clock)
				m.now = s.Clock.Now()
				equal(t, "whether it is refused", reply.Status >= 300, m.follow(t, op, reply) != "")
			}
			for i, id := range idPool {
				pad := says("pad", name("pad", i), padding)
				pad.SourceType = new("bootstrapped")
				for _, key := range []string{"a", "b", "c"} {
					pad.Entities = append(pad.Entities, api.EntityFact{Type: "thing", Name: "pad", Meta: api.Object(fmt.Sprintf(`{%q:%q}`, key, padding[:11<<10]))})
				}
				c.Remember(pad)
				operate(drawWrite(t, id, idsOf(m.all)))
				operate(drawOperation(t, idsOf(m.all)))
			}

			w := &exportWindow{states: map[*item][]view{}, claims: map[*claimed]int{}, links: map[[2]*item]int{}, supersessions: map[[2]*item]int{}}
			w.observe(m)
			pauses := 0
			lines := exportPausing(s, c, func(piece []byte) {
				checkPiece(t, m, piece)
				pauses++
				if pauses > 20 {
					return
				}
				for range pick(t, "operations", 1, 0, 2) {
					operate(drawOperation(t, idsOf(m.all)))
					w.observe(m)
				}
				if oneIn(t, "makes the export read again", 2) {
					apitest.Call[api.Forgotten](c, "DELETE", "memories/"+c.Remember(api.Statement{ID: new("pad-brief"), Text: "t"})[0].ID, nil)
				}
			})

			copied := fresh(t, s, &runs)
			report := importReporting(copied, lines)
			delete(report.Reasons, api.SkipConcurrent)
			delete(report.Reasons, api.SkipSourceInUse)
			equal(t, "other reasons for skips", report.Reasons, nil)
			w.checkMemories(t, copied)
			w.checkGraph(t, copied)
		})
	})
}
