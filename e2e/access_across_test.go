package e2e

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/lists"
)

// shows reports whether content has a string of 6 bytes or more: plain, in hex, or at any offset in base64.
func shows(content []byte, s string) bool {
	forms := []string{s, hex.EncodeToString([]byte(s))}
	for skip := range 3 {
		whole := []byte(s[skip : skip+(len(s)-skip)/3*3])
		forms = append(forms, base64.StdEncoding.EncodeToString(whole), base64.URLEncoding.EncodeToString(whole))
	}
	for _, form := range forms {
		if bytes.Contains(content, []byte(form)) {
			return true
		}
	}
	return bytes.Contains(bytes.ToLower(content), []byte(s))
}

func findingIn(glob string, s api.Selector) api.FindingAcross {
	return api.FindingAcross{Across: api.Across{Namespaces: glob}, Finding: api.Finding{Select: s}}
}

func forgettingIn(glob string, f api.Forgetting) api.ForgettingAcross {
	return api.ForgettingAcross{Across: api.Across{Namespaces: glob}, Forgetting: f}
}

func foundIn(c apitest.Client, glob string, s api.Selector) []string {
	c.T.Helper()
	page := apitest.Call[api.Page[api.Found]](c, "POST", "/v1/find", findingIn(glob, s))
	return lists.Map(page.Items, func(f api.Found) string { return f.Namespace + "/" + f.ID })
}

// unlisted is in the names and the memories of the namespaces that no key but the root's has.
const unlisted = "unlisted"

// ownNames are made anew for each reply.
var ownNames = regexp.MustCompile(`"(id|plan|next_cursor)":"[^"]{12,}"`)

// askAcross returns what a key is told by requests that change nothing, page by page.
func askAcross(c apitest.Client) (replies []string) {
	ask := func(path string, body any) apitest.Reply {
		reply := c.Do("POST", path, body)
		if shows(fmt.Append(reply.Body, reply.Header), unlisted) {
			c.T.Fatalf("%s with %s names a namespace of others: %s", path, c.Key, reply.Body)
		}
		replies = append(replies, fmt.Sprint(path, " ", reply.Status, " ", ownNames.ReplaceAllString(string(reply.Body), "$1")))
		return reply
	}
	ana := api.Selector{Mentions: []string{"Ana"}}
	for _, q := range []api.FindingAcross{
		findingIn("*", ana), findingIn("m-"+unlisted, ana), findingIn("z*", ana), findingIn("*", api.Selector{}),
		findingIn("*", api.Selector{Entity: new("Ana")}), findingIn("*", api.Selector{Entity: new("Bea")}),
	} {
		ask("/v1/forget", forgettingIn(q.Namespaces, api.Forgetting{Select: q.Select, DryRun: true}))
		ask("/v1/forget", forgettingIn(q.Namespaces, api.Forgetting{Select: q.Select, DryRun: true, Terms: api.Terms{Expect: stalePlan}}))
		q.Limit = new(1)
		for more := true; more; more = q.Cursor != "" {
			q.Cursor = apitest.Decode[api.Page[api.Found]](c.T, ask("/v1/find", q)).NextCursor
		}
	}
	return replies
}

func TestAKeyLearnsNothingOfOtherNamespaces(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.NewServer(t, stores)
		var err error
		s.HTTP.Keys, err = access.ParseKeys("k3y-root:admin:*,k3y-read:read:*-team,k3y-mixed:write@desk:b-team,k3y-mixed:read@desk:n-team")
		succeed(t, err)
		s.Restart(keywordsOnly, journalAt(newJournal(t)))
		root, reader, mixed := withKey(s.Client, "k3y-root"), withKey(s.Client, "k3y-read"), withKey(s.Client, "k3y-mixed")
		for _, namespace := range []string{"b-team", "n-team"} {
			root.In(namespace).Remember(relates(says("s", "m", "Ana sings"), "Ana#person", "likes", "jazz#genre"), says("s", "n", "Ana rows"), says("s", "kept", "stays"))
		}
		ana := api.Forgetting{Select: api.Selector{Mentions: []string{"Ana"}}, DryRun: true}
		plan := apitest.Call[api.ForgottenAcross](mixed, "POST", "/v1/forget", forgettingIn("*", ana)).Plan
		alone := [][]string{askAcross(reader), askAcross(mixed)}

		// They sort before, between and after the key's own. In them Ana is ambiguous, and Bea exists.
		others := []string{"a-" + unlisted, "m-" + unlisted, "z-" + unlisted}
		for _, namespace := range others {
			root.In(namespace).Remember(relates(says("s", "m", "Ana is "+unlisted), "Ana#person", "likes", "Ana#"+unlisted), relates(says("s", "n", "Ana too"), "Bea#person", "likes", "jazz#genre"))
		}
		equal(t, "the replies once there are other namespaces", [][]string{askAcross(reader), askAcross(mixed)}, alone)
		equal(t, "what the root finds", len(foundIn(root, "*", ana.Select)), 10)
		for _, c := range []apitest.Client{reader, mixed} {
			equal(t, "what "+c.Key+" finds", foundIn(c, "*", ana.Select), []string{"b-team/m", "b-team/n", "n-team/m", "n-team/n"})
		}

		first := findingIn("*", ana.Select)
		first.Limit = new(1)
		borrowed := findingIn("*", ana.Select)
		borrowed.Cursor = apitest.Call[api.Page[api.Found]](root, "POST", "/v1/find", first).NextCursor
		if reply := reader.Do("POST", "/v1/find", borrowed); reply.Status >= 500 || shows(reply.Body, unlisted) {
			t.Errorf("with the root's cursor: %d %s", reply.Status, reply.Body)
		}
		ana.Expect, ana.DryRun = apitest.Call[api.ForgottenAcross](root, "POST", "/v1/forget", forgettingIn("*", ana)).Plan, false
		if reply := reader.Do("POST", "/v1/forget", forgettingIn("*", ana)); reply.Status != 403 || shows(reply.Body, unlisted) {
			t.Errorf("a reader with the root's plan: %d %s", reply.Status, reply.Body)
		}

		ana.Expect = plan
		receipts := apitest.Call[api.ForgottenAcross](mixed, "POST", "/v1/forget", forgettingIn("*", ana)).Receipts
		equal(t, "the receipts, under the plan from before there were others", lists.Map(receipts, func(r api.ForgottenIn) string {
			return fmt.Sprint(r.Namespace, " ", r.Actor, " ", set(r.Deleted))
		}), []string{"b-team desk [m n]"})
		equal(t, "what is left", len(foundIn(root, "*", ana.Select)), 8)
		for _, namespace := range append(others, "n-team") {
			equal(t, "the receipts of "+namespace, apitest.All[api.Receipt](root.In(namespace), "receipts"), nil)
		}
		equal(t, "a writer who resurrects", mixed.In("b-team").Do("POST", "import?resurrect=true", `{"text": "t"}`).Status, 403)
		equal(t, "the log holds a key", strings.Contains(s.Log.String(), "k3y"), false)
	})
}
