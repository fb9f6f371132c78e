package service

import (
	"cmp"
	"encoding/base64"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
)

// pager pages by the key of the last item, so writes between pages neither repeat nor skip one.
type pager struct {
	// list keeps the cursor of one kind of list from being read as another's.
	list  string
	limit int
	after string
}

var errCursor = problem.Invalidf("cursor", "is not one that this list gave; send next_cursor unchanged, or start without one")

func newPager(list string, p api.Paging) (pager, error) {
	if p.Limit < 1 || p.Limit > text.MaxItems {
		return pager{}, problem.Invalidf("limit", "is %d; send a number from 1 to %d", p.Limit, text.MaxItems)
	}
	decoded, err := base64.RawURLEncoding.DecodeString(p.Cursor)
	after, ours := strings.CutPrefix(string(decoded), list+":")
	if p.Cursor != "" && (err != nil || !ours || !utf8.ValidString(after)) {
		return pager{}, errCursor
	}
	return pager{list: list, limit: p.Limit, after: after}, nil
}

// newNumberPager is for lists whose keys are numbers.
func newNumberPager(list string, p api.Paging) (pager, int64, error) {
	paging, err := newPager(list, p)
	if err != nil {
		return paging, 0, err
	}
	after, err := strconv.ParseInt(cmp.Or(paging.after, "0"), 10, 64)
	if err != nil {
		return paging, 0, errCursor
	}
	return paging, after, nil
}

// fetch is how many items to ask for: one more than the page shows whether another follows.
func (p pager) fetch() int { return p.limit + 1 }

func pageOf[T, V any](p pager, items []T, key func(T) string, view func(T) V) api.Page[V] {
	var page api.Page[V]
	if len(items) > p.limit {
		items = items[:p.limit]
		page.NextCursor = base64.RawURLEncoding.EncodeToString([]byte(p.list + ":" + key(items[p.limit-1])))
	}
	page.Items = mapped(items, view)
	return page
}

func numberKey(n int64) string { return strconv.FormatInt(n, 10) }

func itself[T any](item T) T { return item }

// mapped never returns nil, so an empty list is encoded as [].
func mapped[T, V any](items []T, f func(T) V) []V {
	result := make([]V, len(items))
	for i, item := range items {
		result[i] = f(item)
	}
	return result
}

// distinct returns the items sorted and each once.
func distinct[T cmp.Ordered](items []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// or returns the value of an optional field.
func or[T any](field *T, absent T) T {
	if field == nil {
		return absent
	}
	return *field
}

// checkOptional checks a field if it was sent.
func checkOptional(field string, value *string, check func(field, value string) error) error {
	if value == nil {
		return nil
	}
	return check(field, *value)
}

func sortedKeys[K cmp.Ordered, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }

// without returns the items that are not among the others.
func without[T comparable](items, others []T) []T {
	return slices.DeleteFunc(items, func(item T) bool { return slices.Contains(others, item) })
}
