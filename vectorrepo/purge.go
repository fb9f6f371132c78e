package vectorrepo

import "context"

// Replacer is an Index whose Upsert may leave an old point behind, because the
// index can be full or have several copies. Forgetting uses Replace instead.
type Replacer interface {
	// Replace is an Upsert after which no copy of the index holds an earlier
	// revision of the points, or of any that were upserted before. Where there is
	// no room for a point, it only deletes the earlier revision.
	Replace(ctx context.Context, points []Point) error
}

// Replace calls Replace on an index that has it, and Upsert on any other.
func Replace(ctx context.Context, index Index, points []Point) error {
	if replacer, ok := index.(Replacer); ok {
		return replacer.Replace(ctx, points)
	}
	return index.Upsert(ctx, points)
}
