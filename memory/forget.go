package memory

import "slices"

// Retract removes a source's statements from a record that has others, and
// leaves it as it would be had the source never spoken. It reports whether the
// current text changed.
func (r *Record) Retract(source string, at Moment) (textChanged bool) {
	return r.Withdraw(Withdrawal{Source: source}, at)
}

// Withdrawal is what a record loses while it stays.
type Withdrawal struct {
	// Source loses its statements, but for those written after Before, unless that is 0. With Everyone, all sources do.
	Source   string
	Everyone bool
	Before   int64
	// Gone are the memories that go. A fact loses what those have given it.
	Gone map[int64]bool
}

// Leaves returns what is left of some statements.
func (w Withdrawal) Leaves(statements []Statement) (left []Statement) {
	for _, s := range statements {
		taken := (w.Everyone || s.Source == w.Source) && (w.Before == 0 || max(s.Seq, s.Written) <= w.Before)
		if !taken && s.dropSupports(w.Gone) {
			left = append(left, s)
		}
	}
	return left
}

// Withdraw is Retract for any withdrawal that leaves a statement.
func (r *Record) Withdraw(w Withdrawal, at Moment) (textChanged bool) {
	r.Statements = w.Leaves(r.Statements)
	r.Amendments.DropBefore(r.Statements[0].Seq)
	before := r.TextID
	r.Compute()
	if r.Trail {
		return false
	}
	event := r.advance(Retracted, at)
	event.Source = w.Source
	r.Amendments.Events = append(r.Amendments.Events, event)
	if r.TextID == before {
		return false
	}
	r.TextSince = r.Statements[slices.IndexFunc(r.Statements, func(s Statement) bool { return s.TextID == r.TextID })].Seq
	return true
}

// Bury turns the record into a trail.
func (r *Record) Bury() {
	r.Memory, r.Amendments, r.Trail = Memory{Serial: r.Serial}, Amendments{}, true
	for i, s := range r.Statements {
		r.Statements[i] = Statement{Seq: s.Seq, Source: s.Source, TextID: s.TextID, Sole: s.Sole, Parents: s.Parents}
	}
}

// DropBefore drops the patches from before a memory's first statement that stays. They would have found no memory.
func (a *Amendments) DropBefore(born int64) {
	if a.Tags.At < born {
		a.Tags = Sent[[]string]{}
	}
	if a.Metadata.At < born {
		a.Metadata = Sent[Metadata]{}
	}
}
