package converse

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/extractor"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/write"
)

// errEdited makes a job run again, on the turns as they are now.
var errEdited = modelError{errors.New("a turn changed while the model was reading it")}

// extract has the model read a job's turn, and stores what it finds in the transaction that ends the job.
func (c *Conversations) extract(ctx context.Context, job graphrepo.Job) error {
	r, err := c.config.Store.Read(ctx, job.Namespace)
	if err != nil {
		return err
	}
	shown, err := exchangeOf(ctx, r, job)
	if err != nil {
		return err
	}
	var result extractor.Result
	if shown.turn != nil {
		if result, err = c.config.Model.Extract(ctx, shown.turn.Speech.Speaker, shown.forReading()); err != nil {
			return modelError{err}
		}
	}
	_, err = c.config.Memories.Commit(ctx, job.Namespace, func(b *write.MemoryBatch) ([]*memory.Record, error) {
		tx := b.Tx()
		if _, err := held(ctx, tx, job); err != nil {
			return nil, err
		}
		drafts, err := stillStanding(ctx, tx, job, shown, result.Facts)
		if err != nil {
			return nil, err
		}
		learnt, err := b.Learn(ctx, drafts)
		if err != nil {
			return nil, err
		}
		return learnt, tx.DeleteJobs(ctx, []int64{job.Turn})
	})
	return err
}

// exchangeOf returns a job's. Its turn is nil unless that is still what its conversation's user said.
func exchangeOf(ctx context.Context, r graphrepo.MemoryReader, job graphrepo.Job) (exchange, error) {
	found, err := r.Memories(ctx, []int64{job.Turn, job.Previous})
	bySerial := map[int64]*memory.Memory{}
	for _, m := range lists.Pointers(found) {
		bySerial[m.Serial] = m
	}
	turn := bySerial[job.Turn]
	if turn == nil || turn.Kind() != memory.Turn || memory.Digest(turn.Sources[0]) != job.Conversation || sourceTypeOf(turn) != memory.UserInput {
		return exchange{}, err
	}
	zone, err := text.ParseZone("zone", job.Zone)
	return newExchange(turn, bySerial[job.Previous], turn.Sources[0], cmp.Or(zone, time.UTC)), err
}

// stillStanding returns the drafts of the facts that nothing has been forgotten of since the model was shown an exchange.
func stillStanding(ctx context.Context, tx *record.Tx, job graphrepo.Job, shown exchange, found []extractor.Found) ([]write.Draft, error) {
	now, err := exchangeOf(ctx, tx, job)
	if err != nil || now.turn == nil || len(found) == 0 {
		return nil, err
	}
	if now.forReading().Text != shown.forReading().Text || now.forReading().Previous != shown.forReading().Previous {
		return nil, errEdited
	}
	drafts := inOrder(lists.Map(found, now.draft))
	bars, err := tx.Bars(ctx, lists.Map(drafts, func(d write.Draft) string { return d.Write.Speech.Key }))
	return slices.DeleteFunc(drafts, func(d write.Draft) bool {
		return slices.ContainsFunc(bars, func(b graphrepo.Bar) bool { return b.Key == d.Write.Speech.Key && b.Seq > job.Turn })
	}), err
}
