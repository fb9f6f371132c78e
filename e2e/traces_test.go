package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/qdrant/go-client/qdrant"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

const marker = "zq7secretx"

// secret is a statement with the marker in every field that can carry a user's words.
func secret(source, id string, parents ...string) api.Statement {
	s := says(source, id, "Project Atlas uses Redis. "+marker+strings.Repeat(" and more "+marker, len(id)*50), parents...)
	object := api.Object(fmt.Sprintf(`{%q: %q}`, marker, marker))
	s.Tags, s.Metadata, s.Claim, s.Extract = []string{marker}, object, &api.Claim{Key: marker, Value: marker}, true
	s.Entities = []api.EntityFact{{Type: marker, Name: marker}, {Type: "thing", Name: "anchor", Meta: object, Aliases: []string{marker + " alias"}}}
	s.Relations = []api.RelationFact{
		{Source: "anchor", Rel: "contains", Target: "inner", Meta: object}, {Source: "inner", Rel: "contains", Target: marker}, {Source: "anchor", Rel: marker, Target: "inner"},
	}
	return s
}

func TestAForgottenStringLeavesNoTrace(t *testing.T) {
	faded := secret("chat", "m")
	faded.ObservedAt = new("2020-01-01")
	ways := []struct {
		name       string
		statements []api.Statement
		forget     string
	}{
		{"a plain delete, which leaves a trail", []api.Statement{secret("chat", marker), says("chat", "child", "harmless", marker)}, "DELETE memories/" + marker},
		{"a cascade", []api.Statement{says("chat", "m", "harmless"), secret("agent", "child", "m")}, "DELETE memories/m?cascade=true"},
		{"an old text", []api.Statement{secret("chat", "m"), says("chat", "m", "edited")}, "DELETE memories/m"},
		{"a revocation", []api.Statement{secret("leak", "m"), secret("agent", "child", "m")}, "POST sources/leak/revoke"},
		{"a retraction", []api.Statement{says("chat", "m", "harmless"), secret("leak", "m")}, `POST sources/leak/revoke {"keep_corroborated": true}`},
		{"pruning", []api.Statement{faded}, "POST prune"},
		{"a selector", []api.Statement{secret("chat", "m"), says("chat", "m", "edited")}, `POST forget {"select": {"mentions": ["` + marker + `"]}}`},
		{"erasure", []api.Statement{secret(marker, marker)}, "DELETE "},
	}
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		for i, way := range ways {
			c := s.In(name("way", i))
			c.Remember(relates(says("keeper", "kept", "stays"), "anchor#thing", "contains", "inner"))
			c.Remember(way.statements...)
			c.Do("PATCH", "memories/m", `{"tags": ["patched"]}`)
			entangle(c, i)
			// Neighbours make the embedded stores move rows about.
			c.Remember(many(150, func(i int) api.Statement { return says("keeper", name("n", i), strings.Repeat("filler ", i%40+1)) })...)
			c.Find(api.Search{Query: marker, MinConfidence: new(0.5), Record: true})
			if found := traces(t, s, c); len(found) < 3 {
				t.Fatalf("%s: before it, the marker shows only in %v, so the search for it is blind", way.name, found)
			}

			method, rest, _ := strings.Cut(way.forget, " ")
			path, body, _ := strings.Cut(rest, " ")
			equal(t, way.name+": vectors_purged", apitest.Call[api.Forgotten](c, method, path, body).VectorsPurged, true)
			equal(t, way.name+": traces", traces(t, s, c), nil)
		}
		s.Restart()
		apitest.Call[api.Reindexing](s.Client, "POST", "/v1/admin/reindex", nil)
		for i, way := range ways {
			equal(t, way.name+": traces after a restart and a reindex", traces(t, s, s.In(name("way", i))), nil)
		}
	})
}

// entangle closes the secret's period, and merges its entity one way or the other.
func entangle(c apitest.Client, round int) {
	holder := apitest.All[api.Memory](c, "memories?claim_key="+marker)
	if len(holder) == 0 {
		return
	}
	later := says("keeper", "later", "comes after")
	later.Supersedes = []string{holder[0].ID}
	c.Remember(later)
	secret := apitest.All[api.Entity](c, "entities?type="+marker)[0].ID
	plain := apitest.Call[api.Entity](c, "POST", "entities", `{"type": "thing", "name": "plain", "source_id": "keeper"}`).ID
	if round%2 == 0 {
		secret, plain = plain, secret
	}
	apitest.Call[api.Entity](c, "POST", "entities/"+secret+"/merge", api.Merge{Into: plain, Speaker: api.Speaker{SourceID: new("keeper")}})
}

// traces returns the places that show the marker.
func traces(t *testing.T, s *apitest.Server, c apitest.Client) (found []string) {
	places := storedBytes(t, s.Stores)
	places["the log"] = []byte(s.Log.String())
	for request, reply := range everyRoute(t, c) {
		places[request] = reply
	}
	for place, content := range places {
		if bytes.Contains(content, []byte(marker)) {
			found = append(found, place)
		}
	}
	return found
}

func storedBytes(t *testing.T, stores apitest.Stores) map[string][]byte {
	places := map[string][]byte{}
	if stores.DataDir != "" {
		files, _ := filepath.Glob(filepath.Join(stores.DataDir, "*"))
		for _, file := range files {
			places[filepath.Base(file)] = readFile(t, file)
		}
		return places
	}
	for _, record := range cypher(t, stores, "MATCH (n) RETURN properties(n) AS p UNION ALL MATCH ()-[r]->() RETURN properties(r) AS p") {
		places["Neo4j"] = fmt.Append(places["Neo4j"], record.Values...)
	}
	client, err := stores.Qdrant.Client()
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	points, err := client.Scroll(t.Context(), &qdrant.ScrollPoints{CollectionName: stores.Qdrant.Collection, Limit: new(uint32(5000)), WithPayload: qdrant.NewWithPayload(true)})
	if err != nil {
		t.Fatal(err)
	}
	places["Qdrant"] = fmt.Append(nil, points)
	return places
}

func readFile(t *testing.T, path string) []byte {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// routes returns "METHOD path" for each operation of the OpenAPI document, by its id.
func routes(c apitest.Client) map[string]string {
	document := apitest.Call[struct {
		Paths map[string]map[string]struct{ OperationID string }
	}](c, "GET", "/openapi.json", nil)
	all := map[string]string{}
	for path, methods := range document.Paths {
		for method, operation := range methods {
			all[operation.OperationID] = strings.ToUpper(method) + " " + path
		}
	}
	return all
}

// How everyRoute calls the operations that need more than a path: each entry is a query, a space and a body.
var probes = map[string][]string{
	"search":          {` {"query": "secret Atlas anchor more", "limit": 200, "include_outdated": true, "expand": true, "touch": false}`},
	"context":         {` {"query": "secret allergic Atlas", "subject": "user", "min_relevance": 0, "include_outdated": true, "touch": false}`},
	"profile":         {"", "?subject=anchor&include_outdated=true"},
	"extract":         {` {"text": "The anchor contains inner."}`},
	"traverse":        {"?start=anchor&direction=both&depth=5&infer=true", "?start=anchor&format=dot", "?start=anchor&as_of=2026-08-01&include_outdated=true"},
	"path":            {"?from=anchor&to=inner", "?from=anchor&to=inner&format=mermaid"},
	"assert-entity":   {` {"type": "thing", "name": "anchor"}`},
	"assert-entities": {` {"entities": [{"type": "thing", "name": "anchor"}]}`},
	"assert-relation": {` {"source": "anchor", "rel": "contains", "target": "inner"}`},
	"remember":        {` {"id": "kept", "text": "stays", "source_id": "keeper"}`},
	"list-memories":   {"", "?as_of=2026-08-01&include_outdated=true"},
	"list-conflicts":  {"", "?as_of=2026-08-01"},
	"merge-entity":    {` {"into": "nothing of this name"}`},
	"unmerge-entity":  {`?refused=true`},
	"patch-memory":    {` {"tags": ["patched"], "expected_version": 99}`},
	"delete-memory":   {"?cascade=true&dry_run=true"},
	"delete-entity":   {"?dry_run=true"},
	"delete-relation": {"?dry_run=true"},
	"erase-namespace": {"?dry_run=true"},
	"revoke-source":   {` {"dry_run": true}`},
	"find":            {` {"select": {"kinds": ["note", "turn", "fact"]}}`},
	"find-across":     {` {"namespaces": "$namespace", "select": {"kinds": ["note", "turn", "fact"]}}`},
	"forget":          {` {"select": {"entity": "anchor"}, "dry_run": true}`},
	"forget-across":   {` {"namespaces": "$namespace", "select": {"entity": "anchor"}, "dry_run": true}`},
	"prune":           {` {"dry_run": true}`},
	"reindex":         {` {"refused": "it is run once, at the end"}`},
}

var idField = regexp.MustCompile(`"id":"([^"]+)"`)

// everyRoute calls each operation of the OpenAPI document, with the ids that its list gives, and returns the replies.
func everyRoute(t *testing.T, c apitest.Client) map[string][]byte {
	replies := map[string][]byte{}
	for operation, route := range routes(c) {
		method, path, _ := strings.Cut(strings.ReplaceAll(route, "{ns}", c.Namespace), " ")
		ids := []string{""}
		if list, _, hasID := strings.Cut(path, "/{id}"); hasID {
			list = strings.Replace(list, "/relations", "/traverse?start=anchor&direction=both&depth=5", 1)
			for _, match := range idField.FindAllStringSubmatch(string(c.Do("GET", list, nil).Body), 6) {
				ids = append(ids, match[1])
			}
			ids = slices.Delete(ids, 0, 1)
		}
		calls := probes[operation]
		if calls == nil {
			calls = []string{""}
		}
		for _, call := range calls {
			query, body, _ := strings.Cut(strings.ReplaceAll(call, "$namespace", c.Namespace), " ")
			for _, id := range ids {
				reply := c.Do(method, strings.Replace(path, "{id}", id, 1)+query, body)
				if reply.Status >= 500 {
					t.Fatalf("%s: %d %s", route, reply.Status, reply.Body)
				}
				replies[route] = append(replies[route], reply.Body...)
			}
		}
	}
	return replies
}
