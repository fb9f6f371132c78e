package converse

import (
	"context"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/extractor"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/knowledge/facts"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/write"
)

// appender is one run of Append's transaction.
type appender struct {
	request
	batch *write.MemoryBatch
	tx    *record.Tx
	rules *facts.Rules

	turns   []*memory.Record
	jobs    []graphrepo.Job
	skipped int
}

// run returns the new turns, and after them the facts that rules have learnt.
func (a *appender) run(ctx context.Context) ([]*memory.Record, error) {
	fresh, taken, err := a.placeMessages(ctx)
	if err != nil {
		return nil, err
	}
	a.skipped = len(taken)
	if err := a.checkTaken(ctx, taken, fresh); err != nil {
		return nil, err
	}
	if err := a.stateTurns(ctx, fresh); err != nil || len(fresh) == 0 {
		return nil, err
	}
	exchanges, err := a.exchanges(ctx)
	if err != nil {
		return nil, err
	}
	var learnt []*memory.Record
	if a.extract == byModel {
		err = a.queue(ctx, exchanges)
	} else {
		learnt, err = a.batch.Learn(ctx, a.findByRules(exchanges))
	}
	if err != nil {
		return nil, err
	}
	return slices.Concat(a.turns, learnt), a.storePlaces(ctx, fresh)
}

func (a *appender) stateTurns(ctx context.Context, fresh []placed) (err error) {
	var drafts []write.Draft
	for _, m := range fresh {
		speech := memory.Speech{Kind: memory.Turn, Key: m.Digest(), Position: m.Position, Message: m.Place.Message}
		for n, turn := range m.Message.Turns {
			speech.Speaker = turn.Speaker
			drafts = append(drafts, write.Draft{ID: m.TurnID(n), Write: memory.Write{
				Text: turn.Text, Source: a.source, SourceType: turn.SourceType, ObservedAt: new(m.At), Metadata: a.metadata, Speech: speech,
			}})
		}
	}
	if len(drafts) == 0 {
		return write.CheckSource(ctx, a.tx, a.source)
	}
	a.turns, err = a.batch.State(ctx, drafts)
	return err
}

func (a *appender) storePlaces(ctx context.Context, fresh []placed) error {
	places, turn := make([]memory.Place, len(fresh)), 0
	for i, m := range fresh {
		places[i] = m.Place
		if m.Place.Turns > 0 {
			places[i].Seq = a.turns[turn].Serial
		} else {
			places[i].Seq = a.tx.Next().Seq
		}
		turn += m.Place.Turns
	}
	return a.tx.AddPlaces(ctx, places)
}

// exchanges returns the users' new turns, if facts are wanted.
func (a *appender) exchanges(ctx context.Context) (exchanges []exchange, err error) {
	if a.extract == never {
		return nil, nil
	}
	var previous *memory.Memory
	for i, turn := range a.turns {
		if sourceTypeOf(&turn.Memory) == memory.UserInput {
			if i == 0 {
				if previous, err = a.turnAt(ctx, turn.Speech.Position-1); err != nil {
					return nil, err
				}
			}
			exchanges = append(exchanges, newExchange(&turn.Memory, previous, a.source, a.zone))
		}
		previous = &turn.Memory
	}
	return exchanges, nil
}

// turnAt returns the first turn at a position, or nil.
func (a *appender) turnAt(ctx context.Context, position int) (*memory.Memory, error) {
	if position < 0 {
		return nil, nil
	}
	found, err := a.tx.Named(ctx, []string{memory.Place{Conversation: a.key, Position: position}.TurnID(0)}, nil)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

func (a *appender) findByRules(exchanges []exchange) (drafts []write.Draft) {
	for _, e := range exchanges {
		for _, finding := range a.rules.Find(e.forReading()) {
			if fact, fits := a.rules.Word(e.turn.Speech.Speaker, finding); fits {
				found := extractor.Found{Fact: fact, Quote: finding.Quote, Question: finding.Question, UsesPrevious: finding.Question != facts.Span{}}
				drafts = append(drafts, e.draft(found))
			}
		}
	}
	return inOrder(drafts)
}

func (a *appender) queue(ctx context.Context, exchanges []exchange) error {
	if len(exchanges) == 0 {
		return nil
	}
	now := time.Now()
	for _, e := range exchanges {
		job := graphrepo.Job{Turn: e.turn.Serial, Conversation: a.key, Zone: a.zone.String(), Due: now}
		if e.previous != nil {
			job.Previous = e.previous.Serial
		}
		a.jobs = append(a.jobs, job)
	}
	return a.tx.PutJobs(ctx, a.jobs)
}
