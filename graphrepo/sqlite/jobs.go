package sqlite

import (
	"context"
	"database/sql"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
)

const jobColumns = `SELECT ns, turn, previous, conversation, zone, due, attempts, failure FROM `

func scanJob(rows *sql.Rows, j *graphrepo.Job) error {
	return rows.Scan(&j.Namespace, &j.Turn, &j.Previous, &j.Conversation, &j.Zone, fromTicks(&j.Due, time.Millisecond), &j.Attempts, &j.Failure)
}

func (r reader) Jobs(ctx context.Context, by graphrepo.JobSelector) ([]graphrepo.Job, error) {
	if len(by.Turns) > 0 {
		return sqlitedb.Collect(ctx, r.q, scanJob, jobColumns+`jobs WHERE ns = ?1 AND turn`+inList, r.ns, list(by.Turns))
	}
	among := `jobs WHERE ?2 = ''`
	if by.Conversation != "" {
		among = `jobs INDEXED BY jobs_conversation WHERE conversation = ?2`
	}
	return sqlitedb.Collect(ctx, r.q, scanJob, jobColumns+among+` AND ns = ?1 AND turn > ?3 AND (NOT ?4 OR failure <> '') ORDER BY turn LIMIT ?5`,
		r.ns, by.Conversation, by.After, by.Failing, by.Limit)
}

// NextJob implements graphrepo.JobQueue.
func (s *Store) NextJob(ctx context.Context, afterNamespace string, by time.Time) (*graphrepo.Job, error) {
	return firstOf(sqlitedb.Collect(ctx, s.db, scanJob,
		jobColumns+`jobs INDEXED BY jobs_due WHERE ns > ?1 AND due <= ?2 ORDER BY ns, due, turn LIMIT 1`, afterNamespace, by.UnixMilli()))
}

// CountJobs implements graphrepo.JobQueue.
func (s *Store) CountJobs(ctx context.Context) (c graphrepo.JobCounts, err error) {
	err = s.db.Each(ctx, `SELECT count(due), count(*) - count(due) FROM jobs`, nil, func(rows *sql.Rows) error { return rows.Scan(&c.Pending, &c.Failed) })
	return c, err
}

func (w writer) PutJobs(ctx context.Context, jobs []graphrepo.Job) error {
	for _, j := range jobs {
		err := w.exec(ctx, `REPLACE INTO jobs VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)`, j.Turn, j.Previous, j.Conversation, j.Zone, millisOrNull(j.Due), j.Attempts, j.Failure)
		if err != nil {
			return err
		}
	}
	return nil
}

func (w writer) DeleteJobs(ctx context.Context, turns []int64) error {
	if err := w.exec(ctx, `DELETE FROM jobs WHERE ns = ?1 AND turn`+inList, list(turns)); err != nil {
		return err
	}
	return w.exec(ctx, `DELETE FROM bars WHERE ns = ?1 AND NOT EXISTS (SELECT 1 FROM jobs WHERE ns = ?1)`)
}

func scanBar(rows *sql.Rows, b *graphrepo.Bar) error { return rows.Scan(&b.Key, &b.Seq) }

func (r reader) Bars(ctx context.Context, keys []string) ([]graphrepo.Bar, error) {
	return sqlitedb.Collect(ctx, r.q, scanBar, `SELECT key, seq FROM bars WHERE ns = ?1 AND key`+inList, r.ns, list(keys))
}

func (r reader) BarsAfter(ctx context.Context, key string, limit int) ([]graphrepo.Bar, error) {
	return sqlitedb.Collect(ctx, r.q, scanBar, `SELECT key, seq FROM bars WHERE ns = ?1 AND key > ?2 ORDER BY key LIMIT ?3`, r.ns, key, limit)
}

func (w writer) PutBars(ctx context.Context, bars []graphrepo.Bar) error {
	return w.exec(ctx, `INSERT INTO bars SELECT ?1, value ->> 'key', value ->> 'seq' FROM json_each(?2)
		WHERE EXISTS (SELECT 1 FROM jobs WHERE ns = ?1) ON CONFLICT DO UPDATE SET seq = max(seq, excluded.seq)`, list(bars))
}
