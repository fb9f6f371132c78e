// Package converse takes the messages of conversations in as turns, and learns
// facts from them: by rules at once, or by a language model in durable jobs. It
// stores through package write, and is the only holder of the language model.
package converse

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/extractor"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge/facts"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/jobs"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/view"
	"github.com/stemma-memory/stemma/service/internal/write"
)

// Config holds what conversations use.
type Config struct {
	Store    *record.Store
	Memories *write.Memories
	Rules    *facts.Rules
	// Model is nil for none. It reads up to Workers turns at once.
	Model    extractor.Extractor
	Workers  int
	Policy   memory.Policy
	TimeZone *time.Location
	Log      *slog.Logger
}

// Conversations appends to conversations, and runs their jobs.
type Conversations struct {
	config Config
	// queued wakes the workers when this replica has added a job.
	queued chan struct{}
}

// New returns conversations whose jobs wait for RunJobs.
func New(c Config) *Conversations { return &Conversations{config: c, queued: make(chan struct{}, 1)} }

// Append stores the messages that a conversation has not seen, all or none, and learns from them.
func (c *Conversations) Append(ctx context.Context, namespace, id string, t api.Transcript) (api.Appended, error) {
	req, err := c.check(id, t)
	if err != nil {
		return api.Appended{}, err
	}
	var a *appender
	stored, err := c.config.Memories.Commit(ctx, namespace, func(b *write.MemoryBatch) ([]*memory.Record, error) {
		a = &appender{request: req, batch: b, tx: b.Tx(), rules: c.config.Rules}
		return a.run(ctx)
	})
	if err != nil {
		return api.Appended{}, err
	}
	turns, learnt := stored[:len(a.turns)], stored[len(a.turns):]
	reply := api.Appended{Turns: lists.Map(turns, func(m api.Memory) string { return m.ID }), Skipped: a.skipped}
	if len(a.jobs) > 0 {
		c.wake()
	}
	if t.Wait && c.config.Model != nil {
		awaited, err := c.await(ctx, namespace, a)
		if err != nil {
			return reply, err
		}
		learnt = append(learnt, awaited...)
	}
	reply.Facts, reply.Truncated = view.Cap(&view.Budget{}, learnt)
	if c.config.Model != nil {
		counts, err := c.config.Store.Committed(namespace).Conversations(ctx, []string{req.key})
		reply.Pending = counts[req.key].Pending
		return reply, err
	}
	return reply, nil
}

const (
	// longestWait leaves a request time to answer.
	longestWait  = 50 * time.Second
	waitInterval = 100 * time.Millisecond
)

// await waits until each job of the request, or without any of the conversation, is done or has failed once,
// and returns the facts of the new turns.
func (c *Conversations) await(ctx context.Context, namespace string, a *appender) ([]api.Memory, error) {
	deadline := time.Now().Add(longestWait)
	if end, bounded := ctx.Deadline(); bounded && end.Before(deadline.Add(time.Second)) {
		deadline = end.Add(-5 * time.Second)
	}
	turns := lists.Map(a.jobs, func(j graphrepo.Job) int64 { return j.Turn })
	for time.Now().Before(deadline) && jobs.Sleep(ctx, waitInterval) {
		left, err := c.config.Store.Committed(namespace).Jobs(ctx, graphrepo.JobSelector{Turns: turns, Conversation: a.key, Limit: text.MaxItems})
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(left, func(j graphrepo.Job) bool { return j.Failure == "" }) {
			break
		}
	}
	r, err := c.config.Store.Read(ctx, namespace)
	if err != nil || len(turns) == 0 {
		return nil, err
	}
	learnt, err := r.FactsOf(ctx, turns)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(learnt, func(a, b memory.Memory) int { return cmp.Compare(a.Serial, b.Serial) })
	return view.ReadMemories(ctx, r, c.config.Policy, lists.Pointers(learnt), memory.Viewpoint{Now: c.config.Store.Now()})
}

// Retry has the model try at once every turn of a conversation on which it has failed.
func (c *Conversations) Retry(ctx context.Context, namespace, id string) (reply api.Conversation, err error) {
	_, err = c.config.Store.Write(ctx, namespace, func(tx *record.Tx) error {
		if _, err := view.ReadConversation(ctx, tx, id); err != nil {
			return err
		}
		for by := (graphrepo.JobSelector{Conversation: memory.Digest(id), Failing: true, Limit: text.MaxItems}); ; {
			failed, err := tx.Jobs(ctx, by)
			if err != nil {
				return err
			}
			if len(failed) == 0 {
				break
			}
			if c.config.Model == nil {
				return errNoModel("id")
			}
			for i := range failed {
				failed[i].Due, failed[i].Attempts, failed[i].Failure = time.Now(), 0, ""
				by.After = failed[i].Turn
			}
			if err := tx.PutJobs(ctx, failed); err != nil {
				return err
			}
		}
		reply, err = view.ReadConversation(ctx, tx, id)
		return err
	})
	c.wake()
	return reply, err
}
