package e2e

import (
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/lists"
)

// stalePlan has the form of a plan, and fits nothing.
const stalePlan = "000000000000000000000000"

func selected(c apitest.Client, selector string) []string {
	page := apitest.Call[api.Page[api.Found]](c, "POST", "find", `{"select": `+selector+`}`)
	return set(lists.Map(page.Items, func(f api.Found) string { return f.ID }))
}

func mentioning(words ...string) api.Forgetting {
	return api.Forgetting{Select: api.Selector{Mentions: words}}
}

func forgetSelected(c apitest.Client, request api.Forgetting) api.Forgotten {
	return apitest.Call[api.Forgotten](c, "POST", "forget", request)
}

func TestForgettingBySelection(t *testing.T) {
	subtests(t, map[string]func(*testing.T, apitest.Client){
		"mentions reads all of a memory": func(t *testing.T, c apitest.Client) {
			tagged, described, claiming := says("s", "tag", "plain"), says("s", "metadata", "plain"), says("s", "claim", "plain")
			tagged.Tags, described.Metadata, claiming.Claim = []string{"ann"}, api.Object(`{"to": ["Dear\nAnn"]}`), &api.Claim{Key: "boss", Value: "Ann"}
			c.Remember(tagged, described, claiming, says("s", "wide", "ＡＮＮ's turn"), says("s", "old", "Ask Ann"), says("s", "chinese", "我和Ann去见张伟了"),
				relates(says("s", "graph", "plain"), "Ann#person", "knows", "Bo#person"), says("s", "part", "Anna's annual planning"))
			c.Remember(says("s", "old", "Ask somebody"))
			equal(t, "a word", selected(c, `{"mentions": ["ann"]}`), []string{"chinese", "claim", "graph", "metadata", "old", "tag", "wide"})
			equal(t, "within Chinese", selected(c, `{"mentions": ["张伟", "%", ".*"]}`), []string{"chinese"})
			equal(t, "with a tag", selected(c, `{"mentions": ["ann"], "tags": ["ann"]}`), []string{"tag"})
			forgetSelected(c, mentioning("ann"))
			equal(t, "what is left", ids(apitest.All[api.Memory](c, "memories")), []string{"part"})
			equal(t, "entities", len(apitest.All[api.Entity](c, "entities")), 0)
		},
		"a cascade passes through wide and narrow generations": func(t *testing.T, c apitest.Client) {
			const width = 40
			var doomed []string
			remember := func(statements ...api.Statement) {
				c.Remember(statements...)
				doomed = append(doomed, lists.Map(statements, func(s api.Statement) string { return *s.ID })...)
			}
			remember(many(width, func(i int) api.Statement { return says("s", name("root", i), name("Ann ", i)) })...)
			remember(many(width, func(i int) api.Statement { return says("s", name("child", i), name("child ", i), name("root", i)) })...)
			c.Remember(says("s", "bystander", "stays"), says("s", "buried", "goes first", doomed...))
			remember(says("s", "summary", "a summary", "buried", "bystander"))
			remember(many(width, func(i int) api.Statement { return says("s", name("leaf", i), name("leaf ", i), "summary") })...)
			equal(t, "a plain delete", forgets(c, "DELETE", "memories/buried", nil), []string{"buried"})

			equal(t, "forgotten", set(forgetSelected(c, mentioning("ann")).Deleted), set(doomed))
			equal(t, "what is left", ids(apitest.All[api.Memory](c, "memories")), []string{"bystander"})
		},
		"selecting by nothing is refused": func(t *testing.T, c apitest.Client) {
			c.Remember(says("s", "m", "stays"))
			for _, selector := range []string{`{}`, `{"ids": []}`, `{"mentions": [" "]}`, `{"filter": {}}`, `{"ids": ["m"], "tags": []}`, `{"entity": ""}`} {
				equal(t, selector, refusalOf(c, "POST", "forget", `{"select": `+selector+`}`).Code, "invalid")
			}
			equal(t, "what is left", selected(c, `{"kinds": ["note"]}`), []string{"m"})
		},
		"a fact takes its turns and their replies": func(t *testing.T, c apitest.Client) {
			chat := api.Transcript{User: new("Emma"), Offset: new(0), Messages: []api.Message{
				said("", "I'm allergic to peanuts"), replied("Then skip the satay"), said("", "I live in Berlin"), replied("Nice"),
			}}
			got := send(c, "c", chat)
			request := api.Forgetting{Select: api.Selector{IDs: []string{got.Facts[0].ID}}, WithTurns: new(false), DryRun: true}
			equal(t, "without turns", forgetSelected(c, request).Deleted, request.Select.IDs)
			request.WithTurns, request.DryRun = nil, false
			forgetSelected(c, request)
			send(c, "c", chat)
			equal(t, "after a resend", set(textsOf(apitest.All[api.Memory](c, "memories"))), []string{"Emma lives in Berlin", "I live in Berlin", "Nice"})
		},
		"only what was confirmed goes": func(t *testing.T, c apitest.Client) {
			c.Remember(says("s", "first", "Ann is ill"))
			request := mentioning("Ann")
			request.DryRun, request.Reason = true, "ticket 7"
			request.Expect = forgetSelected(c, request).Plan
			request.DryRun = false
			c.Remember(says("s", "child", "She stays home", "first"))
			equal(t, "a stale plan", refusalOf(c, "POST", "forget", request).Code, "plan_changed")
			equal(t, "no plan at all", refusalOf(c, "DELETE", "memories/first?expect=yes", nil).Code, "invalid")
			equal(t, "on another route", refusalOf(c, "DELETE", "memories/first?cascade=true&expect="+request.Expect, nil).Code, "plan_changed")
			apitest.Call[api.Forgotten](c, "DELETE", "memories/child", nil)
			c.Remember(says("s", "other", "Bo is well"))
			receipt := apitest.Call[api.Receipt](c, "GET", "receipts/"+forgetSelected(c, request).ID, nil)
			equal(t, "the receipt", []any{receipt.Operation, receipt.Actor, receipt.Reason, receipt.Counts.Deleted}, []any{"forget", "local", "ticket 7", 1})
		},
		"one plan covers several namespaces": func(t *testing.T, c apitest.Client) {
			for namespace, text := range map[string]string{"t1": "Ann", "t2": "Bo", "t3": "Ann", "u": "Ann"} {
				c.In(namespace).Remember(says("s", "m", text))
			}
			request := api.ForgettingAcross{Across: api.Across{Namespaces: "t*"}, Forgetting: mentioning("ann")}
			request.DryRun = true
			request.Expect = apitest.Call[api.ForgottenAcross](c, "POST", "/v1/forget", request).Plan
			request.DryRun = false
			c.In("t3").Remember(says("s", "late", "Ann again"))
			equal(t, "a stale plan", refusalOf(c, "POST", "/v1/forget", request).Code, "plan_changed")
			equal(t, "the first namespace", selected(c.In("t1"), `{"ids": ["m"]}`), []string{"m"})

			apitest.Call[api.Forgotten](c.In("t3"), "DELETE", "memories/late", nil)
			forgetSelected(c.In("t1"), mentioning("ann")) // As a run that was cut short leaves it.
			receipts := apitest.Call[api.ForgottenAcross](c, "POST", "/v1/forget", request).Receipts
			equal(t, "the rest", lists.Map(receipts, func(r api.ForgottenIn) string { return r.Namespace }), []string{"t3"})
			equal(t, "outside the glob", selected(c.In("u"), `{"ids": ["m"]}`), []string{"m"})
		},
	})
}
