package client

import (
	"context"
	"io"
	"iter"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/stemma-memory/stemma/api"
)

// Namespace is a client for one tenant.
type Namespace struct {
	client *Client
	root   string
	terms  api.Terms
}

// Namespace returns a client for a namespace, which begins with its first write.
func (c *Client) Namespace(name string) *Namespace {
	return &Namespace{client: c, root: "/v1/namespaces/" + url.PathEscape(name)}
}

func (n *Namespace) item(collection, id string) string {
	return n.root + "/" + collection + "/" + url.PathEscape(id)
}

// Remember creates, corroborates or edits a memory.
func (n *Namespace) Remember(ctx context.Context, s api.Statement) (api.Memory, error) {
	return post[api.Memory](ctx, n.client, n.root+"/memories", s)
}

// RememberAll writes up to 1,000 statements, all or none.
func (n *Namespace) RememberAll(ctx context.Context, statements []api.Statement) ([]api.Memory, error) {
	result, err := post[api.Items[api.Memory]](ctx, n.client, n.root+"/memories/batch", api.Batch{Memories: append([]api.Statement{}, statements...)})
	return result.Items, err
}

// Corroborate states a memory's current text from another source.
func (n *Namespace) Corroborate(ctx context.Context, id string, o api.Origin) (api.Memory, error) {
	return post[api.Memory](ctx, n.client, n.item("memories", id)+"/corroborate", o)
}

// Patch replaces a memory's tags or metadata.
func (n *Namespace) Patch(ctx context.Context, id string, p api.Patch) (api.Memory, error) {
	return withBody[api.Memory](ctx, n.client, http.MethodPatch, n.item("memories", id), p)
}

// Memory reads a memory. That is not an access.
func (n *Namespace) Memory(ctx context.Context, id string) (api.Memory, error) {
	return get[api.Memory](ctx, n.client, n.item("memories", id), nil)
}

// Memories yields memories, oldest first.
func (n *Namespace) Memories(ctx context.Context, f api.MemoryFilter) iter.Seq2[api.Memory, error] {
	return list[api.Memory](ctx, n.client, n.root+"/memories",
		with(viewpointQuery(f.Viewpoint), "claim_key", f.ClaimKey, "kinds", f.Kinds, "source_id", f.SourceID, "source_type", f.SourceType, "tag", f.Tag, "tier", f.Tier, "status", f.Status))
}

// SourcesOf yields all of a memory's sources in the order of their ids. The memory itself lists at most 1,000.
func (n *Namespace) SourcesOf(ctx context.Context, id string) iter.Seq2[api.MemorySource, error] {
	return list[api.MemorySource](ctx, n.client, n.item("memories", id)+"/sources", nil)
}

// RecentHistory returns a memory's latest versions, from 1 to 1,000 of them, oldest first. more is true if it has earlier ones.
func (n *Namespace) RecentHistory(ctx context.Context, id string, limit int) (events []api.Event, more bool, err error) {
	page, err := get[api.Page[api.Event]](ctx, n.client, n.item("memories", id)+"/history", with(nil, "newest_first", "true", "limit", strconv.Itoa(limit)))
	slices.Reverse(page.Items)
	return page.Items, page.NextCursor != "", err
}

// History yields a memory's versions, oldest first.
func (n *Namespace) History(ctx context.Context, id string) iter.Seq2[api.Event, error] {
	return list[api.Event](ctx, n.client, n.item("memories", id)+"/history", nil)
}

// Rivals yields the memories that give a memory's claim key another value, strongest first.
func (n *Namespace) Rivals(ctx context.Context, id string) iter.Seq2[api.Memory, error] {
	return list[api.Memory](ctx, n.client, n.item("memories", id)+"/rivals", nil)
}

// Lineage returns a memory's ancestors and descendants.
func (n *Namespace) Lineage(ctx context.Context, id string) (api.Lineage, error) {
	return get[api.Lineage](ctx, n.client, n.item("memories", id)+"/lineage", nil)
}

// Search finds memories by meaning and keywords.
func (n *Namespace) Search(ctx context.Context, s api.Search) (api.SearchResult, error) {
	return post[api.SearchResult](ctx, n.client, n.root+"/search", s)
}

// Conflicts yields the claim keys that have an outranked memory.
func (n *Namespace) Conflicts(ctx context.Context) iter.Seq2[api.Conflict, error] {
	return n.ConflictsAsOf(ctx, "")
}

// ConflictsAsOf yields those that had one at a time, which is RFC 3339, a date, or "" for now.
func (n *Namespace) ConflictsAsOf(ctx context.Context, asOf string) iter.Seq2[api.Conflict, error] {
	return list[api.Conflict](ctx, n.client, n.root+"/conflicts", with(nil, "as_of", asOf))
}

// Source reads a source.
func (n *Namespace) Source(ctx context.Context, id string) (api.Source, error) {
	return get[api.Source](ctx, n.client, n.item("sources", id), nil)
}

// Sources yields sources in the order of their ids.
func (n *Namespace) Sources(ctx context.Context) iter.Seq2[api.Source, error] {
	return list[api.Source](ctx, n.client, n.root+"/sources", nil)
}

// FreshStats is Stats that never takes kept counts.
func (n *Namespace) FreshStats(ctx context.Context) (api.Stats, error) {
	return get[api.Stats](ctx, n.client, n.root+"/stats", with(nil, "fresh", "true"))
}

// Stats counts what the namespace holds. For a large one, CountedAt says how old the counts are.
func (n *Namespace) Stats(ctx context.Context) (api.Stats, error) {
	return get[api.Stats](ctx, n.client, n.root+"/stats", nil)
}

// Delete forgets a memory, and with Cascade its descendants.
func (n *Namespace) Delete(ctx context.Context, id string, d api.Deletion) (api.Forgotten, error) {
	return bodiless[api.Forgotten](ctx, n.client, http.MethodDelete, n.item("memories", id), with(forgettingQuery(d.DryRun, d.Terms), "cascade", strconv.FormatBool(d.Cascade)))
}

// Revoke forgets all that came from a source, and blocks it.
func (n *Namespace) Revoke(ctx context.Context, source string, r api.Revocation) (api.Forgotten, error) {
	return post[api.Forgotten](ctx, n.client, n.item("sources", source)+"/revoke", r)
}

// Restore lets a revoked source write again.
func (n *Namespace) Restore(ctx context.Context, source string) (api.Source, error) {
	return post[api.Source](ctx, n.client, n.item("sources", source)+"/restore", struct{}{})
}

// Prune forgets the memories whose confidence has faded.
func (n *Namespace) Prune(ctx context.Context, p api.Pruning) (api.Forgotten, error) {
	return post[api.Forgotten](ctx, n.client, n.root+"/prune", p)
}

// Erase forgets all that the namespace holds.
func (n *Namespace) Erase(ctx context.Context, dryRun bool) (api.Forgotten, error) {
	return bodiless[api.Forgotten](ctx, n.client, http.MethodDelete, n.root, forgettingQuery(dryRun, n.terms))
}

// Receipt reads a receipt.
func (n *Namespace) Receipt(ctx context.Context, id string) (api.Receipt, error) {
	return get[api.Receipt](ctx, n.client, n.item("receipts", id), nil)
}

// Receipts yields receipts, oldest first.
func (n *Namespace) Receipts(ctx context.Context) iter.Seq2[api.Receipt, error] {
	return list[api.Receipt](ctx, n.client, n.root+"/receipts", nil)
}

// Export streams the namespace as JSON Lines. The caller closes it. A stream that is cut short ends in an error.
func (n *Namespace) Export(ctx context.Context) (io.ReadCloser, error) {
	return n.client.stream(ctx, n.root+"/export", nil)
}

// Import streams an export, or lines that are each an api.Statement, into the
// namespace. What is already there is skipped, so after an error it can be run again.
func (n *Namespace) Import(ctx context.Context, lines io.Reader) (api.Imported, error) {
	report, err := n.ImportWithReport(ctx, lines)
	return report.Imported, err
}

// ImportWithReport is Import, and also says why each line was skipped and how many were lost.
func (n *Namespace) ImportWithReport(ctx context.Context, lines io.Reader) (api.ImportReport, error) {
	return upload[api.ImportReport](ctx, n.client, n.root+"/import", nil, lines)
}
