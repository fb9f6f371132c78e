package faults

import (
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/chatmock"
)

// likesItsMarker is the language model: it finds one fact in each turn.
func likesItsMarker(turn string) []chatmock.Fact {
	return []chatmock.Fact{{Predicate: "likes", Value: marker.FindString(turn), Quote: turn}}
}

// converse leaves jobs for the language model, and revokes conversations that may still have some.
func (w *worker) converse() error {
	const open = 3
	switch roll := w.random.IntN(10); {
	case len(w.chats) < open:
		w.chats = append(w.chats, &entry{id: w.name("chat")})
		return w.say(w.chats[len(w.chats)-1])
	case roll < 6:
		return w.say(w.chats[w.random.IntN(open)])
	case roll < 8:
		return w.read("POST", "context", api.ContextQuery{Query: "a note", Subject: new(w.chats[0].id)})
	}
	i := w.random.IntN(open)
	chat := w.chats[i]
	w.chats = slices.Delete(w.chats, i, i+1)
	return w.forget([]*entry{chat}, "POST", "sources/"+chat.id+"/revoke", api.Revocation{})
}

func (w *worker) say(chat *entry) error {
	offset := len(chat.texts)
	chat.texts = append(chat.texts, w.text())
	return w.write("conversations/"+chat.id+"/messages", api.Transcript{
		User: &chat.id, Offset: &offset, Messages: []api.Message{{Role: "user", Content: api.Text(chat.text())}},
	})
}

func (w *worker) page(chat *entry) api.ConversationPage {
	return apitest.Call[api.ConversationPage](w.client(0).In(w.namespace), "GET", "conversations/"+chat.id+"?limit=1000", nil)
}

func (w *worker) awaitFacts() {
	for _, chat := range w.chats {
		apitest.Await(w.t, "the model has read "+chat.id, func() bool { return w.page(chat).Pending == 0 })
	}
}

// auditChats wants each turn stored once, with its one fact. It returns the ids of both.
func (w *worker) auditChats() (ids []string) {
	for _, chat := range w.chats {
		page := w.page(chat)
		var want []string
		for _, text := range chat.texts {
			want = append(want, marker.FindString(text))
		}
		slices.Sort(want)
		for kind, memories := range map[string][]api.Memory{"turns": page.Turns, "facts": page.Facts} {
			var got []string
			for _, m := range memories {
				got, ids = append(got, marker.FindString(m.Text)), append(ids, m.ID)
			}
			if slices.Sort(got); !slices.Equal(got, want) {
				w.t.Errorf("the %s of %s are %v, want %v", kind, chat.id, got, want)
			}
		}
		w.facts.Add(int64(len(page.Facts)))
	}
	return ids
}
