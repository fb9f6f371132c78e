package archive

import (
	"iter"

	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/memory"
)

const (
	// partSize is the weight at which a line takes no further statement.
	partSize = 64 << 10
	// listSize is the most events, parents or superseded memories in one list of a line.
	listSize = 500
	// MaxRecord is the most that an import holds of one memory with its history.
	MaxRecord = 256 << 20
)

// Part holds some of the record whose own line follows.
type Part struct {
	Type   string `json:"type"`
	Serial int64  `json:"serial"`
	// Statements may begin with one that has no source, and adds events and parents to the one before it.
	Statements []memory.Statement `json:"statements,omitempty"`
	// Events are those of the record's amendments.
	Events []memory.Event `json:"events,omitempty"`
}

// Cancel takes back the parts before it, because their record was forgotten in whole or in part.
type Cancel struct {
	Type string `json:"type"`
}

// About the bytes that these take, in a line or in memory, apart from their strings.
const (
	statementWeight = 400
	eventWeight     = 80
	serialWeight    = 17
)

func weigh(s *memory.Statement) int {
	weight := statementWeight + len(s.Source) + len(s.Text) + len(s.Metadata.Value) + len(s.Claim.Value.Key) + len(s.Claim.Value.Value)
	for _, tag := range s.Tags.Value {
		weight += len(tag) + serialWeight
	}
	return weight + eventWeight*(len(s.Events)+len(s.Heard)) + serialWeight*len(s.Parents)
}

// LinesOf yields a record's Parts, if it needs any, and then its Record.
func LinesOf(r *memory.Record, late bool) iter.Seq[any] {
	return func(yield func(any) bool) {
		line := Record{
			Type: TypeMemory, Serial: r.Serial, ID: r.ID, Version: r.Version, UpdatedAt: r.UpdatedAt, AccessedAt: r.Belief.AccessedAt,
			TextSince: r.TextSince, StaleSince: r.StaleSince, Amendments: r.Amendments, Late: late && !r.Trail,
		}
		if r.Trail {
			line.Type = TypeTrail
		}
		yieldPart := func(statements []memory.Statement, events []memory.Event) bool {
			line.Parts++
			return yield(Part{TypePart, r.Serial, statements, events})
		}
		for events := &line.Amendments.Events; len(*events) > listSize; {
			if !yieldPart(nil, take(events)) {
				return
			}
		}
		weight := 0
		for s := range pieces(r.Statements) {
			if len(line.Statements) > 0 && (continues(&s) || weight+weigh(&s) > partSize) {
				if !yieldPart(line.Statements, nil) {
					return
				}
				line.Statements, weight = nil, 0
			}
			line.Statements = append(line.Statements, s)
			weight += weigh(&s)
		}
		yield(line)
	}
}

// pieces yields statements as lines hold them. What one has beyond listSize follows it in pieces that continue it.
func pieces(statements []memory.Statement) iter.Seq[memory.Statement] {
	return func(yield func(memory.Statement) bool) {
		for _, s := range statements {
			events, parents := s.Events, s.Parents
			s.Supersedes, s.SupersedesSince, s.Sole = nil, nil, false
			for more := true; more; more = len(events)+len(parents) > 0 {
				s.Events, s.Parents = take(&events), take(&parents)
				if !yield(s) {
					return
				}
				s = memory.Statement{Seq: s.Seq}
			}
		}
	}
}

func continues(s *memory.Statement) bool { return s.Source == "" }

// take removes up to listSize items from the start of a list, and returns them.
func take[T any](list *[]T) []T {
	n := min(len(*list), listSize)
	if n == 0 {
		return nil
	}
	taken := (*list)[:n]
	*list = (*list)[n:]
	return taken
}

// LinksOf returns the lines that say what a record supersedes.
func LinksOf(r *memory.Record) (links []Supersedes) {
	for _, s := range r.Statements {
		first := len(links)
		for _, link := range s.Supersessions() {
			if link.Observation == s.FirstObservation() {
				link.Observation = memory.Observation{}
			}
			last := len(links) - 1
			if last < first || links[last].Since != link.Observation || len(links[last].Older) == listSize {
				links, last = append(links, Supersedes{Type: TypeSupersedes, Memory: r.Serial, Statement: s.Seq, Since: link.Observation}), last+1
			}
			links[last].Older = append(links[last].Older, link.Serial)
		}
	}
	return links
}

// assembly joins the parts of one record.
type assembly struct {
	serial     int64
	parts      int
	statements []memory.Statement
	events     []memory.Event
	weight     int
	// oversized is true once it keeps only what a trail needs.
	oversized bool
}

// add takes in a part. It keeps no more than limit.
func (a *assembly) add(p *Part, limit int) error {
	if a.parts > 0 && p.Serial != a.serial {
		return errUnfinished
	}
	a.serial = p.Serial
	a.parts++
	if a.oversized {
		p = &Part{Statements: asTrail(p.Statements)}
	}
	a.events = append(a.events, p.Events...)
	a.weight += eventWeight * len(p.Events)
	for _, e := range p.Events {
		a.weight += len(e.Source)
	}
	for _, s := range p.Statements {
		a.weight += weigh(&s)
		if !continues(&s) {
			a.statements = append(a.statements, s)
			continue
		}
		if len(a.statements) == 0 || a.statements[len(a.statements)-1].Seq != s.Seq {
			return damaged("statements[0]")
		}
		begun := &a.statements[len(a.statements)-1]
		begun.Events = append(begun.Events, s.Events...)
		begun.Parents = append(begun.Parents, s.Parents...)
	}
	if a.weight <= limit {
		return nil
	}
	if a.oversized {
		return problem.New(problem.TooLarge, "belongs to a memory whose sources and links alone take more than %d MiB; remove its lines", limit>>20)
	}
	a.oversized, a.statements, a.events, a.weight = true, asTrail(a.statements), nil, 0
	for i := range a.statements {
		a.weight += weigh(&a.statements[i])
	}
	return nil
}

func asTrail(statements []memory.Statement) []memory.Statement {
	r := memory.Record{Statements: statements}
	r.Bury()
	return r.Statements
}

var errUnfinished = problem.Invalidf("parts", "the parts above do not belong to this line, so lines are missing; import the file as it was exported")

// finish gives a record's line all that its parts held.
func (a *assembly) finish(l *Record, limit int) error {
	if l.Parts != a.parts {
		return errUnfinished
	}
	if err := a.add(&Part{Serial: l.Serial, Statements: l.Statements, Events: l.Amendments.Events}, limit); err != nil {
		return err
	}
	l.Statements, l.Amendments.Events, l.Parts = a.statements, a.events, 0
	if a.oversized && l.Type == TypeMemory {
		l.Type, l.Oversized = TypeTrail, true
	}
	return l.check()
}
