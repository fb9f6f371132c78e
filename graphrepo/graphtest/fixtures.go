package graphtest

import (
	"fmt"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
)

// awkwardName has what a query language or an encoding might read as its own.
const awkwardName = `𠮷😀 é 'O"Neil' \u0060 %_*$ns <&>` + "`\u2028"

// awkwardText adds what only a text may hold.
const awkwardText = " before\x00after\r\n\t\uffff" + awkwardName + " "

var epoch = time.Date(2026, 8, 1, 0, 0, 0, 0, time.UTC)

// instant uses the nanoseconds, which a store keeps of every time but a due one.
func instant(second int) time.Time {
	return epoch.Add(time.Duration(second)*time.Second + 123456789)
}

func due(milliseconds int) time.Time {
	return epoch.Add(time.Duration(milliseconds) * time.Millisecond)
}

var firstStamp = graphrepo.Stamp{Revision: 1000, Due: due(0)}

func ref(serial int64) memory.Ref { return memory.Ref{Serial: serial, ID: fmt.Sprint("m", serial)} }

// stated returns a new memory with one statement.
func stated(serial int64, source string, parents ...int64) *memory.Record {
	r := &memory.Record{Memory: memory.Memory{
		Serial: serial, ID: ref(serial).ID, Version: 1, UpdatedAt: instant(0), TextSince: serial, Status: memory.Current,
	}}
	return restated(r, source, serial, parents...)
}

// restated adds a statement of the text that has this id.
func restated(r *memory.Record, source string, textID int64, parents ...int64) *memory.Record {
	seq := r.Serial + 100*int64(len(r.Statements))
	r.Statements = append(r.Statements, memory.Statement{
		Seq: seq, Written: seq, CreatedAt: instant(0), Source: source, Text: fmt.Sprint("text ", textID), TextID: textID,
		Trust: memory.Trust{SourceType: memory.UserInput, Base: 0.7, ObservedAt: instant(0)}, Parents: parents,
	})
	r.Compute()
	return r
}

// with changes the last statement.
func with(r *memory.Record, change func(*memory.Statement)) *memory.Record {
	change(&r.Statements[len(r.Statements)-1])
	r.Compute()
	return r
}

func claiming(r *memory.Record, key, value string) *memory.Record {
	return with(r, func(s *memory.Statement) {
		s.Claim = memory.Sent[memory.Claim]{Value: memory.Claim{Key: key, Value: value}, At: s.Seq}
	})
}

func superseding(r *memory.Record, serials ...int64) *memory.Record {
	return with(r, func(s *memory.Statement) { s.Supersedes = serials })
}

func tagged(r *memory.Record, tags ...string) *memory.Record {
	return with(r, func(s *memory.Statement) { s.Tags = memory.Sent[[]string]{Value: tags, At: s.Seq} })
}

// trail strips a record down to what a deletion leaves.
func trail(r *memory.Record) *memory.Record {
	r.Memory, r.Amendments, r.Trail = memory.Memory{Serial: r.Serial}, memory.Amendments{}, true
	for i, s := range r.Statements {
		r.Statements[i] = memory.Statement{Seq: s.Seq, Source: s.Source, TextID: s.TextID, Sole: s.Sole, Parents: s.Parents}
	}
	return r
}

func (s space) save(records ...*memory.Record) {
	s.t.Helper()
	s.saveAt(firstStamp, records...)
}

func (s space) saveAt(stamp graphrepo.Stamp, records ...*memory.Record) {
	s.t.Helper()
	s.write(func(tx graphrepo.Tx) error { return tx.Save(s.ctx, records, stamp) })
}

func (s space) record(serial int64) *memory.Record {
	s.t.Helper()
	records := must(s.Records(s.ctx, []int64{serial})).of(s)
	if len(records) != 1 {
		s.t.Fatalf("the serial %d has %d records, want 1", serial, len(records))
	}
	return records[0]
}

func (s space) list(filter graphrepo.ListFilter) []int64 {
	s.t.Helper()
	if filter.Limit == 0 {
		filter.Limit = 1000
	}
	return serialsOf(must(s.List(s.ctx, filter)).of(s))
}

func (s space) remove(serials ...int64) graphrepo.Removal {
	s.t.Helper()
	return inTx(s, func(tx graphrepo.Tx) (graphrepo.Removal, error) { return tx.Remove(s.ctx, serials) })
}

func (s space) setRevoked(source string, revoked bool) {
	s.t.Helper()
	s.write(func(tx graphrepo.Tx) error { return tx.SetRevoked(s.ctx, source, revoked) })
}

func (s space) setStatuses(stamp graphrepo.Stamp, statuses map[int64]memory.Status) {
	s.t.Helper()
	s.write(func(tx graphrepo.Tx) error { return tx.SetStatuses(s.ctx, statuses, stamp) })
}
