package neo4j

import (
	"context"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
)

func decodeJob(r row) graphrepo.Job {
	p := asProperties(r[0])
	job := graphrepo.Job{
		Namespace: as[string](p["ns"]), Turn: as[int64](p["turn"]), Previous: as[int64](p["previous"]),
		Conversation: as[string](p["conversation"]), Zone: as[string](p["zone"]), Attempts: asInt(p["attempts"]), Failure: as[string](p["failure"]),
	}
	if p["due"] != nil {
		job.Due = time.UnixMilli(as[int64](p["due"])).UTC()
	}
	return job
}

func decodeJobCounts(r row) graphrepo.JobCounts {
	return graphrepo.JobCounts{Pending: asInt(r[0]), Failed: asInt(r[1])}
}

func (s scope) Jobs(ctx context.Context, by graphrepo.JobSelector) ([]graphrepo.Job, error) {
	name := "job/list"
	if len(by.Turns) > 0 {
		name = "job/of_turns"
	} else if by.Conversation != "" {
		name = "job/of_conversation"
	}
	jobs, err := collect(ctx, s, name, params{"turns": by.Turns, "conversation": by.Conversation, "failing": by.Failing, "after": by.After, "limit": by.Limit}, decodeJob)
	// One that a commit is deleting has no turn.
	return slices.DeleteFunc(jobs, func(j graphrepo.Job) bool { return j.Turn == 0 }), err
}

// NextJob implements graphrepo.JobQueue.
func (s *Store) NextJob(ctx context.Context, afterNamespace string, by time.Time) (*graphrepo.Job, error) {
	job, err := optional(ctx, s, "job/next", params{"after": afterNamespace, "by": by.UnixMilli()}, decodeJob)
	if job == nil || job.Namespace == "" {
		return nil, err
	}
	return job, nil
}

// CountJobs implements graphrepo.JobQueue.
func (s *Store) CountJobs(ctx context.Context) (graphrepo.JobCounts, error) {
	return one(ctx, s, "job/count", nil, decodeJobCounts)
}

func (s scope) PutJobs(ctx context.Context, jobs []graphrepo.Job) error {
	return exec(ctx, s, "job/put", params{"jobs": column(jobs, func(j graphrepo.Job) params {
		return params{
			"turn": j.Turn, "previous": orNull(j.Previous), "conversation": j.Conversation, "zone": j.Zone,
			"due": millisOrNull(j.Due), "attempts": j.Attempts, "failure": orNull(j.Failure),
		}
	})})
}

func (s scope) DeleteJobs(ctx context.Context, turns []int64) error {
	return exec(ctx, s, "job/delete", params{"turns": turns})
}

func decodeBar(r row) graphrepo.Bar {
	return graphrepo.Bar{Key: as[string](r[0]), Seq: as[int64](r[1])}
}

func (s scope) Bars(ctx context.Context, keys []string) ([]graphrepo.Bar, error) {
	return collect(ctx, s, "job/bars", params{"keys": keys}, decodeBar)
}

func (s scope) BarsAfter(ctx context.Context, key string, limit int) ([]graphrepo.Bar, error) {
	return collect(ctx, s, "job/bars_after", params{"after": key, "limit": limit}, decodeBar)
}

func (s scope) PutBars(ctx context.Context, bars []graphrepo.Bar) error {
	return exec(ctx, s, "job/put_bars", params{"bars": column(bars, func(b graphrepo.Bar) row { return row{b.Key, b.Seq} })})
}
