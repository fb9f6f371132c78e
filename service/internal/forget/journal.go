package forget

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"sync/atomic"

	"github.com/google/uuid"
	"golang.org/x/sync/semaphore"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/journal"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/service/internal/jobs"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// Journal keeps the journal's file and the record in step. An entry is stored in the transaction
// that it tells of, and then appended to the file. What the file has and the record lacks is replayed.
type Journal struct {
	store   *record.Store
	entries record.Entries
	// path is "" if this replica keeps no file. It then only adds to the entries that the record has.
	path  string
	index *journal.Index
	log   *slog.Logger

	// turn is held by whoever uses file, which is nil until it has been opened.
	turn *semaphore.Weighted
	file *journal.File
	// appliedAt is the store's Outages when the record last had every entry, or -1 if it may lack some.
	appliedAt atomic.Int64
	// trouble is why the last attempt to keep the file in step failed, or nil.
	trouble atomic.Pointer[error]
}

// NewJournal returns the journal at a path, and has the store hold requests until it is applied. It does no I/O.
func NewJournal(store *record.Store, path string, log *slog.Logger) *Journal {
	j := &Journal{store: store, entries: record.NewEntries(store), path: path, index: journal.NewIndex(), log: log, turn: semaphore.NewWeighted(1)}
	j.appliedAt.Store(-1)
	if path != "" {
		store.Guard(j.admit)
	}
	return j
}

// IsApplied reports whether the record has every entry, as far as this replica can know.
func (j *Journal) IsApplied() bool { return j.path == "" || j.appliedAt.Load() == j.store.Outages() }

// Trouble says what is wrong with the file, or is nil.
func (j *Journal) Trouble() error { return ptr.Or(j.trouble.Load(), nil) }

// Index is what an import withholds by. It is nil if this replica keeps no file.
func (j *Journal) Index() *journal.Index {
	if j.path == "" {
		return nil
	}
	return j.index
}

// admit holds a request while the record may have what was forgotten.
func (j *Journal) admit(ctx context.Context) error {
	if j.IsApplied() {
		return nil
	}
	err := j.sync(ctx)
	if err != nil && !j.IsApplied() {
		return problem.Down("the journal has yet to be applied; try again shortly, and see /readyz", err)
	}
	return nil
}

// Check refuses to begin what could not be written to the file.
func (j *Journal) Check(ctx context.Context) error {
	if j.path == "" {
		return nil
	}
	if err := j.store.Admit(ctx); err != nil {
		return err
	}
	if err := j.sync(ctx); err != nil {
		return problem.Down("the journal can't be kept, so nothing was changed; see /readyz", err)
	}
	return nil
}

// Flush appends to the file what transactions have stored.
func (j *Journal) Flush(ctx context.Context) error {
	if err := j.sync(ctx); err != nil {
		return problem.Down("it has been done, but is not in the journal's file yet; see /readyz, and the service adds it once it can", err)
	}
	return nil
}

// note stores the entry that describe returns, if the record keeps a journal. It does so on a replica without a file too.
func (j *Journal) note(ctx context.Context, tx *record.Tx, describe func() (journal.Entry, error)) error {
	if kept, err := tx.HasEntry(ctx, ""); !kept {
		return err
	}
	e, err := describe()
	if err != nil {
		return err
	}
	e.ID, e.Namespace, e.Seq, e.At = cmp.Or(e.Receipt, uuid.NewString()), tx.Namespace, tx.Next().Seq, tx.Now
	for _, part := range e.Parts() {
		if err := tx.AddEntry(ctx, graphrepo.Entry{ID: part.ID, Seq: part.Seq, Body: part.Encode()}); err != nil {
			return err
		}
	}
	return nil
}

// NoteResurrection stores that an import has brought back the statements and assertions with some identities.
func (j *Journal) NoteResurrection(ctx context.Context, tx *record.Tx, identities []string) error {
	if len(identities) == 0 {
		return nil
	}
	return j.note(ctx, tx, func() (journal.Entry, error) {
		return journal.Entry{Operation: journal.Resurrect, Withdrawn: identities, Actor: access.ActorOf(ctx)}, nil
	})
}

// Run keeps the file and the record in step until ctx ends. It fails if the file can't be used at the start.
func (j *Journal) Run(ctx context.Context) error {
	if j.path == "" {
		return nil
	}
	defer j.close()
	for started := false; ctx.Err() == nil; jobs.Sleep(ctx, jobs.PollInterval) {
		err := j.sync(ctx)
		if _, isFile := errors.AsType[fileError](err); isFile && !started {
			return err
		}
		started = started || err == nil
	}
	return nil
}

func (j *Journal) close() {
	_ = j.turn.Acquire(context.Background(), 1) // That context never ends.
	defer j.turn.Release(1)
	if j.file != nil {
		j.file.Close()
		j.file = nil
	}
}

var errNoJournal = problem.New(problem.NotFound, "path: this replica keeps no journal; set STEMMA_JOURNAL_FILE")

// Lines returns all that the journal has.
func (j *Journal) Lines(ctx context.Context) (io.Reader, error) {
	if j.path == "" {
		return nil, errNoJournal
	}
	if err := j.Check(ctx); err != nil {
		return nil, err
	}
	if err := j.turn.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer j.turn.Release(1)
	if j.file == nil {
		return nil, problem.Down("the journal is being opened again; try again shortly", nil)
	}
	return j.file.Lines(), nil
}

// Apply replays, in order, those of a journal's lines that the record lacks.
func (j *Journal) Apply(ctx context.Context, lines io.Reader) (counts api.JournalApplied, err error) {
	if err := cmp.Or(j.store.Admit(ctx), j.Check(ctx)); err != nil {
		return counts, err
	}
	err = journal.Read(lines, func(e journal.Entry, _ int) error {
		j.index.Add(e)
		applied, err := j.replay(ctx, e)
		if applied {
			counts.Applied++
		} else {
			counts.Known++
		}
		return err
	})
	if bad, isBad := errors.AsType[journal.BadLine](err); isBad {
		err = problem.Invalidf("body", "%v. The lines before it have been applied", bad)
	}
	return counts, cmp.Or(err, j.Flush(ctx))
}
