package facts

import "slices"

// question is the last thing that the turn before asked, with its reader at that sentence.
type question struct {
	*reader
	span Span
}

// maxPrevious is how much of the end of the turn before is searched for a question, in bytes.
const maxPrevious = 1000

func (r *Rules) lastQuestion(t Turn) *question {
	if t.Previous == "" {
		return nil
	}
	x, all := r.newReader(t.Previous, t.At)
	for _, sentence := range slices.Backward(all) {
		if len(t.Previous)-sentence[0].From > maxPrevious {
			break
		}
		x.read(sentence)
		last := sentence[len(sentence)-1]
		if last.word == "?" || x.contains(r.lists["asking"], 0) {
			return &question{x, Span{sentence[0].From, last.To}}
		}
	}
	return nil
}

// asksForMaterial reports whether the answer is a text to work on, or a part in a game.
func (q *question) asksForMaterial() bool {
	return q != nil && q.contains(q.rules.lists["request_for_material"], 0)
}

// answer reads the present sentence as a short answer.
func (x *reader) answer(q *question) {
	lists := x.rules.lists
	if q.contains(lists["hypothetical"], 0) || x.contains(lists["retraction"], 0) {
		return
	}
	before := len(x.found)
	x.shortAnswer(q)
	if m := x.longest(lists["yes_or_no"], 0); len(x.found) == before && m.end > 0 && !x.questioned(m.end) {
		_, negations := m.captures()
		x.confirm(q, negations > 0, x.clause(0, m.end))
	}
	for i := before; i < len(x.found); i++ {
		x.found[i].Question = q.span
	}
}

func (x *reader) shortAnswer(q *question) {
	if len(x.found) > 0 && x.found[0].Quote.From <= x.tokens[0].From {
		return // the first clause is a statement of its own
	}
	for i := range q.tokens {
		for _, a := range x.rules.answers {
			asked := q.longest(a.question, i)
			if asked.end == 0 {
				continue
			}
			m := x.longest(a.answer, 0)
			if m.end == 0 || x.questioned(m.end) {
				continue
			}
			subject, unknown := x.subject, x.unknown
			q.subject = Relative{}
			q.record(asked, Span{})
			x.subject = q.subject
			x.record(m, x.clause(0, m.end))
			x.subject, x.unknown = subject, unknown
			return
		}
	}
}

// confirm reads "Do you like jazz?" as "I like jazz", and adds that or its denial.
func (x *reader) confirm(q *question, denied bool, quote Span) {
	if q.contains(x.rules.lists["open_question"], 0) {
		return
	}
	statement := *q.reader
	statement.read(asStatement(q.tokens))
	statement.found, statement.unknown = nil, true
	statement.sentence()
	for _, f := range statement.found {
		// A yes to "You don't smoke?" can mean either.
		if !f.Denied {
			f.Denied, f.Quote = denied, quote
			x.add(f)
		}
	}
}

var swappedPersons = map[string]string{"you": "i", "your": "my", "i": "you", "my": "your", "你": "我", "您": "我", "我": "你"}

// asStatement swaps the persons of a question, and undoes its word order.
func asStatement(asked []token) (tokens []token) {
	for i := 0; i < len(asked)-1; i++ {
		t, next := asked[i], asked[i+1]
		if swapped := swappedPersons[t.word]; swapped != "" {
			t.word, t.stem = swapped, swapped
		}
		switch {
		case t.word == "吗", t.word == "any", t.word == "do" && next.word == "you":
		case (t.word == "is" || t.word == "have" || t.word == "can") && next.word == "you":
			t.Span = next.Span
			next.word, next.stem = "i", "i"
			tokens = append(tokens, next, t)
			i++
		default:
			tokens = append(tokens, t)
		}
	}
	last := asked[len(asked)-1]
	last.word, last.stem = ".", "."
	return append(tokens, last)
}
