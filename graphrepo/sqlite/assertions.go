package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
)

const assertionColumns = `SELECT a.seq, a.at, a.source, a.memory_id, a.meta, a.aliases, a.weight,
		a.memory, a.statement, a.active, a.entity_type, a.entity, a.rel, a.target_type, a.target, a.said, a.since, a.merged, a.is_merge, a.idle FROM `

func scanAssertion(rows *sql.Rows, a *knowledge.Assertion) error {
	s := &a.Subject
	return rows.Scan(&a.Seq, fromTicks(&a.At, time.Nanosecond), &a.Source, &a.MemoryID, &a.Meta, fromJSON(&a.Aliases), &a.Weight,
		&a.Memory, &a.Statement, &a.Active, &s.Source.Type, &s.Source.Name, &s.Rel, &s.Target.Type, &s.Target.Name, fromJSON(&a.Said),
		fromTicks(&a.Since, time.Nanosecond), fromJSON(&a.Merged), &a.Merge, &a.Idle)
}

func (r reader) Assertions(ctx context.Context, by graphrepo.Selector) ([]knowledge.Assertion, error) {
	const listed = `json_each(?2) j CROSS JOIN assertions a `
	from, arg := listed+`ON a.ns = ?1 AND a.seq = j.value`, list(by.Seqs)
	var bounds []any
	switch {
	case by.Memories != nil:
		from, arg = listed+`INDEXED BY assertions_speaker ON a.ns = ?1 AND a.memory = j.value`, list(by.Memories)
	case by.Source != "":
		from, arg = `assertions a INDEXED BY assertions_speaker WHERE a.ns = ?1 AND a.memory = 0 AND a.source = ?2`, by.Source
	case by.Unattached != nil:
		from, arg = listed+`INDEXED BY assertions_subject ON a.ns = ?1 AND a.subject = j.value AND a.active = 1 AND a.memory = 0`, list(by.Unattached)
	case by.Involving != "":
		from, arg = `(SELECT seq FROM assertions INDEXED BY assertions_subject WHERE ns = ?1 AND subject = ?2
			UNION SELECT seq FROM holds WHERE ns = ?1 AND entity = ?2
			UNION SELECT seq FROM assertions INDEXED BY assertions_dormant WHERE ns = ?1 AND ends IS NOT NULL AND instr(ends, '"' || ?2 || '"')
			) j CROSS JOIN assertions a ON a.ns = ?1 AND a.seq = j.seq`, by.Involving
	case by.Speakers != nil:
		from = listed + `INDEXED BY assertions_statement ON a.ns = ?1 AND a.memory > 0 AND a.memory = j.value ->> 'Memory' AND a.statement = j.value ->> 'Statement'`
		arg = list(by.Speakers)
	case by.Slots != nil:
		from = listed + `INDEXED BY assertions_slot ON a.ns = ?1 AND a.memory = 0 AND a.subject = j.value ->> 'Subject' AND a.source = j.value ->> 'Source'`
		arg = list(by.Slots)
	case by.Naming != nil:
		from, arg = `(SELECT seq FROM json_each(?2) j CROSS JOIN holds ON ns = ?1 AND entity = j.value
			UNION SELECT seq FROM assertions INDEXED BY assertions_dormant
			WHERE ns = ?1 AND ends IS NOT NULL AND (ends ->> 0`+inList+` OR ends ->> 1`+inList+`)
			) j CROSS JOIN assertions a ON a.ns = ?1 AND a.seq = j.seq`, list(by.Naming)
	case by.Merging != nil:
		from, arg = `(SELECT seq FROM assertions INDEXED BY assertions_merge_from WHERE ns = ?1 AND is_merge AND ends ->> 0`+inList+`
			UNION SELECT seq FROM assertions INDEXED BY assertions_merge_into WHERE ns = ?1 AND is_merge AND ends ->> 1`+inList+`
			) j CROSS JOIN assertions a ON a.ns = ?1 AND a.seq = j.seq`, list(by.Merging)
	case by.Holding != nil:
		from, arg = listed+`ON a.ns = ?1 AND a.seq IN (`+holding("seq < ?3")+` ORDER BY seq DESC LIMIT ?4)`, list(by.Holding)
		bounds = []any{cmp.Or(by.Before, math.MaxInt64), by.Limit}
	case by.All:
		from, arg = `assertions a WHERE a.ns = ?1 AND a.seq > ?2 ->> 0 ORDER BY a.seq LIMIT ?2 ->> 1`, list([]int64{by.After, int64(cmp.Or(by.Limit, -1))})
	}
	return sqlitedb.Collect(ctx, r.q, scanAssertion, assertionColumns+from, append([]any{r.ns, arg}, bounds...)...)
}

func (r reader) HasAssertions(ctx context.Context) (bool, error) {
	return sqlitedb.Value[bool](ctx, r.q, `SELECT EXISTS (SELECT 1 FROM assertions WHERE ns = ?1)`, r.ns)
}

func (r reader) Holds(ctx context.Context, keys []string) (map[string]int, error) {
	return r.counts(ctx, `SELECT j.value, max(
		(SELECT count(*) FROM holds WHERE ns = ?1 AND entity = j.value),
		(SELECT count(*) FROM assertions INDEXED BY assertions_subject WHERE ns = ?1 AND subject = j.value AND active)) FROM json_each(?2) j`, list(keys))
}

// manyAssertions outgrow the page cache: keys are hashes, so each row lands on another page of each index.
const manyAssertions = 50

func (w writer) widenFor(ctx context.Context, assertions int) error {
	if assertions < manyAssertions {
		return nil
	}
	return w.tx.Widen(ctx)
}

func (w writer) Assert(ctx context.Context, assertions []knowledge.Assertion) error {
	if err := w.widenFor(ctx, len(assertions)); err != nil {
		return err
	}
	entities, relations := graphrepo.Subjects(assertions)
	for _, e := range entities {
		err := w.exec(ctx, `INSERT OR IGNORE INTO entities (ns, key, id, serial, kind, folded, type, name) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)`,
			e.Key(), e.ID(), e.Serial, knowledge.TypeKind(e.Type), text.Fold(e.Name), e.Type, e.Name)
		if err != nil {
			return err
		}
	}
	for _, r := range relations {
		err := w.exec(ctx, `INSERT OR IGNORE INTO relations (ns, key, id, serial, source, target, kind, name) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)`,
			r.Key(), r.ID(), r.Serial, r.Source.Key(), r.Target.Key(), knowledge.RelKind(r.Rel), r.Rel)
		if err != nil {
			return err
		}
	}
	for i := range assertions {
		if err := w.insertAssertion(ctx, &assertions[i]); err != nil {
			return err
		}
	}
	return nil
}

func (w writer) insertAssertion(ctx context.Context, a *knowledge.Assertion) error {
	var ends []string
	for _, e := range a.Ends() {
		ends = append(ends, e.Key())
	}
	s := a.Subject
	err := w.exec(ctx, `INSERT INTO assertions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21, ?22, ?23)`,
		a.Seq, a.Key(), a.Active, sql.Null[string]{V: list(ends), Valid: !a.Active}, a.Memory, a.Statement, a.Source, a.MemoryID, a.At.UnixNano(), a.Weight,
		s.Source.Type, s.Source.Name, s.Rel, s.Target.Type, s.Target.Name, sql.Null[string]{V: list(a.Aliases), Valid: len(a.Aliases) > 0}, string(a.Meta),
		jsonIf(a.Said != knowledge.Relation{}, a.Said), nanosOrNull(a.Since), jsonIf(a.Merged != knowledge.Relation{}, a.Merged), a.Merge, a.Idle)
	if err != nil || !a.Active {
		return err
	}
	for _, key := range ends {
		if err := w.exec(ctx, `INSERT INTO holds VALUES (?1, ?2, ?3)`, key, a.Seq); err != nil {
			return err
		}
		for _, folded := range a.FoldedAliases() {
			if err := w.exec(ctx, `INSERT INTO aliases VALUES (?1, ?2, ?3, ?4)`, folded, key, a.Seq); err != nil {
				return err
			}
		}
	}
	return nil
}

const inList = ` IN (SELECT value FROM json_each(?2))`

func (w writer) Unassert(ctx context.Context, seqs []int64) error {
	if err := w.widenFor(ctx, len(seqs)); err != nil {
		return err
	}
	return w.execAll(ctx, []string{
		`DELETE FROM holds INDEXED BY holds_seq WHERE ns = ?1 AND seq` + inList,
		`DELETE FROM aliases INDEXED BY aliases_seq WHERE ns = ?1 AND seq` + inList,
		`DELETE FROM assertions WHERE ns = ?1 AND seq` + inList,
	}, list(seqs))
}

func (w writer) Release(ctx context.Context, keys []string) error {
	return w.execAll(ctx, []string{
		`DELETE FROM relations WHERE ns = ?1 AND key` + inList + `
			AND NOT EXISTS (SELECT 1 FROM assertions INDEXED BY assertions_subject WHERE ns = ?1 AND subject = relations.key AND active = 1)`,
		`DELETE FROM entities WHERE ns = ?1 AND key` + inList + ` AND NOT EXISTS (SELECT 1 FROM holds WHERE ns = ?1 AND entity = entities.key)`,
	}, list(keys))
}

func (w writer) SetMergedInto(ctx context.Context, into map[string]string) error {
	for key, other := range into {
		if err := w.exec(ctx, `UPDATE entities SET merged_into = ?3 WHERE ns = ?1 AND key = ?2`, key, orNull(other)); err != nil {
			return err
		}
	}
	return nil
}

func (w writer) SetRelationSerials(ctx context.Context, serials map[string]int64) error {
	for key, serial := range serials {
		if err := w.exec(ctx, `UPDATE relations SET serial = ?3 WHERE ns = ?1 AND key = ?2`, key, serial); err != nil {
			return err
		}
	}
	return nil
}

func (w writer) Extend(ctx context.Context, last int64) error {
	return w.exec(ctx, `UPDATE namespaces SET clock = max(clock, ?2) WHERE name = ?1`, last)
}
