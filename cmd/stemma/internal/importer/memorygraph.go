package importer

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/knowledge"
)

// readMemoryGraph reads the Memory Graph skill's database, and leaves its folder as it is.
func readMemoryGraph(in *input, s *stage) error {
	path, err := filepath.Abs(in.file.Name())
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return err
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "mode=ro&_pragma=busy_timeout(5000)"}
	if !exists(path+"-wal") && !exists(path+"-journal") {
		// Nothing is writing, and without this even a reader creates files beside a database in WAL mode.
		uri.RawQuery += "&immutable=1"
	}
	db, err := sqlitedb.OpenPlain(uri.String())
	if err != nil {
		return err
	}
	defer db.Close()

	var id, kind, name, meta, source, rel, target sql.NullString
	var weight sql.Null[float64]
	err = s.eachRow(db, "nodes", []string{"id", "type_", "name", "meta"}, []any{&id, &kind, &name, &meta}, func(at place, extras metadata) error {
		return s.graphNode(at, id.String, api.EntityFact{Type: s.entityType(at, kind.String), Name: name.String, Meta: s.keep(at, metaOf(meta), extras)})
	})
	if err != nil {
		return err
	}
	return s.eachRow(db, "edges", []string{"source", "rel", "target", "weight", "meta"}, []any{&source, &rel, &target, &weight, &meta}, func(at place, extras metadata) error {
		edge := api.RelationFact{Source: source.String, Rel: rel.String, Target: target.String, Meta: s.keep(at, metaOf(meta), extras)}
		if weight.Valid {
			edge.Weight = &weight.V
		}
		return s.graphEdge(at, edge)
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, os.ErrNotExist)
}

func metaOf(column sql.NullString) api.Object {
	if meta := strings.TrimSpace(column.String); meta != "" && meta != "null" {
		return api.Object(meta)
	}
	return nil
}

// eachRow scans each row of a table into the same variables, and hands over its other columns.
func (s *stage) eachRow(db *sql.DB, table string, columns []string, into []any, do func(place, metadata) error) error {
	rows, err := db.QueryContext(s.ctx, "SELECT "+strings.Join(columns, ", ")+", * FROM "+table)
	if err != nil {
		return fmt.Errorf("this is not an intact graph.db of the Memory Graph skill: %w", err)
	}
	defer rows.Close()
	names, err := rows.Columns()
	if err != nil {
		return place(table).wrap(err)
	}
	names = names[len(columns):]
	cells := make([]sql.NullString, len(names))
	for i := range cells {
		into = append(into, &cells[i])
	}
	for n := 1; rows.Next(); n++ {
		at := place(fmt.Sprintf("%s, row %d", table, n))
		if err := rows.Scan(into...); err != nil {
			return at.wrap(err)
		}
		extras := metadata{}
		for i, name := range names {
			switch {
			case cells[i].String == "" || name == "id" || slices.Contains(columns, name):
			case utf8.ValidString(cells[i].String):
				extras[name] = jsonOf(cells[i].String)
			default:
				s.warnOfField(at, name, "was left out, because it is not text")
			}
		}
		if err := do(at, extras); err != nil {
			return err
		}
	}
	return place(table).wrap(rows.Err())
}

func (s *stage) graphNode(at place, id string, node api.EntityFact) error {
	e := knowledge.Entity{Type: node.Type, Name: node.Name}
	kept, err := s.call(e.Key(), e)
	if err != nil {
		return err
	}
	id = cmp.Or(id, kept.ID())
	if id != kept.ID() {
		s.warn(at, "the id is not that of the node's type and name, or the node repeats another in a second spelling; the id is kept as an alias")
		node.Aliases = []string{id}
	}
	for _, handle := range []string{id, e.Name + "#" + e.Type, e.Name} {
		if _, err := s.call(handle, e); err != nil {
			return err
		}
	}
	return s.entity(at, node)
}

func (s *stage) graphEdge(at place, edge api.RelationFact) error {
	if err := checkRelation(edge); err != nil {
		return at.wrap(err)
	}
	var ends [2]knowledge.Entity
	for i, handle := range []string{edge.Source, edge.Target} {
		var found bool
		var err error
		if ends[i], found, err = s.called(handle); err != nil {
			return err
		} else if found {
			continue
		}
		if knowledge.Reference(handle).IsID() {
			s.warn(at, "an edge was left out, because no node has the id at one of its ends")
			return nil
		}
		if ends[i], err = knowledge.NewCatalog(nil).ResolveOrCreate("end", knowledge.Reference(handle)); err != nil {
			return at.wrap(err)
		}
	}
	return s.relation(at, ends, edge)
}
