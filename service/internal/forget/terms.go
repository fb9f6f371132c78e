package forget

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
)

// On returns a forgetter whose calls give a reason and expect a plan, as far as the terms do.
func (f *Forgetter) On(terms api.Terms) *Forgetter {
	on := *f
	on.terms = api.Terms{Reason: cmp.Or(terms.Reason, f.terms.Reason), Expect: cmp.Or(terms.Expect, f.terms.Expect)}
	return &on
}

// A plan, as a caller has it, is the digests of its namespaces' plans, joined by dots.
const planSeparator = "."

var planForm = regexp.MustCompile(`^[0-9a-f]{24}(\.[0-9a-f]{24})*$`)

// expectation holds the digests that a caller has confirmed. It is nil if any plan will do.
type expectation struct{ digests map[string]bool }

func (f *Forgetter) checkTerms() (*expectation, error) {
	if err := text.CheckUnlessEmpty("reason", f.terms.Reason, text.CheckName); err != nil || f.terms.Expect == "" {
		return nil, err
	}
	if f.expected != nil {
		return f.expected, nil
	}
	if !planForm.MatchString(f.terms.Expect) {
		return nil, problem.Invalidf("expect", "is not a plan; send the plan of a dry run as it came")
	}
	return &expectation{lists.Set(strings.Split(f.terms.Expect, planSeparator))}, nil
}

var errPlanChanged = problem.New(problem.PlanChanged, "expect: is not the plan of what would go now; make a dry run again, and confirm its plan")

func (e *expectation) check(p *plan, namespace string) error {
	if e != nil && !e.digests[p.digest(namespace)] {
		return errPlanChanged
	}
	return nil
}

// digest differs between plans that remove different things, or that differ in whether a memory goes or is weakened.
func (p *plan) digest(namespace string) string {
	return memory.Digest(namespace, p.Source,
		fmt.Sprint(memory.Serials(memory.Living(slices.Concat(p.Remove, p.Bury)))), fmt.Sprint(memory.Serials(memory.Living(p.Retract))),
		fmt.Sprint(lists.Distinct(p.Unassert)))
}
