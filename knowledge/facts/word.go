package facts

import (
	"cmp"
	"strings"
	"time"
	"unicode"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
)

const (
	// DefaultSpeaker is who "I" is if no name is given.
	DefaultSpeaker = "user"
	// None is the value of a predicate that has ended and has no successor, as after "I quit my job".
	None = "none"

	namePredicate     = "name"
	birthdayPredicate = "birthday"
	agePredicate      = "age"

	// The limits in bytes, which keep a key within text.MaxName.
	maxValue = 240
	maxKind  = 60
	maxName  = 120
)

// tidy puts a string on one line, without control characters.
func tidy(s string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(s, ""), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

func within(s string, limit int) bool { return len(s) <= limit && len(fold(s)) <= limit }

func fill(template, who, value, date string) string {
	return strings.NewReplacer("{who}", who, "{value}", value, "{date}", date).Replace(template)
}

// fitting returns a finding's predicate, if a fact can be made of it.
func (r *Rules) fitting(f Finding) (*predicate, bool) {
	p := r.predicate(f.Predicate)
	switch {
	case p == nil, !strings.ContainsFunc(f.Value, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }):
		return nil, false
	case !within(f.Value, maxValue), !within(f.About.Kind, maxKind), !within(f.About.Name, maxName):
		return nil, false
	case p.Dated && (f.When.IsZero() || !f.Until.After(f.When)):
		return nil, false
	case p.Opposite != "" && f.Denied: // not to dislike is not to like
		return nil, false
	case strings.EqualFold(f.Value, None) && (f.Denied || len(p.English) < 3):
		return nil, false
	}
	return p, true
}

// Word makes a fact of a speaker's finding. It reports false if the vocabulary lacks the predicate, or the value does not fit it.
func (r *Rules) Word(speaker string, f Finding) (Fact, bool) {
	speaker = cmp.Or(strings.TrimSpace(speaker), DefaultSpeaker)
	f.Value, f.About = tidy(f.Value), Relative{tidy(f.About.Kind), tidy(f.About.Name)}
	p, ok := r.fitting(f)
	if !ok || text.CheckName("speaker", speaker) != nil {
		return Fact{Relations: []knowledge.Relation{}}, false
	}
	namesRelative := p.Name == namePredicate && f.About.Kind != ""
	if namesRelative {
		f.About.Name = ""
	}
	subject, value := r.aboutKey(f.About), r.valueKey(p, f)
	fact := Fact{
		Text:      sentence(p, speaker, f),
		Key:       subject + cmp.Or(p.Opposite, p.Name) + "=" + value,
		Denied:    f.Denied || p.Opposite != "",
		Durable:   p.Durable,
		Relations: r.relations(p, speaker, f),
	}
	if p.Topic != "" {
		fact.Tags = []string{p.Topic}
	}
	if p.Dated {
		fact.ExpiresAt = f.Until
	}
	// A second dog's name does not replace the first's.
	if p.Single && !f.Denied && (!namesRelative || r.kinOf(f.About.Kind).Single) {
		fact.ClaimKey, fact.ClaimValue = subject+p.Name, value
	}
	return fact, true
}

func sentence(p *predicate, speaker string, f Finding) string {
	templates, between := p.English, " to "
	if f.Chinese {
		templates, between = p.Chinese, "至"
	}
	template := templates[0]
	if f.Denied {
		template = templates[1]
	} else if strings.EqualFold(f.Value, None) {
		template = templates[2]
	}
	date := f.When.Format(time.DateOnly)
	if last := f.Until.Add(-time.Nanosecond).Format(time.DateOnly); last != date {
		date += between + last
	}
	return fill(template, who(speaker, f.About, f.Chinese), f.Value, date)
}

func who(speaker string, about Relative, chinese bool) string {
	switch {
	case about.Kind == "":
		return cmp.Or(about.Name, speaker)
	case chinese:
		return speaker + "的" + about.Kind + about.Name
	}
	return strings.TrimSpace(speaker + "'s " + about.Kind + " " + about.Name)
}

// kinOf returns the kind of relative that a word names, making one up for a word that the rules lack.
func (r *Rules) kinOf(word string) kin {
	for _, form := range []string{fold(word), stemOf(fold(word))} {
		if k, ok := r.kin[form]; ok {
			return k
		}
	}
	return kin{English: []string{fold(word)}, Chinese: []string{word}}
}

// kindOf gives "mother" for "mum", and 妈妈 for 老妈.
func (r *Rules) kindOf(word string, chinese bool) string {
	if chinese {
		return r.kinOf(word).Chinese[0]
	}
	return r.kinOf(word).English[0]
}

func (r *Rules) aboutKey(about Relative) string {
	if about == (Relative{}) {
		return ""
	}
	k := r.kinOf(about.Kind)
	if k.Single || about.Name == "" {
		return k.English[0] + "."
	}
	return k.English[0] + " " + fold(about.Name) + "."
}

// valueKey is the same for the ways to write one value.
func (r *Rules) valueKey(p *predicate, f Finding) string {
	value := fold(f.Value)
	for _, article := range []string{"a ", "an ", "the ", "一只", "一个", "一条"} {
		if rest, ok := strings.CutPrefix(value, article); ok && rest != "" {
			value = rest
		}
	}
	switch {
	case p.Dated:
		return value + "@" + f.When.Format(time.DateOnly)
	case p.Name == birthdayPredicate:
		return cmp.Or(dayOfYear(value), value)
	case r.synonyms[value] != "":
		return r.synonyms[value]
	case !p.Single:
		return stemOf(value)
	}
	return value
}

func (r *Rules) relations(p *predicate, speaker string, f Finding) []knowledge.Relation {
	all := []knowledge.Relation{}
	if f.Denied || strings.EqualFold(f.Value, None) {
		return all
	}
	relate := func(source knowledge.Entity, rel string, target knowledge.Entity) {
		if source.Key() != target.Key() && text.CheckName("name", source.Name) == nil && text.CheckName("name", target.Name) == nil {
			all = append(all, knowledge.Relation{Source: source, Rel: rel, Target: target})
		}
	}
	subject := Person(speaker)
	if f.About != (Relative{}) {
		k := r.kinOf(cmp.Or(f.About.Kind, "relative"))
		subject = Person(cmp.Or(f.About.Name, who(speaker, f.About, f.Chinese)))
		if p.Name == namePredicate {
			subject.Name = f.Value
		}
		tie := cmp.Or(k.Relation, knowledge.RelKind("has "+k.English[0]))
		if k.Pet {
			subject.Type, tie = "animal", cmp.Or(k.Relation, "has_pet")
		}
		relate(Person(speaker), tie, subject)
		if p.Name == namePredicate {
			return all
		}
	}
	name := f.Value
	for _, article := range []string{"a ", "an "} {
		name = strings.TrimPrefix(name, article)
	}
	relate(subject, p.Relation, knowledge.Entity{Type: p.Type, Name: name})
	return all
}
