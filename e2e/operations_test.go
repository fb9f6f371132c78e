package e2e

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// check runs a property a few times from a fixed seed, unless -rapid.checks or -rapid.seed say otherwise.
func check(t *testing.T, checks int, property func(*rapid.T)) {
	for name, value := range map[string]string{"rapid.checks": fmt.Sprint(checks), "rapid.seed": "1", "rapid.nofailfile": "true"} {
		if !givenFlag(name) {
			if err := flag.Set(name, value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

func givenFlag(name string) bool {
	for _, arg := range os.Args {
		if len(arg) > len(name) && arg[1:len(name)+1] == name {
			return true
		}
	}
	return false
}

// The pools are small, so that operations keep running into each other.
var (
	idPool     = []string{"m0", "m1", "m2", "m3", "m4", "m5"}
	sourcePool = []string{"ann", "bob", "crm", "web"}
	textPool   = []string{"lives in Porto", "住在根特", "drives a red car"}
	entityPool = []string{"e0", "e1", "e2", "e3"}
	typePool   = []string{"user_input", "user_input", "agent", "tool_output", "bootstrapped"}
)

// An operation is one of these types.
type (
	write       struct{ api.Statement }
	corroborate struct {
		id string
		api.Origin
	}
	patch struct {
		id string
		api.Patch
	}
	deletion struct {
		id string
		api.Deletion
	}
	revocation struct {
		source string
		api.Revocation
	}
	entityAssertion   struct{ api.EntityAssertion }
	relationAssertion struct{ api.RelationAssertion }
	entityDeletion    struct{ name string }
	restoration       struct{ source string }
	pruning           struct{ dryRun bool }
	waiting           struct{ days int }
)

type operation interface {
	send(c apitest.Client, clock *apitest.Clock) apitest.Reply
}

func (o write) send(c apitest.Client, _ *apitest.Clock) apitest.Reply {
	return c.Do("POST", "memories", o.Statement)
}

func (o corroborate) send(c apitest.Client, _ *apitest.Clock) apitest.Reply {
	return c.Do("POST", "memories/"+o.id+"/corroborate", o.Origin)
}

func (o patch) send(c apitest.Client, _ *apitest.Clock) apitest.Reply {
	return c.Do("PATCH", "memories/"+o.id, o.Patch)
}

func (o deletion) send(c apitest.Client, _ *apitest.Clock) apitest.Reply {
	return c.Do("DELETE", fmt.Sprintf("memories/%s?cascade=%t&dry_run=%t", o.id, o.Cascade, o.DryRun), nil)
}

func (o revocation) send(c apitest.Client, _ *apitest.Clock) apitest.Reply {
	return c.Do("POST", "sources/"+o.source+"/revoke", o.Revocation)
}

func (o entityAssertion) send(c apitest.Client, _ *apitest.Clock) apitest.Reply {
	return c.Do("POST", "entities", o.EntityAssertion)
}

func (o relationAssertion) send(c apitest.Client, _ *apitest.Clock) apitest.Reply {
	return c.Do("POST", "relations", o.RelationAssertion)
}

func (o entityDeletion) send(c apitest.Client, _ *apitest.Clock) apitest.Reply {
	return c.Do("DELETE", thingPath(o.name), nil)
}

func thingPath(name string) string {
	sum := sha256.Sum256([]byte("thing:" + name))
	return fmt.Sprintf("entities/%x", sum[:8])
}

func (o restoration) send(c apitest.Client, _ *apitest.Clock) apitest.Reply {
	return c.Do("POST", "sources/"+o.source+"/restore", nil)
}

func (o pruning) send(c apitest.Client, _ *apitest.Clock) apitest.Reply {
	return c.Do("POST", "prune", fmt.Sprintf(`{"dry_run": %t}`, o.dryRun))
}

func (o waiting) send(c apitest.Client, clock *apitest.Clock) apitest.Reply {
	clock.Advance(time.Duration(o.days) * 24 * time.Hour)
	return c.Do("GET", "/healthz", nil)
}

func pick[T any](t *rapid.T, label string, pool ...T) T {
	return rapid.SampledFrom(pool).Draw(t, label)
}

// oneIn is true about that often, and shrinks to false.
func oneIn(t *rapid.T, label string, n int) bool {
	pool := make([]bool, n)
	pool[n/2] = true
	return pick(t, label, pool...)
}

func drawOrigin(t *rapid.T) api.Origin {
	o := api.Origin{SourceID: new(pick(t, "source", sourcePool...)), SourceType: new(pick(t, "type", typePool...)), IsExplicit: new(oneIn(t, "explicit", 4))}
	if days := pick(t, "age", 0, 7, 40, 200); days > 0 {
		o.ObservedAt = new(apitest.Epoch.AddDate(0, 0, -days).Format(time.DateOnly))
	}
	return o
}

func drawDetails(t *rapid.T) api.Patch {
	return api.Patch{
		Tags:     pick(t, "tags", nil, nil, []string{"a"}, []string{"b", "c"}, []string{}),
		Metadata: pick(t, "metadata", nil, nil, api.Object(`{"n":1}`), api.Object(`{"n":2}`)),
	}
}

func drawLifetime(t *rapid.T) api.Lifetime {
	return api.Lifetime{
		Durable:   pick(t, "durable", nil, nil, nil, nil, new(true), new(false)),
		ExpiresAt: pick(t, "expiry", nil, nil, nil, nil, new("2026-07-10"), new("2026-08-10"), new("never")),
	}
}

// pastTimes lie on and between those that are drawn.
func pastTimes() (times []*time.Time) {
	for _, days := range []int{-40, -10, 0} {
		times = append(times, new(apitest.Epoch.AddDate(0, 0, days)))
	}
	return times
}

func drawMeta(t *rapid.T) api.Object {
	return pick(t, "meta", nil, api.Object(`{"a":1}`), api.Object(`{"a":2}`), api.Object(`{"b":1}`))
}

func drawEntity(t *rapid.T) api.EntityFact {
	return api.EntityFact{Type: "thing", Name: pick(t, "entity", entityPool...), Meta: drawMeta(t), Aliases: pick(t, "aliases", nil, []string{"nick"}, []string{"别名"})}
}

func drawRelation(t *rapid.T) api.RelationFact {
	return api.RelationFact{
		Source: pick(t, "from", entityPool...) + "#thing", Rel: pick(t, "rel", "contains", "contains", "likes"), Target: pick(t, "to", entityPool...) + "#thing",
		Weight: new(pick(t, "weight", 1, 0.5)), Meta: drawMeta(t),
	}
}

// drawWrite links only to the given ids.
func drawWrite(t *rapid.T, id string, linkable []string) write {
	details := drawDetails(t)
	s := api.Statement{ID: &id, Text: pick(t, "text", textPool...), Origin: drawOrigin(t), Lifetime: drawLifetime(t), Tags: details.Tags, Metadata: details.Metadata}
	if oneIn(t, "claims", 2) {
		s.Claim = &api.Claim{Key: pick(t, "key", "home", "car"), Value: pick(t, "value", "x", "y", "Y", "z")}
	}
	if len(linkable) > 0 && oneIn(t, "derives", 2) {
		s.DerivedFrom = rapid.SliceOfN(rapid.SampledFrom(linkable), 1, 2).Draw(t, "parents")
	}
	if len(linkable) > 0 && oneIn(t, "supersedes", 4) {
		s.Supersedes = []string{pick(t, "superseded", linkable...)}
	}
	if oneIn(t, "has an entity", 3) {
		s.Entities = []api.EntityFact{drawEntity(t)}
	}
	if oneIn(t, "has a relation", 3) {
		s.Relations = []api.RelationFact{drawRelation(t)}
	}
	return write{s}
}

// drawOperation mostly names memories that exist.
func drawOperation(t *rapid.T, existing []string) operation {
	if len(existing) == 0 || oneIn(t, "any id", 16) {
		existing = idPool
	}
	id, source, dryRun := pick(t, "target", existing...), pick(t, "of", sourcePool...), oneIn(t, "dry run", 8)
	switch pick(t, "operation", "write", "write", "corroborate", "write", "delete", "write", "revoke", "write", "restore", "write", "patch", "write", "prune", "restore", "wait", "write",
		"entity", "write", "relation", "delete entity") {
	case "entity":
		return entityAssertion{api.EntityAssertion{EntityFact: drawEntity(t), Speaker: api.Speaker{SourceID: pick(t, "speaker", nil, &source)}}}
	case "relation":
		return relationAssertion{api.RelationAssertion{RelationFact: drawRelation(t), Speaker: api.Speaker{SourceID: pick(t, "speaker", nil, &source)}}}
	case "delete entity":
		return entityDeletion{pick(t, "entity", entityPool...)}
	case "corroborate":
		return corroborate{id, drawOrigin(t)}
	case "patch":
		return patch{id, api.Patch{Tags: []string{"patched"}, Metadata: drawDetails(t).Metadata, Lifetime: drawLifetime(t)}}
	case "delete":
		return deletion{id, api.Deletion{Cascade: oneIn(t, "cascade", 3), DryRun: dryRun}}
	case "revoke":
		return revocation{source, api.Revocation{KeepCorroborated: !oneIn(t, "all", 3), DryRun: dryRun}}
	case "restore":
		return restoration{source}
	case "prune":
		return pruning{dryRun}
	case "wait":
		return waiting{pick(t, "days", 1, 20)}
	}
	return drawWrite(t, pick(t, "id", idPool...), existing)
}

// fresh returns a client for a namespace that no run of a property has used.
func fresh(t *rapid.T, s *apitest.Server, runs *int) apitest.Client {
	*runs++
	c := s.In(name("run", *runs))
	c.T = t
	return c
}
