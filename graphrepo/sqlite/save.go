package sqlite

import (
	"context"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/memory"
)

// Save writes the links last, since one may lead to a later record.
func (w writer) Save(ctx context.Context, records []*memory.Record, stamp graphrepo.Stamp) error {
	for _, r := range records {
		if err := w.saveRow(ctx, r, stamp); err != nil {
			return err
		}
		if err := w.saveStatements(ctx, r); err != nil {
			return err
		}
		if err := w.saveVersions(ctx, r); err != nil {
			return err
		}
	}
	for _, r := range records {
		if err := w.saveLinks(ctx, r); err != nil {
			return err
		}
	}
	return nil
}

func (w writer) saveRow(ctx context.Context, r *memory.Record, stamp graphrepo.Stamp) error {
	if r.Trail {
		w.tx.Wipe()
		return w.exec(ctx, `REPLACE INTO memories (ns, serial) VALUES (?1, ?2)`, r.Serial)
	}
	d := details{r.Version, r.CreatedAt, r.UpdatedAt, r.TextID, r.TextSince, r.Tags, r.Metadata, r.Sources, r.MoreSources, r.Speech, r.Quotes}
	amendments := r.Amendments
	amendments.Events = nil
	return w.exec(ctx, `
		INSERT INTO memories (ns, serial, id, fingerprint, topic, status, stale_since, accessed_at, revision, due,
			belief, rank, claim, tag_keys, details, text, amendments, standing, value_key, sightings, undermined_since, kind, owner)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21, ?22, ?23)
		ON CONFLICT (ns, serial) DO UPDATE SET fingerprint = ?4, topic = ?5,
			revision = iif(?9, ?9, revision), due = iif(?9, ?10, due), attempts = iif(?9, NULL, attempts),
			belief = ?11, rank = ?12, claim = ?13, tag_keys = ?14, details = ?15, text = ?16, amendments = ?17, standing = ?18, value_key = ?19,
			sightings = ?20, kind = ?22, owner = ?23`,
		r.Serial, r.ID, r.Fingerprint, orNull(r.Claim.Topic()), string(r.Status), r.StaleSince, nanosOrNull(r.Belief.AccessedAt),
		stamp.Revision, stamp.Due.UnixMilli(), asJSON(r.Belief), asJSON(r.Rank), jsonIf(r.Claim != nil, r.Claim),
		list(r.TagKeys()), asJSON(d), r.Text, asJSON(amendments), orNull(r.Standing()), orNull(r.Claim.ValueKey()),
		jsonIf(len(r.Sightings) > 0, r.Sightings), orNull(r.UnderminedSince), orNull(string(r.Speech.Kind)), orNull(r.Owner()))
}

func (w writer) saveStatements(ctx context.Context, r *memory.Record) error {
	remove, add := r.Changes()
	for _, seq := range remove {
		if r.Statement(seq) == nil {
			w.tx.Wipe()
		}
		if err := w.exec(ctx, `DELETE FROM statements WHERE ns = ?1 AND serial = ?2 AND seq = ?3`, r.Serial, seq); err != nil {
			return err
		}
	}
	for _, s := range add {
		err := w.exec(ctx, `INSERT INTO statements (ns, serial, seq, source, sole, live, body, key, debut, tally) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)`,
			r.Serial, s.Seq, s.Source, s.Sole, !r.Trail, statementBody(s), orNull(s.Key), s.Debut, tallyOrNull(s))
		if err != nil {
			return err
		}
	}
	return nil
}

func (w writer) saveVersions(ctx context.Context, r *memory.Record) error {
	remove, add := r.HistoryChanges()
	if len(remove) > 0 {
		if err := w.exec(ctx, `DELETE FROM versions WHERE ns = ?1 AND serial = ?3 AND version`+inList, list(remove), r.Serial); err != nil {
			return err
		}
	}
	for _, v := range add {
		if err := w.exec(ctx, `INSERT INTO versions (ns, serial, version, text_from, body) VALUES (?1, ?2, ?3, ?4, ?5)`, r.Serial, v.Version, v.TextFrom, asJSON(v)); err != nil {
			return err
		}
	}
	return nil
}

func (w writer) saveLinks(ctx context.Context, r *memory.Record) error {
	replace, put := r.LinkChanges()
	if !r.IsNew() {
		outdated := `DELETE FROM links WHERE ns = ?1 AND child = ?2 AND tie = 1`
		if replace {
			outdated = `DELETE FROM links WHERE ns = ?1 AND child = ?2`
		}
		if err := w.exec(ctx, outdated, r.Serial); err != nil {
			return err
		}
	}
	const insert = `REPLACE INTO links SELECT ?1, ?2, ?3, serial, ?5, ?6, ?7 FROM memories WHERE ns = ?1 AND serial = ?4 AND (?3 = 0 OR id IS NOT NULL)`
	for _, link := range put {
		if err := w.exec(ctx, insert, r.Serial, int(graphrepo.DerivedFrom), link.Parent, link.Position, link.SoleSource, nil); err != nil {
			return err
		}
	}
	for i, link := range r.Supersessions() {
		if err := w.exec(ctx, insert, r.Serial, int(graphrepo.Supersedes), link.Serial, i, "", asJSON(link.Observation)); err != nil {
			return err
		}
	}
	return nil
}

func (w writer) Remove(ctx context.Context, serials []int64) (removal graphrepo.Removal, err error) {
	doomed := list(serials)
	if removal.Topics, err = sqlitedb.Column[string](ctx, w.q, `SELECT m.topic`+bySerial+`WHERE m.topic IS NOT NULL`, w.ns, doomed); err != nil {
		return removal, err
	}
	const outgoing = ` FROM json_each(?2) j CROSS JOIN links l ON l.ns = ?1 AND l.child = j.value `
	if removal.Superseded, err = sqlitedb.Column[int64](ctx, w.q, `SELECT DISTINCT l.parent`+outgoing+`WHERE l.tie = 1`, w.ns, doomed); err != nil {
		return removal, err
	}
	removal.Trails, err = sqlitedb.Value[bool](ctx, w.q,
		`SELECT EXISTS (SELECT 1`+outgoing+`CROSS JOIN memories p INDEXED BY memories_serial ON p.ns = ?1 AND p.serial = l.parent WHERE p.id IS NULL)`, w.ns, doomed)
	if err != nil {
		return removal, err
	}
	w.tx.Wipe()
	return removal, w.execAll(ctx, []string{
		`DELETE FROM links WHERE ns = ?1 AND child` + inList,
		`DELETE FROM links INDEXED BY links_parent WHERE ns = ?1 AND parent` + inList,
		`DELETE FROM statements WHERE ns = ?1 AND serial` + inList,
		`DELETE FROM versions WHERE ns = ?1 AND serial` + inList,
		`DELETE FROM memories WHERE ns = ?1 AND serial` + inList,
	}, doomed)
}
