package e2e

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func TestFactsAreLearntFromTurns(t *testing.T) {
	subtests(t, map[string]func(*testing.T, apitest.Client){
		"plain sentences": func(t *testing.T, c apitest.Client) {
			for i, sentence := range []string{
				"I live in Berlin.", "I work at Siemens.", "I married Tom.", "I like jazz.", "I am allergic to peanuts.",
				"我住在杭州。", "我在阿里巴巴工作。", "我和李明结婚了。", "我喜欢爬山。", "我对海鲜过敏。", "我的生日是5月12日",
			} {
				got := send(c, name("c", i), api.Transcript{User: new(name("u", i)), Messages: []api.Message{said("", sentence)}})
				if len(got.Facts) != 1 {
					t.Fatalf("%s gives %v, want one fact", sentence, textsOf(got.Facts))
				}
				fact := getMemory(c, got.Facts[0].ID)
				equal(t, sentence+": quotes", fact.Quotes, got.Facts[0].Quotes)
				equal(t, sentence+": kind and parents", append(fact.DerivedFrom, fact.Kind), append(got.Turns, "fact"))
				equal(t, sentence+": the quote", fact.Quotes[0].MemoryID == got.Turns[0] && strings.Contains(sentence, fact.Quotes[0].Text), true)
				equal(t, sentence+": relations", len(apitest.All[api.Edge](c, "traverse?start="+name("u", i))), 1)
				equal(t, sentence+": has a year", strings.Contains(fact.Text, strconv.Itoa(apitest.Epoch.Year())), false)
			}
		},
		"what asserts nothing": func(t *testing.T, c apitest.Client) {
			got := talk(c, "c", said("", "If I moved to Oslo…"), said("", "Do I like jazz?"), replied("I live in Rome."), said("", "My sister lives in Riga"))
			equal(t, "the facts", textsOf(got.Facts), []string{"Emma's sister lives in Riga"})
		},
		"a short answer": func(t *testing.T, c apitest.Client) {
			question := talk(c, "c", replied("Where do you live?")).Turns[0]
			answer := talk(c, "c", said("", "Lisbon."))
			equal(t, "the fact", textsOf(answer.Facts), []string{"Emma lives in Lisbon"})
			equal(t, "its parents", answer.Facts[0].DerivedFrom, []string{question, answer.Turns[0]})
			c.Do("DELETE", "memories/"+question+"?cascade=true", nil)
			equal(t, "without the question", profileOf(c, "Emma"), nil)
		},
		"a fact stays while a turn supports it": func(t *testing.T, c apitest.Client) {
			a := talk(c, "a", said("2025-01-01", "I live in Berlin"), said("2025-02-01", "Yes, I live in Berlin."))
			talk(c, "b", said("2025-03-01", "i live in berlin"))
			d := talk(c, "d", said("2025-04-01", "I live in Berlin"))
			id := a.Facts[0].ID
			equal(t, "corroborations", getMemory(c, id).Provenance.CorroborationCount, 2)

			equal(t, "weakened by a revocation", apitest.Call[api.Forgotten](c, "POST", "sources/b/revoke", nil).Weakened, []string{id})
			for _, turn := range []string{d.Turns[0], a.Turns[0]} {
				equal(t, "weakened by a cascade", apitest.Call[api.Forgotten](c, "DELETE", "memories/"+turn+"?cascade=true", nil).Weakened, []string{id})
			}
			fact := getMemory(c, id)
			equal(t, "its sources and parents", append(fact.Provenance.Sources, fact.DerivedFrom...), []string{"a", a.Turns[1]})
			equal(t, "its quotes", len(fact.Quotes) == 1 && fact.Quotes[0].MemoryID == a.Turns[1], true)
			equal(t, "its times", fact.Valid[0].From.Format(time.DateOnly)+fact.Provenance.ObservedAt.Format(" "+time.DateOnly), "2025-02-01 2025-02-01")
			equal(t, "its edge's sources", apitest.All[api.Edge](c, "traverse?start=Emma")[0].Sources, []string{"a"})

			equal(t, "pruned", apitest.Call[api.Forgotten](c, "POST", "prune", nil).Deleted, []string{})
			last := apitest.Call[api.Forgotten](c, "DELETE", "memories/"+a.Turns[1]+"?cascade=true", nil)
			equal(t, "with its last turn", last.Counts, api.Counts{Deleted: 2, Entities: 2, Relations: 1})
		},
		"quotes go with their turn": func(t *testing.T, c apitest.Client) {
			got := talk(c, "c", said("", "I live in Berlin"), said("", "I like jazz"))
			c.Do("DELETE", "memories/"+got.Turns[0], nil)
			c.Remember(says("c", got.Turns[1], "Something else entirely"))
			equal(t, "the quotes", append(getMemory(c, got.Facts[0].ID).Quotes, getMemory(c, got.Facts[1].ID).Quotes...), nil)
		},
		"the later of two values in one request wins": func(t *testing.T, c apitest.Client) {
			talk(c, "a", said("2025-01-01", "I live in Berlin"))
			talk(c, "b", said("2025-02-01", "I live in Berlin"), said("2025-02-01", "I moved to Lisbon"))
			equal(t, "the profile", profileOf(c, "Emma"), []string{"Emma lives in Lisbon"})
		},
		"people keep apart": func(t *testing.T, c apitest.Client) {
			for user, home := range map[string]string{"u1": "Berlin", "u2": "Lisbon", "u3": "Berlin"} {
				send(c, user, api.Transcript{Metadata: api.Object(`{"user_id": "` + user + `"}`), Messages: []api.Message{said("", "I live in "+home)}})
			}
			talk(c, "other", said("", "I live in Oslo"))
			equal(t, "all", profileOf(c, "user"), []string{"user lives in Berlin", "user lives in Berlin", "user lives in Lisbon"})
			equal(t, "one's", profileOf(c, "user&filter="+url.QueryEscape(`{"user_id": "u2"}`)), []string{"user lives in Lisbon"})
			block := contextOf(c, api.ContextQuery{Query: "Where do I live?", Search: api.Search{Filter: api.Object(`{"user_id": "u2"}`)}})
			equal(t, block.Text, len(block.Memories) == 1 && strings.Contains(block.Text, "Lisbon"), true)
		},
		"a profile pages durable facts first": func(t *testing.T, c apitest.Client) {
			talk(c, "c", said("", "I am allergic to peanuts"), said("", "I live in Berlin"))
			c.Remember(relates(says("s", "n", "Emma owes a reply"), "Emma", "owes", "reply"))
			var paged []api.Memory
			for page := (api.Page[api.Memory]{}); len(paged) == 0 || page.NextCursor != ""; {
				page = apitest.Call[api.Page[api.Memory]](c, "GET", "profile?subject=Emma&limit=1&cursor="+page.NextCursor, nil)
				paged = append(paged, page.Items[0])
			}
			equal(t, "the order", textsOf(paged), []string{"Emma lives in Berlin", "Emma is allergic to peanuts", "Emma owes a reply"})
			equal(t, "a stranger's", profileOf(c, "Nobody"), nil)
		},
	})
}

func TestADenialSupersedesWhateverTheOrderOfArrival(t *testing.T) {
	sayings := []api.Message{said("2025-01-01", "I'm vegetarian"), said("2025-03-01", "I'm no longer vegetarian"), said("2025-05-01", "I'm vegetarian")}
	cases := map[string]func(*testing.T, apitest.Client){}
	for _, order := range [][]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		cases[fmt.Sprint(order)] = func(t *testing.T, c apitest.Client) {
			texts := make([][]string, len(sayings))
			for _, i := range order {
				texts[i] = textsOf(talk(c, name("c", i), sayings[i]).Facts)
			}
			copied := c.In(c.Namespace + " copied")
			apitest.Call[api.Imported](copied, "POST", "import", string(c.Do("GET", "export", nil).Body))
			for _, c := range []apitest.Client{c, copied} {
				for i, day := range []string{"2025-02-01", "2025-04-01", "2025-06-01"} {
					equal(t, "as of "+day, profileOf(c, "Emma&as_of="+day), texts[i])
				}
				equal(t, "superseded", len(apitest.All[api.Memory](c, "memories?status=superseded")), 2)
				c.Do("POST", "sources/c2/revoke", nil)
				equal(t, "without the last", profileOf(c, "Emma"), texts[1])
				c.Do("POST", "sources/c1/revoke", nil)
				equal(t, "without the denial", profileOf(c, "Emma"), texts[0])
			}
		}
	}
	subtests(t, cases)
}
