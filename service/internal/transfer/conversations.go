package transfer

import (
	"context"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/archive"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
)

// places leaves out those of messages that came too late for the export, so that they can be sent again.
func (e *exporter) places(ctx context.Context) error {
	var after int64
	read := func(r graphrepo.Reader) ([]memory.Place, error) { return r.PlacesAfter(ctx, after, pageSize) }
	return writePages(ctx, e.stream, read, func(p memory.Place) error {
		after = p.Seq
		if e.order.isLate(p.Seq) && !e.written.has(p.Seq) {
			return nil
		}
		return e.write(ctx, archive.Place{Type: archive.TypePlace, Place: p})
	})
}

func (e *exporter) jobs(ctx context.Context) error {
	by := graphrepo.JobSelector{Limit: pageSize}
	read := func(r graphrepo.Reader) ([]graphrepo.Job, error) { return r.Jobs(ctx, by) }
	return writePages(ctx, e.stream, read, func(j graphrepo.Job) error {
		by.After = j.Turn
		if !e.written.hasMemory(j.Turn) {
			return nil
		}
		line := archive.Job{Type: archive.TypeJob, Turn: j.Turn, Previous: j.Previous, Conversation: j.Conversation, Zone: j.Zone}
		if j.Due.IsZero() {
			line.Failure = j.Failure
		}
		return e.write(ctx, line)
	})
}

func (e *exporter) bars(ctx context.Context) error {
	var after string
	read := func(r graphrepo.Reader) ([]graphrepo.Bar, error) { return r.BarsAfter(ctx, after, pageSize) }
	return writePages(ctx, e.stream, read, func(b graphrepo.Bar) error {
		after = b.Key
		return e.write(ctx, archive.Bar{Type: archive.TypeBar, Key: b.Key, Seq: b.Seq})
	})
}

// restorePlaces adds those whose positions are free. The report does not count them, since it counts their turns.
func (r *restorer) restorePlaces(ctx context.Context, l *lot) error {
	for _, line := range l.places {
		r.latest = max(r.latest, line.Place.Seq)
	}
	return r.TakePlaces(ctx, lists.Map(l.places, func(line archive.Line) memory.Place { return line.Place.Place }))
}

// restoreJobs adds the jobs of the turns that this import has brought, and then the bars.
func (r *restorer) restoreJobs(ctx context.Context, l *lot) error {
	jobs := map[int64]graphrepo.Job{}
	for _, line := range l.jobs {
		j := line.Job
		job := graphrepo.Job{Turn: r.locate(j.Turn), Previous: r.locate(j.Previous), Conversation: j.Conversation, Zone: j.Zone, Failure: j.Failure}
		if j.Failure == "" {
			job.Due = time.Now()
		}
		jobs[job.Turn] = job
	}
	if len(jobs) > 0 {
		turns, err := r.Memories(ctx, lists.SortedKeys(jobs))
		if err != nil {
			return err
		}
		// The job of a turn that was here already may be done, and its facts forgotten.
		turns = slices.DeleteFunc(turns, func(m memory.Memory) bool { return m.Revision < r.began })
		if err := r.PutJobs(ctx, lists.Map(turns, func(m memory.Memory) graphrepo.Job { return jobs[m.Serial] })); err != nil {
			return err
		}
	}
	if len(l.bars) == 0 {
		return nil
	}
	return r.PutBars(ctx, lists.Map(l.bars, func(line archive.Line) graphrepo.Bar { return graphrepo.Bar{Key: line.Bar.Key, Seq: line.Bar.Seq} }))
}
