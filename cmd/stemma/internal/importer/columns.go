package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/text"
)

// draft is a row on its way to being a statement.
type draft struct {
	api.Statement
	claim api.Claim
	// given is the metadata column.
	given metadata
}

// setters fill in each field of a memory from a cell that is not empty.
var setters = map[string]func(d *draft, cell string) error{
	"text":         func(d *draft, cell string) error { d.Text = cell; return nil },
	"id":           func(d *draft, cell string) error { d.ID = &cell; return nil },
	"source_id":    func(d *draft, cell string) error { d.SourceID = &cell; return nil },
	"source_type":  func(d *draft, cell string) error { d.SourceType = &cell; return nil },
	"observed_at":  func(d *draft, cell string) error { d.ObservedAt = &cell; return nil },
	"claim_key":    func(d *draft, cell string) error { d.claim.Key = cell; return nil },
	"claim_value":  func(d *draft, cell string) error { d.claim.Value = cell; return nil },
	"is_explicit":  func(d *draft, cell string) error { d.IsExplicit = new(bool); return readBool(cell, d.IsExplicit) },
	"extract":      func(d *draft, cell string) error { return readBool(cell, &d.Extract) },
	"confidence":   func(d *draft, cell string) error { d.Confidence = new(float64); return readShare(cell, d.Confidence) },
	"tags":         func(d *draft, cell string) error { return readList(cell, &d.Tags) },
	"derived_from": func(d *draft, cell string) error { return readList(cell, &d.DerivedFrom) },
	"supersedes":   func(d *draft, cell string) error { return readList(cell, &d.Supersedes) },

	"metadata":         func(d *draft, cell string) error { return decodeStrictly([]byte(cell), &d.given) },
	"claim":            func(d *draft, cell string) error { return decodeStrictly([]byte(cell), &d.claim) },
	"entities":         func(d *draft, cell string) error { return decodeStrictly([]byte(cell), &d.Entities) },
	"relations":        func(d *draft, cell string) error { return decodeStrictly([]byte(cell), &d.Relations) },
	"expected_version": func(d *draft, cell string) error { return decodeStrictly([]byte(cell), &d.ExpectedVersion) },
}

// snakeCase gives "User ID", "user-id" and "USER_ID" one spelling.
func snakeCase(s string) string {
	return strings.Join(strings.FieldsFunc(text.Fold(s), func(r rune) bool { return unicode.IsSpace(r) || r == '-' }), "_")
}

var joiners = strings.NewReplacer("_", "", ".", "")

// fieldOf returns the field of a memory that a heading names, or "".
func (o Options) fieldOf(heading string) string {
	bare := bareKey(heading)
	for field := range setters {
		if joiners.Replace(field) == bare {
			return o.renameText(heading, field)
		}
	}
	return o.renameText(heading, "")
}

// renameText takes the field that a heading names by itself, and applies TextColumn.
func (o Options) renameText(heading, field string) string {
	switch {
	case o.TextColumn == "":
		return field
	case bareKey(heading) == bareKey(o.TextColumn):
		return "text"
	case field == "text":
		return ""
	}
	return field
}

// nearMisses are headings that people use for a field, and that stay metadata because they may mean something else.
var nearMisses = map[string]string{
	"source": "source_id", "来源": "source_id", "tag": "tags", "标签": "tags", "parent": "derived_from",
	"date": "observed_at", "time": "observed_at", "timestamp": "observed_at", "日期": "observed_at", "时间": "observed_at",
	"createdat": "observed_at", "updatedat": "observed_at",
}

func (s *stage) warnOfNearMisses(at place, columns []column) {
	for _, c := range columns {
		if field := nearMisses[bareKey(c.name)]; field != "" && !slices.ContainsFunc(columns, func(c column) bool { return c.name == field }) {
			s.warn(at, fmt.Sprintf("the column %s goes into the metadata; rename it if it means %s", c.name, field))
		}
	}
}

// column holds a field of a memory, or without set, a key of its metadata.
type column struct {
	name string
	set  func(*draft, string) error
}

func (o Options) columnsOf(header []string) ([]column, error) {
	columns := make([]column, len(header))
	seen := map[string]bool{}
	for i, heading := range header {
		field := o.fieldOf(heading)
		name := cmp.Or(field, snakeCase(heading))
		if name == "text" && field == "" {
			name = "original_text" // TextColumn has taken its place.
		}
		if name != "" && seen[name] {
			return nil, fmt.Errorf("two columns are named %s; rename or remove one", name)
		}
		columns[i], seen[name] = column{name, setters[field]}, true
	}
	return columns, nil
}

// absent are the ways in which programs write that a field has no value.
var absent = []string{"null", "none", "nan", "nat", "na", "n/a", "#n/a", `\n`, "-"}

func (s *stage) tableRow(at place, columns []column, cells []string) error {
	var d draft
	others := metadata{}
	for i, cell := range cells[:min(len(cells), len(columns))] {
		switch c := columns[i]; {
		case cell == "":
		case c.name == "":
			s.warn(at, "a cell in a column without a heading was left out")
		case c.set == nil:
			others[c.name] = jsonOf(cell)
		case c.name != "text" && c.name != "claim_value" && slices.Contains(absent, strings.ToLower(cell)):
			s.warn(at, "a placeholder such as NULL or N/A was read as an empty cell")
		default:
			if err := c.set(&d, cell); err != nil {
				return at.errorf("%s: %w", c.name, err)
			}
		}
	}
	if d.claim != (api.Claim{}) {
		d.Claim = &d.claim
	}
	if d.Text == "" {
		return at.errorf("text: is empty in a row that has other cells; fill it in, or remove the row")
	}
	d.Metadata = s.mergeMetadata(at, d.given, others)
	return s.memory(at, d.Statement)
}

func readBool(cell string, into *bool) error {
	word := text.Fold(cell)
	*into = slices.Contains([]string{"true", "t", "yes", "y", "1", "x", "是", "真", "wahr", "vrai", "verdadero"}, word)
	if *into || slices.Contains([]string{"false", "f", "no", "n", "0", "否", "假", "falsch", "faux", "falso"}, word) {
		return nil
	}
	return fmt.Errorf("%q is neither true nor false; write one of them", cell)
}

var sharePattern = regexp.MustCompile(`^\+?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*(%?)$`)

// readShare needs no option for the decimal sign, since no number up to 1 has thousands to separate.
func readShare(cell string, into *float64) (err error) {
	parts := sharePattern.FindStringSubmatch(strings.Replace(text.Fold(cell), ",", ".", 1))
	if parts != nil {
		if parts[3] != "" {
			parts[2] += "e-2"
		}
		*into, err = strconv.ParseFloat(parts[1]+parts[2], 64)
	}
	if parts == nil || err != nil {
		return fmt.Errorf("%q is not a number from 0 to 1; write it as 0.8, 0,8 or 80%%", cell)
	}
	return nil
}

// pandas writes a list as Python prints it. Items with escapes are not guessed at.
var (
	pythonItem = regexp.MustCompile(`'[^'\\]*'|"[^"\\]*"`)
	pythonList = regexp.MustCompile(`^\[(?:\s*(?:` + pythonItem.String() + `)\s*,?)+\]$`)
)

func readList(cell string, into *[]string) error {
	if pythonList.MatchString(cell) {
		for _, quoted := range pythonItem.FindAllString(cell, -1) {
			*into = append(*into, quoted[1:len(quoted)-1])
		}
		return nil
	}
	if strings.HasPrefix(cell, "[") {
		if err := decodeStrictly([]byte(cell), into); err != nil {
			return fmt.Errorf(`%w; write the list as a, b or as ["a", "b"]`, err)
		}
		return nil
	}
	for part := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(",;|\n，；、", r) }) {
		part = strings.TrimSpace(part)
		if part != "" {
			*into = append(*into, part)
		}
	}
	return nil
}
