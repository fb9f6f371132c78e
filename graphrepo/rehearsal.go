package graphrepo

import "context"

// Rehearser is a Store that is slow at what it has not done before.
type Rehearser interface {
	// Rehearse is Write on a new namespace of a name that no caller can use. It always rolls back.
	Rehearse(ctx context.Context, lease Lease, do func(namespace string, tx Tx, turn Turn) error) error
}
