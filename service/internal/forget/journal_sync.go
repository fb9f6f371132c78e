package forget

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/fair"
	"github.com/stemma-memory/stemma/internal/journal"
	"github.com/stemma-memory/stemma/internal/lists"
)

// fileError is a fault of the journal's file, which waiting for the store won't mend.
type fileError struct{ error }

func badFile(cause error, remedy string) error {
	return fileError{fmt.Errorf("STEMMA_JOURNAL_FILE: %w; %s", cause, remedy)}
}

const (
	checkDisk = "check that its folder exists, is writable and has room"
	putBack   = "put back a good copy, such as another replica's. If the record has not been restored, move the file away, and the service writes it anew"
)

// spareIDs allows for the entries that are added while all are listed.
const spareIDs = 1000

// sync makes the file and the record have the same entries.
func (j *Journal) sync(ctx context.Context) error {
	if j.path == "" {
		return nil
	}
	if err := j.turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer j.turn.Release(1)
	// Others wait for this turn, so it must not queue behind its tenant's work.
	ctx, cancel := j.store.WhileUp(fair.WithoutTenant(ctx))
	defer cancel()
	err := j.compare(ctx)
	fault, isFile := errors.AsType[fileError](err)
	switch {
	case isFile && j.trouble.Swap(new(error(fault))) == nil:
		j.log.Error("the journal can't be kept, so forgetting is refused", "error", err)
	case err == nil:
		j.trouble.Store(nil)
	}
	return err
}

func (j *Journal) compare(ctx context.Context) error {
	outages := j.store.Outages()
	if err := j.open(); err != nil {
		return err
	}
	if j.appliedAt.Load() == outages && !j.file.Torn() {
		if inStep, err := j.catchUp(ctx); inStep || err != nil {
			return err
		}
	}
	count, err := j.entries.CountEntries(ctx)
	if err != nil {
		return err
	}
	stored, err := j.entries.NewestEntries(ctx, count+spareIDs)
	if err != nil {
		return err
	}
	if err := j.replayLacking(ctx, stored); err != nil {
		return err
	}
	adoption := journal.Entry{Format: journal.Format, ID: j.adoptionID(), Seq: time.Now().UnixMicro(), At: j.store.Now().UTC(), Operation: journal.Adopt}
	if _, err := j.replay(ctx, adoption); err != nil {
		return err
	}
	if j.file.Torn() {
		if err := j.completeLastLine(ctx, append(stored, graphrepo.Entry{ID: adoption.ID})); err != nil {
			return err
		}
	}
	j.appliedAt.Store(outages)
	return j.appendMissing(ctx, append(stored, graphrepo.Entry{ID: adoption.ID}))
}

func (j *Journal) adoptionID() string { return journal.Adopt + "-" + j.store.ID() }

// open reads the file, unless it is open and nobody has touched it.
func (j *Journal) open() (err error) {
	if j.file != nil && j.file.Intact() {
		return nil
	}
	if j.file != nil {
		j.file.Close()
		j.file = nil
	}
	j.file, err = journal.Open(j.path, j.index.Add)
	if _, isDisk := errors.AsType[*fs.PathError](err); isDisk {
		return badFile(err, checkDisk)
	} else if err != nil {
		return badFile(err, putBack)
	}
	return nil
}

// catchUp is the usual round. It appends the newest entries, and reports whether the two are then sure to agree.
func (j *Journal) catchUp(ctx context.Context) (bool, error) {
	ids := j.file.IDs()
	if len(ids) == 0 {
		return false, nil
	}
	if last, err := j.entries.Entries(ctx, ids[len(ids)-1:], false); len(last) == 0 {
		return false, err
	}
	count, err := j.entries.CountEntries(ctx)
	if err != nil || count <= len(ids) {
		return count == len(ids), err
	}
	newest, err := j.entries.NewestEntries(ctx, 2*(count-len(ids))+10)
	if err == nil {
		err = j.appendMissing(ctx, newest)
	}
	return count == len(j.file.IDs()), err
}

// replayLacking applies the file's entries that are not among the stored ones, unless the file is another record's.
func (j *Journal) replayLacking(ctx context.Context, stored []graphrepo.Entry) error {
	has := lists.Set(lists.Map(stored, func(e graphrepo.Entry) string { return e.ID }))
	lacking := slices.DeleteFunc(slices.Clone(j.file.IDs()), func(id string) bool { return has[id] })
	if len(lacking) == 0 {
		return nil
	}
	j.appliedAt.Store(-1)
	if len(lacking) == len(j.file.IDs()) && !j.file.Has(j.adoptionID()) {
		namespaces, err := j.store.Namespaces(ctx, "", 1)
		if err != nil {
			return err
		}
		if len(namespaces) > 0 {
			return badFile(errors.New("it is the journal of another record"), "name this record's own file or a new one; POST /v1/admin/journal applies another's lines")
		}
	}
	j.log.Warn("the record lacks entries of the journal, as after a restore; applying them", "entries", len(lacking))
	// Replicas append in the order in which they learn of entries, which may not be that in which they were made.
	var entries []journal.Entry
	err := journal.Read(j.file.Lines(), func(e journal.Entry, _ int) error {
		if !has[e.ID] {
			entries = append(entries, e)
		}
		return nil
	})
	if err != nil {
		return badFile(err, putBack)
	}
	slices.SortFunc(entries, func(a, b journal.Entry) int { return cmp.Or(cmp.Compare(a.Seq, b.Seq), cmp.Compare(a.ID, b.ID)) })
	for _, e := range entries {
		if _, err := j.replay(ctx, e); err != nil {
			return err
		}
	}
	return nil
}

// eachMissing calls do with those of the stored entries that the file lacks, whole and oldest first.
func (j *Journal) eachMissing(ctx context.Context, stored []graphrepo.Entry, do func(graphrepo.Entry) error) error {
	inOrder := func(a, b graphrepo.Entry) int { return cmp.Or(cmp.Compare(a.Seq, b.Seq), cmp.Compare(a.ID, b.ID)) }
	missing := slices.DeleteFunc(slices.Clone(stored), func(e graphrepo.Entry) bool { return j.file.Has(e.ID) })
	slices.SortFunc(missing, inOrder)
	for chunk := range slices.Chunk(missing, 50) {
		whole, err := j.entries.Entries(ctx, lists.Map(chunk, func(e graphrepo.Entry) string { return e.ID }), true)
		slices.SortFunc(whole, inOrder)
		for i := 0; i < len(whole) && err == nil; i++ {
			err = do(whole[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (j *Journal) appendMissing(ctx context.Context, stored []graphrepo.Entry) error {
	return j.eachMissing(ctx, stored, j.appendEntry)
}

func (j *Journal) appendEntry(stored graphrepo.Entry) error {
	if j.file.Has(stored.ID) {
		return nil
	}
	e, err := journal.Decode(stored.Body)
	if err != nil {
		return fmt.Errorf("an entry of the journal in the record %w", err)
	}
	j.index.Add(e)
	if err := j.file.Append(stored.ID, stored.Body); err != nil {
		return badFile(err, checkDisk)
	}
	return nil
}

// completeLastLine mends a line that a crash has cut short. If the record lacks its entry, a forgetting may be lost.
func (j *Journal) completeLastLine(ctx context.Context, stored []graphrepo.Entry) error {
	err := j.eachMissing(ctx, stored, func(e graphrepo.Entry) error {
		if j.file.Torn() && j.file.Completes(e.Body) {
			return j.appendEntry(e)
		}
		return nil
	})
	if err == nil && j.file.Torn() {
		return badFile(errors.New("its last line is cut short, and the record lacks that entry"), "put back a good copy, or delete that line to go on without it")
	}
	return err
}
