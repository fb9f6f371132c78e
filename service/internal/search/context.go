package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/prompt"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/jobs"
	"github.com/stemma-memory/stemma/service/internal/record"
)

const (
	defaultTokens, maxTokens = 1000, 100_000
	// contextFloor is the min_relevance of a context that sends none. It leaves out small talk.
	contextFloor = 0.05
	// profileShare is how much of the budget the profile has before the hits get theirs. It also gets what they leave.
	// A profile that nobody asked for has guessedShare.
	profileShare, guessedShare = 0.4, 0.15
	// About every shortLine tokens can hold a line.
	shortLine = 25
)

// Context returns a block of text for a prompt: a subject's profile, and the memories that bear on a query.
func (r *Searcher) Context(ctx context.Context, namespace string, q api.ContextQuery) (reply api.Context, err error) {
	request, budget := q.Search, ptr.Or(q.MaxTokens, defaultTokens)
	request.Query = cmp.Or(q.Query, request.Query)
	if budget < 1 || budget > maxTokens {
		return reply, problem.Invalidf("max_tokens", "is %d; send a number from 1 to %d", budget, maxTokens)
	}
	if err := cmp.Or(text.CheckUnlessEmpty("query", request.Query, func(_, query string) error { return checkQuery(query) }),
		text.CheckOptional("subject", q.Subject, knowledge.CheckReference)); err != nil {
		return reply, err
	}
	s, err := r.open(ctx, namespace, request)
	if err != nil {
		return reply, err
	}
	c := &composer{search: s, present: s.filter, budget: budget, shown: map[string]*memory.Memory{}}
	c.present.viewpoint.Outdated = false
	if !request.IncludeOutdated && request.AsOf == nil && c.asksAboutThePast() {
		request.IncludeOutdated, c.periods = true, s.asked.Periods
		if s.filter, err = newFilter(request, s.now, s.zone); err != nil {
			return reply, err
		}
	}

	var awaitProfile func() (profile, error)
	if q.Subject != nil {
		awaitProfile = jobs.Start(func() (profile, error) { return c.readProfile(ctx, *q.Subject) })
	}
	var hits []hit
	reply.Degraded = []string{}
	if request.Query != "" {
		wanted := min(budget/shortLine, maxHits)
		if hits, reply.Degraded, err = r.rank(ctx, s, request, ptr.Or(request.Limit, wanted)); err != nil {
			return reply, err
		}
	}
	share := profileShare
	if awaitProfile == nil {
		share = guessedShare
		subject := soleUser(hits)
		awaitProfile = jobs.Start(func() (profile, error) { return c.readProfile(ctx, subject) })
	}
	if request.MinRelevance == nil {
		hits = slices.DeleteFunc(hits, func(h hit) bool { return h.relevance < contextFloor })
	}
	relevant, err := c.linesOf(ctx, lists.First(hits, ptr.Or(request.Limit, 2*budget/shortLine+head)))
	about, profileErr := awaitProfile()
	if err := cmp.Or(err, profileErr); err != nil {
		return reply, err
	}
	reply.Text, reply.Memories, reply.Tokens = c.pack(about, share, relevant)
	scores := map[int64]float64{}
	for _, h := range hits {
		scores[h.Serial] = h.score
	}
	reply.RecallID, err = r.noteReturned(ctx, s, request, lists.Map(reply.Memories, func(id string) graphrepo.RecallHit {
		return recalled(c.shown[id], scores[c.shown[id].Serial])
	}))
	return reply, err
}

// soleUser returns the one user who speaks in the hits, or else the default one.
func soleUser(hits []hit) string {
	var users []string
	for _, h := range hits {
		if h.memory.Kind() != memory.Note && h.memory.Rank.FirstHand {
			users = append(users, h.memory.Speech.Speaker)
		}
	}
	if users = lists.Distinct(users); len(users) == 1 {
		return users[0]
	}
	return memory.DefaultUser
}

// composer makes one context.
type composer struct {
	*search
	// present is the request's filter for what holds now, or as of its time.
	present filter
	// periods, if any, are when an outdated memory must have held.
	periods []rules.Span
	budget  int
	// shown are the memories of the lines, by id.
	shown map[string]*memory.Memory
}

// profile is a subject's name with the memories about it, the most needed first.
type profile struct {
	subject  string
	memories []*memory.Memory
}

// firstInProfile is the tag of what a profile should never lack.
const firstInProfile = "health"

func (c *composer) readProfile(ctx context.Context, reference string) (p profile, err error) {
	subject, known, err := record.FindSubject(ctx, c.reader, reference)
	if !known {
		return p, err
	}
	about := graphrepo.AboutFilter{
		Entity: subject.Key(), Owner: c.present.metadata.Owner(), Outdated: c.present.viewpoint.AsOf != nil,
		Limit: min(2*c.budget/shortLine+head, text.MaxItems),
	}
	p.subject = subject.Name
	p.memories, err = record.ReadProfile(ctx, c.reader, about, func(m *memory.Memory) bool { return c.admits(&c.present, m) })
	isLater := func(m *memory.Memory) int {
		if slices.Contains(m.Tags, firstInProfile) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(p.memories, func(a, b *memory.Memory) int { return cmp.Compare(isLater(a), isLater(b)) })
	return p, err
}

// admits checks a memory that the search has not found against a filter.
func (c *composer) admits(f *filter, m *memory.Memory) bool {
	return f.passes(m, c.policy.Assess(m.Belief, c.now), c.policy) && f.listsSource(m)
}

func (c *composer) pack(about profile, share float64, relevant []prompt.Line) (text string, ids []string, tokens int) {
	own := lists.Map(about.memories, func(m *memory.Memory) prompt.Line { return c.line(m, m.Text) })
	inProfile := map[string]bool{}
	for i := range own {
		own[i].Section, inProfile[own[i].ID] = prompt.Profile, true
	}
	block := prompt.NewBlock(about.subject)
	// The best hit comes first, so that a small budget holds the answer.
	for i := range relevant {
		if inProfile[relevant[i].ID] {
			relevant[i].Section = prompt.Profile
		}
	}
	block.Add(lists.First(relevant, 1), c.budget)
	block.Add(own, int(share*float64(c.budget)))
	block.AddRanked(relevant, c.budget)
	block.Add(own, c.budget)
	return block.Finish()
}
