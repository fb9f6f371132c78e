package write

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/roomtest"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// applied runs one batch on an empty record, without an index.
func applied(t *testing.T, statements ...api.Statement) (records []*memory.Record, err error) {
	store := record.New(roomtest.Graph(t), time.Now, slog.New(slog.DiscardHandler))
	roomtest.Must(t, store.Prepare(t.Context()))
	store.StopHolding()
	drafts := make([]Draft, len(statements))
	for i, s := range statements {
		drafts[i], err = NewDraft(s, time.Now())
		roomtest.Must(t, err)
	}
	_, err = store.Write(t.Context(), "ns", func(tx *record.Tx) (err error) {
		b := newMemoryBatch(tx, memory.UserInput, rules.Default())
		if records, err = b.State(t.Context(), drafts); err != nil {
			return err
		}
		return b.finish(t.Context())
	})
	return records, err
}

func TestABatchSeesItsOwnEarlierItems(t *testing.T) {
	records, err := applied(t,
		api.Statement{ID: new("tea"), Text: "Likes tea"},
		api.Statement{Text: "Likes tea", Origin: api.Origin{SourceID: new("chat")}},
		api.Statement{ID: new("order"), Text: "Order tea", DerivedFrom: []string{"tea"}},
		api.Statement{ID: new("tea"), Text: "Likes green tea"},
		api.Statement{ID: new("coffee"), Text: "Likes coffee", Supersedes: []string{"tea"}},
		api.Statement{Text: "Likes green tea"},
	)
	roomtest.Must(t, err)
	roomtest.Equal(t, "what the same text reaches", records[1].ID, "tea")
	roomtest.Equal(t, "the child of an edited memory is stale", records[2].Stale(), true)
	roomtest.Equal(t, "the replaced memory", records[0].Status, memory.Superseded)
	roomtest.Equal(t, "a superseded memory absorbs a write", records[5].ID == "tea", false)
}

func TestABatchRefusesLinksThatLeadNowhereOrBack(t *testing.T) {
	a := api.Statement{ID: new("a"), Text: "a"}
	for want, statements := range map[string][]api.Statement{
		"has no memory":                 {{Text: "b", DerivedFrom: []string{"a"}}, a},
		"derived_from: would lead back": {a, {ID: new("b"), Text: "b", DerivedFrom: []string{"a"}}, {ID: a.ID, Text: "a", DerivedFrom: []string{"b"}}},
		"supersedes: would lead back":   {a, {ID: new("b"), Text: "b", Supersedes: []string{"a"}}, {ID: a.ID, Text: "a", Supersedes: []string{"b"}}},
	} {
		if _, err := applied(t, statements...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
