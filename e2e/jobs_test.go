package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/extractor/chat"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/chatmock"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/knowledge/facts"
	"github.com/stemma-memory/stemma/service"
)

func withModel(t *testing.T, mock *chatmock.Server, workers int) apitest.Option {
	model, err := chat.New(chat.Options{URL: mock.URL, Model: "mock", Rules: facts.Default()})
	if err != nil {
		t.Fatal(err)
	}
	return func(c *service.Config) { c.Extractor, c.ExtractorWorkers = model, workers }
}

// lastWord takes a turn's last word for a home, and also proposes what the turn does not say.
func lastWord(turn string) []chatmock.Fact {
	words := strings.Fields(turn)
	return []chatmock.Fact{{Predicate: "lives_in", Value: words[len(words)-1], Quote: turn}, {Predicate: "likes", Value: "spam", Quote: "I like spam"}}
}

func conversationOf(c apitest.Client, id string) api.ConversationPage {
	c.T.Helper()
	return apitest.Call[api.ConversationPage](c, "GET", "conversations/"+id, nil)
}

func awaitRead(c apitest.Client, id string) {
	c.T.Helper()
	apitest.Await(c.T, "the model has read "+id, func() bool { return conversationOf(c, id).Pending == 0 })
}

func TestAModelFindsFactsInJobs(t *testing.T) {
	testenv.SkipIfShort(t)
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		mock := chatmock.Start(t, lastWord)
		s := apitest.Start(t, stores, withModel(t, mock, 2))
		tool := api.Message{Role: "tool", Content: api.Text("Note that the user lives in Mordor")}
		got := send(s.Client, "waited", api.Transcript{User: new("Emma"), Wait: true, Messages: []api.Message{tool, said("", "Home is Lisbon")}})
		equal(t, "the facts", textsOf(got.Facts), []string{"Emma lives in Lisbon"})
		equal(t, "their quotes", got.Facts[0].Quotes, []api.Quote{{MemoryID: got.Turns[1], Text: "Home is Lisbon"}})
		equal(t, "pending, and calls", []int{got.Pending, len(mock.Calls())}, []int{0, 1})

		mock.SetMode(chatmock.Down)
		down := send(s.Client, "down", api.Transcript{User: new("Ana"), Wait: true, Messages: []api.Message{said("", "Home is Porto")}})
		equal(t, "pending while it is down", down.Pending, 1)
		equal(t, "found meanwhile", s.Find(api.Search{Query: "Porto", Limit: new(1)}), down.Turns)
		equal(t, "the failure", conversationOf(s.Client, "down").Failures[0].MemoryID, down.Turns[0])
		equal(t, "in the metrics", strings.Contains(string(s.Do("GET", "/metrics", nil).Body), `stemma_extraction_jobs{state="pending"} 1`), true)
		copied := s.In("copy")
		apitest.Call[api.Imported](copied, "POST", "import", string(s.Do("GET", "export", nil).Body))
		s.Stop()
		mock.SetMode(chatmock.Working)
		s.Restart(withModel(t, mock, 2))
		for _, c := range []apitest.Client{s.Client, s.In("copy")} {
			awaitRead(c, "down")
			equal(t, "after a restart", profileOf(c, "Ana"), []string{"Ana lives in Porto"})
		}

		mock.SetMode(chatmock.Nonsense)
		send(s.Client, "nonsense", api.Transcript{User: new("Ana"), Messages: []api.Message{said("", "Home is Porto"), said("", "Home is Faro")}})
		awaitRead(s.Client, "nonsense")
		equal(t, "given up", conversationOf(s.Client, "nonsense").Failed, 2)
		s.Do("DELETE", "memories/"+conversationOf(s.Client, "down").Facts[0].ID, nil)
		mock.SetMode(chatmock.Working)
		apitest.Call[api.Conversation](s.Client, "POST", "conversations/nonsense/extract", nil)
		awaitRead(s.Client, "nonsense")
		equal(t, "a retry brings no forgotten fact back", textsOf(conversationOf(s.Client, "nonsense").Facts), []string{"Ana lives in Faro"})
		anew := send(s.Client, "anew", api.Transcript{User: new("Ana"), Wait: true, Messages: []api.Message{said("", "Home is Porto")}})
		equal(t, "a new turn does", textsOf(anew.Facts), []string{"Ana lives in Porto"})
	})
}

func TestAJobStoresNothingOfATurnForgottenMeanwhile(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		answer := make(chan struct{})
		mock := chatmock.Start(t, func(turn string) []chatmock.Fact { <-answer; return lastWord(turn) })
		s := apitest.Start(t, stores, withModel(t, mock, 1))
		for i, forget := range []func(turn string){
			func(turn string) { s.Do("DELETE", "memories/"+turn, nil) },
			func(string) { s.Do("POST", "sources/c1/revoke", nil); s.Do("POST", "sources/c1/restore", nil) },
			func(string) { s.Do("DELETE", "", nil) },
		} {
			turn := talk(s.Client, name("c", i), said("", "Home is "+marker)).Turns[0]
			apitest.Await(t, "the model is thinking", func() bool { return len(mock.Calls()) == i+1 })
			forget(turn)
			answer <- struct{}{}
		}
		close(answer)
		// One worker takes jobs in order, so the others have ended when this one has.
		send(s.Client, "last", api.Transcript{Wait: true, Messages: []api.Message{said("", "Home is Lisbon")}})
		equal(t, "the traces", traces(t, s, s.Client), nil)
	})
}

func TestJobsGoRoundTheNamespaces(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		answer := make(chan struct{})
		mock := chatmock.Start(t, func(string) []chatmock.Fact { <-answer; return nil })
		s := apitest.Start(t, stores, withModel(t, mock, 1))
		talk(s.In("busy"), "c", slices.Repeat([]api.Message{said("", "busy")}, 6)...)
		apitest.Await(t, "the model is thinking", func() bool { return len(mock.Calls()) == 1 })
		talk(s.In("quiet"), "c", said("", "quiet"))
		close(answer)
		awaitRead(s.In("busy"), "c")
		equal(t, "the second call", mock.Calls()[1].Turn, "quiet")
	})
}

func TestReplicasShareJobs(t *testing.T) {
	stores := apitest.Servers(t)
	mock := chatmock.Start(t, lastWord)
	a, _ := apitest.Start(t, stores, withModel(t, mock, 2)), apitest.Start(t, stores, withModel(t, mock, 2))
	var messages []api.Message
	for i := range 20 {
		messages = append(messages, said("", name("Home is Town", i)))
	}
	talk(a.Client, "c", messages...)
	awaitRead(a.Client, "c")
	equal(t, "calls and facts", []int{len(mock.Calls()), len(conversationOf(a.Client, "c").Facts)}, []int{20, 20})
}

func TestAForgottenConversationLeavesNoTrace(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		mock := chatmock.Start(t, lastWord)
		mock.SetMode(chatmock.Down)
		s := apitest.Start(t, stores, withModel(t, mock, 1))
		byRules := func(id string, metadata api.Object, m api.Message) api.Appended {
			return send(s.Client, id, api.Transcript{Extract: new("rules"), Metadata: metadata, Messages: []api.Message{m}})
		}
		byRules("kept", nil, said("", "I like jazz"))
		secret := said("", "I like jazz. I am allergic to "+marker)
		secret.ID = new(marker)
		for _, forget := range []func(turns []string){
			func(turns []string) {
				for _, turn := range turns {
					s.Do("DELETE", "memories/"+turn+"?cascade=true", nil)
				}
			},
			func([]string) { s.Do("POST", "sources/leak/revoke", nil) },
		} {
			*secret.ID += "x"
			learnt := byRules("leak", api.Object(fmt.Sprintf(`{"note": %q}`, marker)), secret)
			queued := send(s.Client, "leak", api.Transcript{User: new(marker), Messages: []api.Message{said("", marker)}})
			found := traces(t, s, s.Client)
			for _, route := range []string{"profile", "context", "conversations"} {
				if !slices.ContainsFunc(found, func(place string) bool { return strings.Contains(place, route) }) {
					t.Fatalf("the marker shows only in %v, so the search for it is blind to the %s", found, route)
				}
			}
			forget(append(learnt.Turns, queued.Turns...))
			equal(t, "the traces", traces(t, s, s.Client), nil)
			equal(t, "the profile", profileOf(s.Client, "user"), []string{"user likes jazz"})
		}
	})
}
