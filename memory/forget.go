package memory

import "slices"

// Retract removes a source's statements from a record that has others, and
// leaves it as it would be had the source never spoken. It reports whether the
// current text changed.
func (r *Record) Retract(source string, at Moment) (textChanged bool) {
	return r.Withdraw(source, nil, at)
}

// Withdraw is Retract, unless source is "", and also takes from a fact what the turns that are gone have given it.
func (r *Record) Withdraw(source string, gone map[int64]bool, at Moment) (textChanged bool) {
	r.Statements = withdrawn(r.Statements, source, gone)

	// A patch from before any other source spoke would have found no memory.
	born := r.Statements[0].Seq
	if r.Amendments.Tags.At < born {
		r.Amendments.Tags = Sent[[]string]{}
	}
	if r.Amendments.Metadata.At < born {
		r.Amendments.Metadata = Sent[Metadata]{}
	}

	before := r.TextID
	r.Compute()
	if r.Trail {
		return false
	}
	event := r.advance(Retracted, at)
	event.Source = source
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
