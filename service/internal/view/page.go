package view

import (
	"cmp"
	"encoding/base64"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
)

// Pager pages by the key of the last item, so writes between pages neither repeat nor skip one.
type Pager struct {
	// list keeps the cursor of one kind of list from being read as another's.
	list  string
	limit int
	// After is the key of the last item of the page before, or "".
	After string
}

// ErrCursor refuses a cursor.
var ErrCursor = problem.Invalidf("cursor", "is not one that this list gave; send next_cursor unchanged, or start without one")

// NewPager checks a request for a page of a list.
func NewPager(list string, p api.Paging) (Pager, error) {
	if p.Limit < 1 || p.Limit > text.MaxItems {
		return Pager{}, problem.Invalidf("limit", "is %d; send a number from 1 to %d", p.Limit, text.MaxItems)
	}
	decoded, err := base64.RawURLEncoding.DecodeString(p.Cursor)
	after, ours := strings.CutPrefix(string(decoded), list+":")
	if p.Cursor != "" && (err != nil || !ours || !utf8.ValidString(after)) {
		return Pager{}, ErrCursor
	}
	return Pager{list: list, limit: p.Limit, After: after}, nil
}

// NewNumberPager is for lists whose keys are numbers.
func NewNumberPager(list string, p api.Paging) (Pager, int64, error) {
	paging, err := NewPager(list, p)
	if err != nil {
		return paging, 0, err
	}
	after, err := strconv.ParseInt(cmp.Or(paging.After, "0"), 10, 64)
	if err != nil {
		return paging, 0, ErrCursor
	}
	return paging, after, nil
}

// Fetch is how many items to ask for: one more than the page shows whether another follows.
func (p Pager) Fetch() int { return p.limit + 1 }

// CursorAfter returns the cursor of the page that follows the item with a key.
func (p Pager) CursorAfter(key string) string {
	return base64.RawURLEncoding.EncodeToString([]byte(p.list + ":" + key))
}

// PageOf returns the page for items that were fetched in order.
func PageOf[T, V any](p Pager, items []T, key func(T) string, reply func(T) V) api.Page[V] {
	var page api.Page[V]
	if len(items) > p.limit {
		items = items[:p.limit]
		page.NextCursor = p.CursorAfter(key(items[p.limit-1]))
	}
	page.Items = lists.Map(items, reply)
	return page
}

// NumberKey is the key of an item in a list that NewNumberPager pages.
func NumberKey(n int64) string { return strconv.FormatInt(n, 10) }
