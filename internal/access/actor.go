package access

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
)

// Local is the actor of a service without keys.
const Local = "local"

// Actor returns the first name that a key was given, or else its fingerprint.
func (k Keys) Actor(key string) string {
	digest := sha256.Sum256([]byte(key))
	for _, e := range k.entries {
		if e.name != "" && e.digest == digest {
			return e.name
		}
	}
	return "key-" + hex.EncodeToString(digest[:4])
}

type actorKey struct{}

// WithActor returns a context for what an actor asks for.
func WithActor(ctx context.Context, actor string) context.Context {
	return context.WithValue(ctx, actorKey{}, actor)
}

// ActorOf returns a context's actor, which is Local unless it was given another.
func ActorOf(ctx context.Context) string {
	actor, _ := ctx.Value(actorKey{}).(string)
	return cmp.Or(actor, Local)
}
