package facts

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

const (
	// MaxFindings is the most that one turn gives.
	MaxFindings = 32
	// maxQuote is the length in bytes beyond which a quote is cut down to the words that matched.
	maxQuote = 400
	// maxTail is how many tokens may stand between a match and a clause that shares its subject.
	maxTail = 4
)

// reader reads one text, a sentence at a time.
type reader struct {
	matcher
	rules *Rules
	text  string
	at    time.Time
	// subject is whom a clause without one is about, unless that is unknown.
	subject Relative
	unknown bool
	// lastRelative is who "she" or "he" is.
	lastRelative Relative
	found        []Finding
}

func (r *Rules) newReader(text string, at time.Time) (*reader, [][]token) {
	tokens := tokenize(text, r.spellings)
	x := &reader{rules: r, text: text, at: at}
	x.steps = stepsPerTurn + stepsPerToken*len(tokens)
	return x, sentences(tokens, len(text))
}

// sentences ends each sentence with one stop, which is ? if any in its run is.
func sentences(tokens []token, length int) (all [][]token) {
	tokens = append(tokens, token{Span: Span{length, length}, kind: stop, word: ".", stem: "."})
	start := 0
	for i, t := range tokens {
		if t.kind != stop {
			continue
		}
		if i > start {
			all = append(all, tokens[start:i+1])
		} else if len(all) > 0 && t.word == "?" {
			last := all[len(all)-1]
			last[len(last)-1].word = "?"
		}
		start = i + 1
	}
	return all
}

// Find returns what a turn states or denies, in the order of its text.
func (r *Rules) Find(t Turn) []Finding {
	x, all := r.newReader(t.Text, t.At)
	if len(all) == 0 {
		return nil
	}
	q := r.lastQuestion(t)
	if q.asksForMaterial() {
		return nil
	}
	for n, sentence := range all {
		x.read(sentence)
		if x.contains(r.lists["material"], 0) {
			return nil
		}
		goesOn := x.sentence()
		if n == 0 && q != nil && goesOn {
			x.answer(q)
		}
		if !goesOn || len(x.found) == MaxFindings {
			break
		}
	}
	slices.SortStableFunc(x.found, func(a, b Finding) int { return a.Quote.From - b.Quote.From })
	return x.found
}

// sentence reads the present sentence, and reports whether the rest of the turn is still meant in earnest.
func (x *reader) sentence() bool {
	lists := x.rules.lists
	if x.tokens[0].kind == latin {
		x.subject, x.unknown = Relative{}, false
	}
	if x.contains(lists["retraction"], 0) {
		x.retract()
		return true
	}
	// after is the end of the last match, and skipping is true within a clause that asserts nothing.
	after, negated, skipping, unreal := -1, false, false, false
	for i := 0; i < len(x.tokens)-1; i++ {
		starts := i == 0 || i == after || x.tokens[i-1].kind == pause
		switch {
		case x.has(lists["fiction"], i):
			return false
		case unreal || x.tokens[i].kind == pause:
			skipping = false
			continue
		case x.has(lists["unreal"], i):
			unreal = true
			continue
		case x.has(lists["subordinate"], i):
			skipping = true
		case skipping && x.has(lists["main_clause"], i-1):
			skipping = false
		}
		if skipping {
			x.presupposition(i)
			continue
		}
		continues := after >= 0 && i-after <= maxTail && (starts || x.has(lists["conjunction"], i)) && (!negated || x.has(lists["contrast"], i))
		m := x.matchAt(i, starts || continues, continues)
		if m.end <= i {
			if starts && (i != after || x.tokens[i-1].kind == pause) {
				x.noteSubject(i)
			}
			x.presupposition(i)
			continue
		}
		if !x.questioned(m.end) {
			negated = x.record(m, x.clause(i, m.end))
		}
		after, i = m.end, m.end-1
	}
	return true
}

// presupposition reads what even a question takes for granted, such as the name in "What can I buy for my wife Anna?".
func (x *reader) presupposition(i int) {
	if m := x.longest(x.rules.lists["presupposed"], i); m.end > 0 {
		subject, unknown := x.subject, x.unknown
		x.record(m, x.clause(i, m.end))
		x.subject, x.unknown = subject, unknown
	}
}

// retract drops the findings of the sentence before a "just kidding".
func (x *reader) retract() {
	const reach = 8
	start := x.tokens[0].From
	x.found = slices.DeleteFunc(x.found, func(f Finding) bool { return f.Quote.To+reach > start })
}

// matchAt returns the best match at a token. A clause that continues a match shares its subject.
func (x *reader) matchAt(i int, starts, continues bool) match {
	lists := x.rules.lists
	if !starts {
		return x.longest(lists["anywhere"], i)
	}
	m := x.longest(lists["clause"], i)
	if m.end > 0 || x.unknown {
		return m
	}
	if continues {
		return x.longest(lists["continued_clause"], i)
	}
	return x.longest(lists["clause_without_subject"], i)
}

// noteSubject follows the subject through a clause that states no fact.
func (x *reader) noteSubject(i int) {
	if m := x.longest(x.rules.lists["clause_subject"], i); m.end > 0 {
		x.record(m, Span{})
	} else if !x.has(x.rules.lists["same_subject"], i) {
		x.unknown = true
	}
}

// questioned reports whether the words that end at a token are a part of a question.
func (x *reader) questioned(end int) bool {
	last := len(x.tokens) - 1
	for i := end; i <= min(last, end+2*maxRepeats); i++ {
		if x.has(x.rules.lists["question_end"], i) {
			return true
		}
		if x.tokens[min(i, last)].kind == pause || x.has(x.rules.lists["question_start"], i) {
			return false
		}
	}
	return x.tokens[last].word == "?"
}

// clause widens a run of tokens to the pauses around it.
func (x *reader) clause(from, to int) Span {
	to = min(to, len(x.tokens)-1)
	matched := Span{x.tokens[from].From, x.tokens[to-1].To}
	for from > 0 && x.tokens[from-1].kind < pause && matched.To-x.tokens[from].From <= maxQuote {
		from--
	}
	for x.tokens[to].kind < pause && x.tokens[to].To-matched.From <= maxQuote {
		to++
	}
	if whole := (Span{x.tokens[from].From, x.tokens[to-1].To}); whole.To-whole.From < maxQuote {
		return whole
	}
	return matched
}

// record adds the findings of a match, and reports whether it was negated.
func (x *reader) record(m match, quote Span) bool {
	captures, negations := m.captures()
	about, known := x.subject, true
	var when, until time.Time
	if i := slices.IndexFunc(captures, func(c capture) bool { return c.name == roleWhen && c.to > c.from }); i >= 0 {
		when, until = daysOf(x.tokens[captures[i].from:captures[i].to], x.words(captures[i]), x.at)
	}
	chinese := slices.ContainsFunc(x.tokens[m.start():m.end], func(t token) bool { return t.kind == han })
	stated := false
	for _, c := range captures {
		switch c.name {
		case roleWhen:
			continue
		case roleSpeaker:
			about = Relative{}
		case roleSame:
			about, known = x.lastRelative, x.lastRelative.Kind != ""
		case roleRelative:
			about = Relative{Kind: x.rules.kindOf(cmp.Or(c.fixed, x.words(c)), chinese)}
			x.lastRelative = about
		case roleCalled:
			about.Name = x.words(c)
			x.lastRelative = about
		default:
			stated = true
			f := Finding{About: about, Predicate: c.name, Value: x.value(c), Denied: c.denied || negations == 1, Chinese: chinese, Quote: quote}
			if x.rules.predicate(c.name).Dated {
				f.When, f.Until = when, until
			}
			if c.name == namePredicate && about.Kind != "" {
				x.lastRelative.Name = f.Value
			}
			// "I haven't quit smoking" and "I didn't move from Riga to Oslo" settle nothing.
			if known && (negations == 0 || negations == 1 && !slices.ContainsFunc(captures, func(c capture) bool { return c.denied })) {
				x.add(f)
			}
		}
		if !stated {
			x.subject, x.unknown = about, !known
		}
	}
	return negations > 0
}

// start returns the token of the first mark, which is that of the subject if there is one.
func (m match) start() int {
	if len(m.marks) == 0 {
		return m.end
	}
	return max(0, min(m.marks[0].at, m.end)-1)
}

func (x *reader) add(f Finding) {
	_, fits := x.rules.fitting(f)
	repeats := slices.ContainsFunc(x.found, func(g Finding) bool {
		return g.About == f.About && g.Predicate == f.Predicate && g.Denied == f.Denied && g.When.Equal(f.When) && strings.EqualFold(g.Value, f.Value)
	})
	if fits && !repeats && f.Quote.To > f.Quote.From && len(x.found) < MaxFindings {
		x.found = append(x.found, f)
	}
}

// words returns a capture as it was typed.
func (x *reader) words(c capture) string {
	if c.to <= c.from {
		return ""
	}
	from := x.tokens[c.from].From
	return x.text[from:max(from, x.tokens[c.to-1].To)]
}

// value returns a capture in words that can stand in a sentence about the speaker.
func (x *reader) value(c capture) string {
	if c.name == birthdayPredicate && c.fixed != "" {
		return birthdayOn(x.at, c.fixed)
	}
	if c.fixed != "" || c.to <= c.from {
		return c.fixed
	}
	first := x.tokens[c.from]
	if c.to == c.from+1 && first.kind == quoted && firstRune(x.words(c)) != '《' {
		inside := []rune(x.words(c))
		return strings.TrimRight(string(inside[1:len(inside)-1]), ".,!。， ")
	}
	if c.name == agePredicate {
		if m := aged.FindStringSubmatch(first.word); m != nil {
			return m[1]
		}
	}
	words := strings.Fields(x.words(c))
	for i, word := range words {
		if word == "my" || word == "our" {
			words[i] = "their"
		}
	}
	if x.rules.predicate(c.name).Verb && first.kind == latin && len(words) > 0 && fold(words[0]) == first.word {
		words[0] = first.stem
	}
	return strings.Join(words, " ")
}
