package service

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

// grace is how long the reconciler leaves new index work to the request that caused it.
const grace = 3 * time.Second

// debts is what transactions owe the index.
type debts struct {
	marked []int64
	purges []graphrepo.Purge
}

func (d *debts) add(other debts) {
	d.marked = append(d.marked, other.marked...)
	d.purges = append(d.purges, other.purges...)
}

// change is one transaction, at one instant and with one revision.
type change struct {
	graphrepo.Tx
	namespace string
	now       time.Time
	stamp     graphrepo.Stamp
	seq       int64

	debts       debts
	storedSteps bool
}

func newChange(tx graphrepo.Tx, namespace string, first int64, now time.Time) *change {
	return &change{
		Tx: tx, namespace: namespace, now: now.UTC().Round(0), seq: first,
		stamp: graphrepo.Stamp{Revision: first, Due: time.Now().Add(grace)},
	}
}

// tick takes the next of the leased clock readings.
func (c *change) tick() memory.Moment {
	c.seq++
	return memory.Moment{Seq: c.seq, Time: c.now}
}

// coverTicks lengthens the lease if the transaction has taken more readings than it holds.
func (c *change) coverTicks(ctx context.Context) error {
	// Half the lease is left for the steps that follow.
	if c.seq < c.stamp.Revision+leaseSize/2 {
		return nil
	}
	return c.Extend(ctx, c.seq+leaseSize)
}

// standing is what a record has a bearing on, noted before and after it changes.
type standing struct {
	serials []int64
	topics  []string
}

func (s *standing) note(r *memory.Record) {
	s.serials = append(s.serials, r.Supersedes()...)
	if r.Claim != nil {
		s.serials, s.topics = append(s.serials, r.Serial), append(s.topics, r.Claim.Topic())
	}
}

func (c *change) save(ctx context.Context, records []*memory.Record) error {
	if len(records) == 0 {
		return nil
	}
	if err := c.Save(ctx, records, c.stamp); err != nil {
		return err
	}
	for _, r := range records {
		r.Stored()
		if !r.Trail {
			r.Revision, r.Pending = c.stamp.Revision, true
			c.debts.marked = append(c.debts.marked, r.Serial)
		}
	}
	return nil
}

// judge brings statuses up to date, and returns those that changed.
func (c *change) judge(ctx context.Context, s standing) (map[int64]memory.Status, error) {
	if len(s.serials)+len(s.topics) == 0 {
		return nil, nil
	}
	rivals, err := c.Rivals(ctx, distinct(s.serials), distinct(s.topics))
	if err != nil {
		return nil, err
	}
	statuses := memory.Judge(rivals)
	return statuses, c.setStatuses(ctx, statuses)
}

func (c *change) setStatuses(ctx context.Context, statuses map[int64]memory.Status) error {
	if len(statuses) == 0 {
		return nil
	}
	c.debts.marked = slices.AppendSeq(c.debts.marked, maps.Keys(statuses))
	return c.SetStatuses(ctx, statuses, c.stamp)
}
