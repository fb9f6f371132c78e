package memory

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
)

// maxChoices is the most values that "in" takes.
const maxChoices = 1000

// Filter selects memories by their top-level metadata. All of its conditions
// must hold, so the zero Filter matches everything.
type Filter []Condition

// Condition is what a filter asks of one key. Unless it says Absent, the key
// must exist. A list stands for its items.
type Condition struct {
	Key    string
	Absent bool
	// OneOf, unless empty, has a value that the key must hold.
	OneOf []Scalar
	// Not, unless empty, is a value that the key must not hold.
	Not Scalar
	// Range, unless empty, must contain a number that the key holds.
	Range Range
}

// Range is the numbers that are within all of its bounds.
type Range []bound

type bound struct {
	limit Number
	// side is 1 if numbers must be above the limit, and -1 if below.
	side      int
	inclusive bool
}

var comparisons = map[string]bound{
	"gt": {side: 1}, "gte": {side: 1, inclusive: true},
	"lt": {side: -1}, "lte": {side: -1, inclusive: true},
}

// ParseFilter reads a JSON object, within the limits of metadata. Each key has
// a plain value or an object of operators. A nil object is the zero Filter.
func ParseFilter(field string, raw []byte) (Filter, error) {
	if raw == nil {
		return nil, nil
	}
	object, err := ParseMetadata(field, raw)
	if err != nil {
		return nil, err
	}
	var filter Filter
	entries := object.decode()
	for _, key := range lists.SortedKeys(entries) {
		condition, err := parseCondition(field+"."+key, entries[key])
		if err != nil {
			return nil, err
		}
		condition.Key = key
		filter = append(filter, condition)
	}
	return filter, nil
}

const operatorNames = "in, ne, exists, gt, gte, lt or lte"

func parseCondition(field string, value any) (Condition, error) {
	switch v := value.(type) {
	case map[string]any:
		return parseOperators(field, v)
	case []any:
		return Condition{}, problem.Invalidf(field, `must be a string, a number or a boolean; for one of several, write {"in": [...]}`)
	case nil:
		return Condition{}, problem.Invalidf(field, `must be a string, a number or a boolean; for a missing key, write {"exists": false}`)
	}
	scalar, err := parseScalar(field, value)
	return Condition{OneOf: []Scalar{scalar}}, err
}

func parseOperators(field string, operators map[string]any) (c Condition, err error) {
	if len(operators) == 0 {
		return c, problem.Invalidf(field, "has no operator; use %s", operatorNames)
	}
	for _, name := range lists.SortedKeys(operators) {
		if err := c.addOperator(field+"."+name, name, operators[name]); err != nil {
			return c, err
		}
	}
	if c.Absent && len(operators) > 1 {
		return c, problem.Invalidf(field, `can never match, since the other operators need the key; send "exists": false alone`)
	}
	return c, nil
}

func (c *Condition) addOperator(field, name string, operand any) (err error) {
	switch name {
	case "in":
		c.OneOf, err = parseChoices(field, operand)
	case "ne":
		c.Not, err = parseScalar(field, operand)
	case "exists":
		exists, ok := operand.(bool)
		if !ok {
			return problem.Invalidf(field, "must be true or false")
		}
		c.Absent = !exists
	default:
		b, known := comparisons[name]
		if !known {
			return problem.Invalidf(field, "is not an operator; use %s. Only top-level keys can be filtered", operatorNames)
		}
		limit, ok := operand.(json.Number)
		if !ok {
			return problem.Invalidf(field, "must be a number")
		}
		b.limit = numberOf(limit)
		c.Range = append(c.Range, b)
	}
	return err
}

func parseChoices(field string, operand any) (choices []Scalar, err error) {
	items, _ := operand.([]any)
	if len(items) == 0 {
		return nil, problem.Invalidf(field, "must be a list of at least one value")
	}
	if len(items) > maxChoices {
		return nil, problem.Invalidf(field, "has %d items; send at most %d", len(items), maxChoices)
	}
	choices = make([]Scalar, len(items))
	for i, item := range items {
		if choices[i], err = parseScalar(fmt.Sprintf("%s[%d]", field, i), item); err != nil {
			return nil, err
		}
	}
	return lists.Distinct(choices), nil
}

func parseScalar(field string, value any) (Scalar, error) {
	scalar, ok := scalarOf(value)
	if !ok {
		return "", problem.Invalidf(field, "must be a string, a number or a boolean")
	}
	return scalar, nil
}

// Matches defines what a filter means.
func (f Filter) Matches(m Metadata) bool {
	if len(f) == 0 {
		return true
	}
	values := m.Values()
	for _, c := range f {
		held, exists := values[c.Key]
		if exists == c.Absent || !c.accepts(held) {
			return false
		}
	}
	return true
}

func (c Condition) accepts(held []Scalar) bool {
	chosen := func(value Scalar) bool { return slices.Contains(c.OneOf, value) }
	if len(c.OneOf) > 0 && !slices.ContainsFunc(held, chosen) {
		return false
	}
	if len(c.Range) > 0 && !slices.ContainsFunc(held, c.Range.contains) {
		return false
	}
	return !slices.Contains(held, c.Not)
}

func (r Range) contains(value Scalar) bool {
	number, ok := value.Number()
	if !ok {
		return false
	}
	for _, b := range r {
		side := number.compare(b.limit)
		if side != b.side && !(side == 0 && b.inclusive) {
			return false
		}
	}
	return true
}

// Ranks returns the lowest and the highest Rank that a number in the range can have.
func (r Range) Ranks() (lowest, highest int64) {
	lowest, highest = -MaxRank, MaxRank
	for _, b := range r {
		rank := b.limit.Rank()
		if alone := rank%2 == 0; alone && !b.inclusive {
			rank += int64(b.side)
		}
		if b.side > 0 {
			lowest = max(lowest, rank)
		} else {
			highest = min(highest, rank)
		}
	}
	return lowest, highest
}
