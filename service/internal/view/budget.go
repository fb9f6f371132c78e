package view

import "github.com/stemma-memory/stemma/internal/text"

const (
	// MaxList is the most items of a list inside an item of a reply, such as a memory's sources.
	MaxList = text.MaxItems
	// Once such lists hold replyItems in one reply, each further one has at most shortList.
	replyItems = 50_000
	shortList  = 10
)

// Budget bounds the lists of one reply. Without it, a page or a batch that
// repeats a crowded item would grow with their product. The zero Budget is a full one.
type Budget struct {
	spent int
}

// Room is the most items that the next list may show.
func (b *Budget) Room() int {
	if b.spent >= replyItems {
		return shortList
	}
	return MaxList
}

// Allow returns how many of a list's n items the reply may show, and spends that many.
func (b *Budget) Allow(n int) int {
	n = min(n, b.Room())
	b.spent += n
	return n
}

// Cap returns as much of a list as the budget allows, never nil, and whether that left anything out.
func Cap[T any](b *Budget, items []T) (shown []T, truncated bool) {
	n := b.Allow(len(items))
	return append([]T{}, items[:n]...), n < len(items)
}
