package vectorrepo

import "context"

// Upgrader is an Index that needs more than new points to reach the newest Format.
type Upgrader interface {
	// Upgrade adds what Reset now makes and an older release's did not. It keeps the points, and may be repeated.
	Upgrade(ctx context.Context) error
}

// Upgrade calls Upgrade on an index that has it.
func Upgrade(ctx context.Context, index Index) error {
	if upgrader, ok := index.(Upgrader); ok {
		return upgrader.Upgrade(ctx)
	}
	return nil
}
