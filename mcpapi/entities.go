package mcpapi

import (
	"context"
	"fmt"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
)

// reference names an entity as every graph tool takes it back.
func reference(n api.Node) string { return n.Name + "#" + n.Type }

// findEntity returns the entity that a reference names, or the one into which that has been merged.
// If there is none, the refusal lists near names.
func findEntity(ctx context.Context, ns *client.Namespace, field, name string) (api.Entity, error) {
	// No route only resolves a reference, but the path from an entity to itself is that entity.
	path, err := ns.Path(ctx, api.PathQuery{From: name, To: name})
	switch {
	case client.Code(err) == "not_found":
		return api.Entity{}, errUnknownEntity(ctx, ns, field, name)
	case err != nil:
		return api.Entity{}, err
	}
	return ns.Entity(ctx, path.Nodes[0].ID)
}

func errUnknownEntity(ctx context.Context, ns *client.Namespace, field, name string) error {
	near, err := nearNames(ctx, ns, name, "")
	if err != nil {
		return err
	}
	advice := "no name is near it, so try search"
	if len(near) > 0 {
		advice = "near names: " + strings.Join(near, ", ")
	}
	return &api.Problem{Code: "not_found", Detail: fmt.Sprintf("%s: there is no entity %q; %s", field, clip(name, maxExcerpt), advice)}
}

// withNearNames replaces the service's not_found, if the entity in field is its cause.
func withNearNames(ctx context.Context, ns *client.Namespace, refusal error, field, name string) error {
	if client.Code(refusal) != "not_found" {
		return refusal
	}
	if _, err := findEntity(ctx, ns, field, name); err != nil {
		return err
	}
	return refusal
}
