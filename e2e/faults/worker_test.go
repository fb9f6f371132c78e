package faults

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// worker changes only its own memories and sources, and sends each change until
// it is acknowledged. So what it expects is exactly what must be stored.
type worker struct {
	*load
	number    int
	namespace string
	random    *rand.Rand

	expected entries
	// sources are those in use. A revoked one is replaced.
	sources [6]string
	names   int
	// chats are its conversations. The id of each is that of its source, and the texts are its turns.
	chats []*entry
	// lastGone is the memory that was forgotten last.
	lastGone *entry
}

func (w *worker) step() error {
	living := w.expected.living()
	if len(living) < 5 {
		return w.create(5, nil)
	}
	e := living[w.random.IntN(len(living))]
	switch roll := w.random.IntN(115); {
	case roll >= 100:
		return w.converse()
	case roll < 15:
		return w.create(1+w.random.IntN(4), nil)
	case roll < 30:
		return w.create(1, e)
	case roll < 38:
		return w.state(e, w.text())
	case roll < 46:
		return w.state(e, e.text())
	case roll < 51:
		return w.delete(e, false)
	case roll < 56:
		return w.delete(e, true)
	case roll < 59:
		return w.revoke()
	case roll < 70:
		return w.get(e)
	case roll < 75:
		return w.read("GET", "memories?limit=1000", nil)
	case roll < 80:
		return w.read("GET", "memories/"+e.id+"/history", nil)
	case roll < 90 && w.lastGone != nil:
		return w.read("POST", "search", api.Search{Query: w.lastGone.text()})
	}
	return w.read("POST", "search", api.Search{Query: e.text(), Limit: new(20)})
}

func (w *worker) name(kind string) string {
	w.names++
	return fmt.Sprintf("%s-%d-%d", kind, w.number, w.names)
}

func (w *worker) text() string {
	w.names++
	return fmt.Sprintf("a note about zq%dx%dz", w.number, w.names)
}

func (w *worker) source() *string {
	source := &w.sources[w.random.IntN(len(w.sources))]
	if *source == "" {
		*source = w.name("source")
	}
	return source
}

// insist sends a change until it is acknowledged.
func (w *worker) insist(method, path string, body any) error {
	for again := false; ; again = true {
		reply, answered, err := w.send(w.namespace, method, path, body)
		switch {
		case err != nil:
			return err
		case !answered:
			if !pause(w.t.Context(), 100*time.Millisecond) {
				return w.t.Context().Err()
			}
		case reply.Status < 300, again && method == "DELETE" && reply.Status == http.StatusNotFound:
			return nil
		default:
			return fmt.Errorf("%s %s: %d %s", method, path, reply.Status, reply.Body)
		}
	}
}

func (w *worker) create(n int, parent *entry) error {
	var batch api.Batch
	for range n {
		e := &entry{id: w.name("memory"), texts: []string{w.text()}, sources: []string{*w.source()}, parent: parent}
		statement := apitest.Says(e.sources[0], e.id, e.text())
		if parent != nil {
			statement.DerivedFrom = []string{parent.id}
		}
		w.expected = append(w.expected, e)
		batch.Memories = append(batch.Memories, statement)
	}
	return w.write("memories/batch", batch)
}

// state edits a memory, or with its own text corroborates it.
func (w *worker) state(e *entry, text string) error {
	source := *w.source()
	e.texts = append(e.texts, text)
	e.heard(source)
	return w.write("memories", apitest.Says(source, e.id, text))
}

func (w *worker) write(path string, body any) error {
	err := w.insist("POST", path, body)
	if err == nil {
		w.writes.Add(1)
	}
	return err
}

func (w *worker) delete(e *entry, cascade bool) error {
	gone := []*entry{e}
	if cascade {
		gone = w.expected.cascade(func(other *entry) bool { return other == e })
	}
	e.deleted = true
	return w.forget(gone, "DELETE", fmt.Sprintf("memories/%s?cascade=%t", e.id, cascade), nil)
}

func (w *worker) revoke() error {
	slot := w.source()
	source := *slot
	*slot = ""
	gone := w.expected.cascade(func(e *entry) bool { return slices.Contains(e.sources, source) })
	return w.forget(gone, "POST", "sources/"+source+"/revoke", api.Revocation{})
}

func (w *worker) forget(gone []*entry, method, path string, body any) error {
	if err := w.insist(method, path, body); err != nil {
		return err
	}
	number := w.forgettings.Add(1)
	w.memoriesGone.Add(int64(len(gone)))
	for _, w.lastGone = range gone {
		for _, text := range w.lastGone.texts {
			w.forgotten.Store(marker.FindString(text), number)
		}
	}
	return nil
}

func (w *worker) read(method, path string, body any) error {
	_, err := w.fetch(method, path, body)
	return err
}

// fetch returns nil if the service could not answer.
func (w *worker) fetch(method, path string, body any) ([]byte, error) {
	reply, answered, err := w.send(w.namespace, method, path, body)
	if err != nil || !answered {
		return nil, err
	}
	if w.reads.Add(1); reply.Status != http.StatusOK {
		return nil, fmt.Errorf("%s %s: %d %s", method, path, reply.Status, reply.Body)
	}
	return reply.Body, nil
}

func (w *worker) get(e *entry) error {
	body, err := w.fetch("GET", "memories/"+e.id, nil)
	if body == nil {
		return err
	}
	var m api.Memory
	if err := json.Unmarshal(body, &m); err != nil {
		return err
	}
	return e.compare(m)
}
