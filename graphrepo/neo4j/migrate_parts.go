package neo4j

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/memory"
)

// partsBatch is small because each record is read whole.
const partsBatch = 200

// fillParts lets a request read and write a part of a memory. In format 1, events
// were lists on statements and memories, and no index led to a statement.
func fillParts(ctx context.Context, in scope, after int64) (last int64, err error) {
	records, err := collect(ctx, in, "migration/read_parts", params{"after": after, "limit": partsBatch}, decodeFirstFormat)
	if err != nil || len(records) == 0 {
		return 0, err
	}
	var filled []params
	for _, r := range records {
		last = max(last, r.Serial)
		if len(r.Statements) == 0 {
			continue
		}
		r.Compute()
		_, versions := r.HistoryChanges()
		filled = append(filled, params{
			"serial": r.Serial, "sources": listOrNull(r.Sources), "more_sources": orNull(r.MoreSources),
			"versions": column(versions, func(v memory.Version) params { return versionProperties(in.namespace, r.Serial, v) }),
			"statements": column(r.Statements, func(s memory.Statement) params {
				return params{"seq": s.Seq, "properties": statementLookups(in.namespace, r.Serial, s)}
			}),
		})
	}
	if err := exec(ctx, in, "migration/number_statements", params{"records": filled}); err != nil {
		return 0, err
	}
	return last, exec(ctx, in, "migration/fill_parts", params{"records": filled})
}

func decodeFirstFormat(r row) *memory.Record {
	p := asProperties(r[0])
	record := &memory.Record{Memory: memory.Memory{Serial: as[int64](p["serial"]), ID: as[string](p["id"])}, Trail: p["id"] == nil}
	record.Amendments.Events = decodeEventLists(p)
	for _, stated := range asList[row](r[1]) {
		s := decodeStatement(as[string](stated[0]), as[params](stated[1]))
		s.Events = decodeEventLists(as[params](stated[1]))
		record.Statements = append(record.Statements, s)
	}
	slices.SortFunc(record.Statements, func(a, b memory.Statement) int { return cmp.Compare(a.Seq, b.Seq) })
	return record
}

func decodeEventLists(p params) (events []memory.Event) {
	versions, kinds, times := asList[int64](p["event_versions"]), asList[string](p["events"]), asList[time.Time](p["event_times"])
	sources, textIDs := asList[string](p["event_sources"]), asList[int64](p["event_text_ids"])
	for i := range min(len(versions), len(kinds), len(times)) {
		event := memory.Event{Version: int(versions[i]), Kind: memory.EventKind(kinds[i]), At: times[i].UTC()}
		if i < min(len(sources), len(textIDs)) {
			event.Source, event.TextID = sources[i], textIDs[i]
		}
		events = append(events, event)
	}
	return events
}
