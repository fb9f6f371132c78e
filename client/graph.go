package client

import (
	"context"
	"io"
	"iter"
	"net/http"
	"net/url"
	"strconv"

	"github.com/stemma-memory/stemma/api"
)

// AssertEntity says that an entity exists.
func (n *Namespace) AssertEntity(ctx context.Context, e api.EntityAssertion) (api.Entity, error) {
	return post[api.Entity](ctx, n.client, n.root+"/entities", e)
}

// AssertEntities asserts up to 1,000 entities, all or none.
func (n *Namespace) AssertEntities(ctx context.Context, entities []api.EntityAssertion) ([]api.Entity, error) {
	result, err := post[api.Items[api.Entity]](ctx, n.client, n.root+"/entities/batch", api.EntityBatch{Entities: append([]api.EntityAssertion{}, entities...)})
	return result.Items, err
}

// AssertRelation says that a relation exists, and creates its ends if need be.
func (n *Namespace) AssertRelation(ctx context.Context, r api.RelationAssertion) (api.Edge, error) {
	return post[api.Edge](ctx, n.client, n.root+"/relations", r)
}

// AssertRelations asserts up to 1,000 relations, all or none.
func (n *Namespace) AssertRelations(ctx context.Context, relations []api.RelationAssertion) ([]api.Edge, error) {
	result, err := post[api.Items[api.Edge]](ctx, n.client, n.root+"/relations/batch", api.RelationBatch{Relations: append([]api.RelationAssertion{}, relations...)})
	return result.Items, err
}

// Entity reads an entity by its id.
func (n *Namespace) Entity(ctx context.Context, id string) (api.Entity, error) {
	return get[api.Entity](ctx, n.client, n.item("entities", id), nil)
}

// Entities yields entities, exact matches first.
func (n *Namespace) Entities(ctx context.Context, f api.EntityFilter) iter.Seq2[api.Entity, error] {
	return list[api.Entity](ctx, n.client, n.root+"/entities", with(nil, "q", f.Q, "type", f.Type))
}

// Relation reads a relation by its id.
func (n *Namespace) Relation(ctx context.Context, id string) (api.Edge, error) {
	return get[api.Edge](ctx, n.client, n.item("relations", id), nil)
}

// EntityEvidence yields the assertions of an entity and of its relations, newest first.
func (n *Namespace) EntityEvidence(ctx context.Context, id string) iter.Seq2[api.Assertion, error] {
	return list[api.Assertion](ctx, n.client, n.item("entities", id)+"/evidence", url.Values{})
}

// RelationEvidence yields the assertions of a relation, newest first.
func (n *Namespace) RelationEvidence(ctx context.Context, id string) iter.Seq2[api.Assertion, error] {
	return list[api.Assertion](ctx, n.client, n.item("relations", id)+"/evidence", url.Values{})
}

// Merge says that the entity with an id is another one, and returns the one that stands for both.
func (n *Namespace) Merge(ctx context.Context, id string, m api.Merge) (api.Entity, error) {
	return post[api.Entity](ctx, n.client, n.item("entities", id)+"/merge", m)
}

// Unmerge makes an entity that was merged away its own again.
func (n *Namespace) Unmerge(ctx context.Context, id string) (api.Entity, error) {
	return bodiless[api.Entity](ctx, n.client, http.MethodPost, n.item("entities", id)+"/unmerge", nil)
}

// RemoveAlias takes an alias from an entity.
func (n *Namespace) RemoveAlias(ctx context.Context, id, alias string) (api.Entity, error) {
	return bodiless[api.Entity](ctx, n.client, http.MethodDelete, n.item("entities", id)+"/aliases/"+url.PathEscape(alias), nil)
}

// Duplicates yields pairs of entities that may be one.
func (n *Namespace) Duplicates(ctx context.Context) iter.Seq2[api.Duplicate, error] {
	return list[api.Duplicate](ctx, n.client, n.root+"/entities/duplicates", nil)
}

// DeleteEntity forgets an entity and its relations.
func (n *Namespace) DeleteEntity(ctx context.Context, id string, dryRun bool) (api.Forgotten, error) {
	return bodiless[api.Forgotten](ctx, n.client, http.MethodDelete, n.item("entities", id), forgettingQuery(dryRun, n.terms))
}

// DeleteRelation forgets a relation.
func (n *Namespace) DeleteRelation(ctx context.Context, id string, dryRun bool) (api.Forgotten, error) {
	return bodiless[api.Forgotten](ctx, n.client, http.MethodDelete, n.item("relations", id), forgettingQuery(dryRun, n.terms))
}

// unlessZero leaves a number to the service's default.
func unlessZero(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func viewpointQuery(v api.Viewpoint) url.Values {
	query := with(nil, "as_of", v.AsOf)
	if v.IncludeOutdated {
		query.Set("include_outdated", "true")
	}
	return query
}

func traversalQuery(t api.Traversal) url.Values {
	return with(viewpointQuery(t.Viewpoint), "start", t.Start, "rel", t.Rel, "direction", t.Direction, "depth", unlessZero(t.Depth), "infer", strconv.FormatBool(t.Infer))
}

func pathQuery(q api.PathQuery) url.Values {
	return with(viewpointQuery(q.Viewpoint), "from", q.From, "to", q.To, "rel", q.Rel, "direction", q.Direction, "max_depth", unlessZero(q.MaxDepth))
}

// Traverse yields the edges around an entity.
func (n *Namespace) Traverse(ctx context.Context, t api.Traversal) iter.Seq2[api.Edge, error] {
	return list[api.Edge](ctx, n.client, n.root+"/traverse", traversalQuery(t))
}

// Path finds a path with the fewest hops.
func (n *Namespace) Path(ctx context.Context, q api.PathQuery) (api.Path, error) {
	return get[api.Path](ctx, n.client, n.root+"/path", pathQuery(q))
}

// Extract returns the entities and relations in a text, and stores nothing.
func (n *Namespace) Extract(ctx context.Context, e api.Extraction) (api.Facts, error) {
	return post[api.Facts](ctx, n.client, n.root+"/extract", e)
}

// CompoundSkill records a skill with its trigger, projects and decisions.
func (n *Namespace) CompoundSkill(ctx context.Context, s api.SkillCompounding) (api.Facts, error) {
	return post[api.Facts](ctx, n.client, n.root+"/skill-compounding", s)
}

// DrawLineage returns a memory's lineage as a diagram. The format is "mermaid" or "dot".
func (n *Namespace) DrawLineage(ctx context.Context, id, format string) (string, error) {
	return n.draw(ctx, n.item("memories", id)+"/lineage", nil, format)
}

// DrawTraversal returns up to 1,000 edges around an entity as a diagram.
func (n *Namespace) DrawTraversal(ctx context.Context, t api.Traversal, format string) (string, error) {
	return n.draw(ctx, n.root+"/traverse", with(traversalQuery(t), "limit", "1000"), format)
}

// DrawPath returns a path as a diagram.
func (n *Namespace) DrawPath(ctx context.Context, q api.PathQuery, format string) (string, error) {
	return n.draw(ctx, n.root+"/path", pathQuery(q), format)
}

func (n *Namespace) draw(ctx context.Context, path string, query url.Values, format string) (string, error) {
	body, err := n.client.stream(ctx, path, with(query, "format", format))
	if err != nil {
		return "", err
	}
	defer body.Close()
	drawing, err := io.ReadAll(body)
	return string(drawing), err
}
