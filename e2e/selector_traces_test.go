package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func TestSelectorsAndQueriesAreKeptNowhere(t *testing.T) {
	selectors := []api.Selector{
		{IDs: []string{marker}}, {SourceIDs: []string{marker}}, {Tags: []string{marker}}, {Filter: api.Object(fmt.Sprintf(`{%q: %q}`, marker, marker))},
		{Mentions: []string{marker}}, {Entity: new(marker)},
	}
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		journal := newJournal(t)
		s := apitest.Start(t, stores, journalAt(journal))
		s.Remember(says("keeper", "kept", "Atlas stays"))
		places := map[string][]byte{}
		keep := func(place, method, path string, body any) {
			reply := s.Do(method, path, body)
			if reply.Status != 200 {
				t.Fatalf("%s %s: %d %s", method, path, reply.Status, reply.Body)
			}
			places[place] = append(places[place], reply.Body...)
		}

		for i, selector := range selectors {
			statement := secret(marker, marker)
			statement.Text = "Atlas and " + marker
			s.Remember(statement)
			search := api.Search{Query: "Atlas " + marker, Tags: selector.Tags, Filter: selector.Filter, Record: true, Reference: "answer"}
			recall := apitest.Call[api.SearchResult](s.Client, "POST", "search", search).RecallID
			equal(t, "the context has a record", contextOf(s.Client, api.ContextQuery{Search: search, Query: search.Query}).RecallID != "", true)
			equal(t, "found", foundIn(s.Client, "*", selector), []string{"test/" + marker})

			f := api.Forgetting{Select: selector, DryRun: true, Terms: api.Terms{Reason: "ticket 7"}}
			plan := apitest.Call[api.Forgotten](s.Client, "POST", "forget", f).Plan
			places["a plan"] = append(places["a plan"], plan...)
			f.DryRun, f.Expect = false, stalePlan
			equal(t, "a stale plan is refused", s.Do("POST", "forget", f).Status >= 400, true)
			if f.Expect = ""; i%2 == 0 {
				equal(t, "forgotten", forgets(s.Client, "POST", "forget", f), []string{marker})
			} else {
				equal(t, "the receipts", len(apitest.Call[api.ForgottenAcross](s.Client, "POST", "/v1/forget", forgettingIn("*", f)).Receipts), 1)
			}
			keep("a recall", "GET", "recalls/"+recall, nil)
			s.Do("POST", "forget", f) // Now nothing matches, and the entity is unknown.
			s.Do("POST", "find", api.Finding{Select: selector})
		}
		for _, refused := range []string{`{"select": {"observed_after": %q}}`, `{"select": {"kinds": [%q]}}`, `{"select": {%q: 1}}`, `{"select": {"filter": {"k": {%q: 1}}}}`} {
			equal(t, refused, s.Do("POST", "forget", fmt.Sprintf(refused, marker)).Status, 422)
		}

		keep("the receipts", "GET", "receipts", nil)
		keep("the recalls", "GET", "recalls?reference=answer", nil)
		keep("the journal as served", "GET", "/v1/admin/journal", nil)
		keep("the export", "GET", "export", nil)
		places["the journal"], places["the log"] = contentOf(t, journal), []byte(s.Log.String())
		for place, want := range map[string]string{"the receipts": "ticket 7", "the journal": "ticket 7", "the recalls": `"forgotten":true`, "the log": "/forget"} {
			if !strings.Contains(string(places[place]), want) {
				t.Errorf("%s: no %s, so the search is blind", place, want)
			}
		}
		for place, content := range storedBytes(t, stores) {
			places[place] = content
		}
		for place, content := range places {
			if shows(content, marker) {
				t.Errorf("the string is in %s", place)
			}
		}
	})
}
