package forget

import (
	"log/slog"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/internal/dev/roomtest"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// said is a statement with the ids of its parents and of what it supersedes.
type said struct {
	id, source        string
	parents, replaces []string
}

// planOn stores statements, and then calls do in their transaction.
func planOn(t *testing.T, statements []said, do func(*record.Tx)) {
	store := record.New(roomtest.Graph(t), time.Now, slog.New(slog.DiscardHandler))
	roomtest.Must(t, store.Prepare(t.Context()))
	store.StopHolding()
	_, err := store.Write(t.Context(), "ns", func(tx *record.Tx) error {
		records := map[string]*memory.Record{}
		for _, s := range statements {
			at := tx.Next()
			if records[s.id] == nil {
				records[s.id] = memory.New(s.id, at)
			}
			w := memory.Write{Text: s.id, Source: s.source}
			for _, id := range s.parents {
				w.Parents = append(w.Parents, records[id].Ref())
			}
			for _, id := range s.replaces {
				w.Supersedes = append(w.Supersedes, records[id].Serial)
			}
			r := records[s.id]
			r.Apply(w, memory.UserInput, at)
			roomtest.Must(t, tx.SaveRecords(t.Context(), []*memory.Record{r}))
			var affected record.Affected
			affected.Add(r)
			_, err := tx.UpdateStatuses(t.Context(), affected)
			roomtest.Must(t, err)
		}
		do(tx)
		return nil
	})
	roomtest.Must(t, err)
}

func TestASharedMemoryStaysUnlessItCameFromWhatGoes(t *testing.T) {
	planOn(t, []said{
		{id: "rumour", source: "web"},
		{id: "confirmed", source: "web"}, {id: "confirmed", source: "user"},
		{id: "linked by the web", source: "web", parents: []string{"rumour"}}, {id: "linked by the web", source: "user"},
		{id: "linked by the user", source: "web"}, {id: "linked by the user", source: "user", parents: []string{"rumour"}},
	}, func(tx *record.Tx) {
		p := plan{Sweep: record.Sweep{Source: "web"}}
		var err error
		p.Remove, err = tx.Dependents(t.Context(), "web", true)
		roomtest.Must(t, err)
		shared, err := tx.Shared(t.Context(), "web")
		roomtest.Must(t, err)
		roomtest.Must(t, p.spareCorroborated(t.Context(), tx, shared))
		roomtest.Equal(t, "removed", memory.IDs(memory.Living(p.Remove)), []string{"rumour", "linked by the user"})
		roomtest.Equal(t, "weakened", memory.IDs(memory.Living(p.Retract)), []string{"confirmed", "linked by the web"})
	})
}

func TestOnlyWhatHasFadedIsPrunable(t *testing.T) {
	planOn(t, []said{{id: "old", source: "user"}, {id: "new", source: "user", replaces: []string{"old"}}}, func(tx *record.Tx) {
		f := New(nil, nil, nil, memory.DefaultPolicy, nil)
		for days, want := range map[int][]string{10: nil, 100: {"old", "new"}} {
			faded, err := f.prunable(t.Context(), tx, tx.Now.AddDate(0, 0, days))
			roomtest.Must(t, err)
			roomtest.Equal(t, "prunable", memory.IDs(memory.Living(faded)), want)
		}
	})
}
