package client

import (
	"context"
	"io"
	"iter"
	"net/url"
	"strconv"

	"github.com/stemma-memory/stemma/api"
)

// Find yields the memories that a selector selects, oldest first, each with its history.
func (n *Namespace) Find(ctx context.Context, s api.Selector) iter.Seq2[api.Found, error] {
	return pages(func(cursor string, limit int) (api.Page[api.Found], error) {
		return post[api.Page[api.Found]](ctx, n.client, n.root+"/find", api.Finding{Select: s, Limit: &limit, Cursor: cursor})
	})
}

// Forget forgets the memories that a selector selects.
func (n *Namespace) Forget(ctx context.Context, f api.Forgetting) (api.Forgotten, error) {
	return post[api.Forgotten](ctx, n.client, n.root+"/forget", f)
}

// Find is Namespace.Find in each namespace that fits a glob and that the key may read.
func (c *Client) Find(ctx context.Context, namespaces string, s api.Selector) iter.Seq2[api.Found, error] {
	return pages(func(cursor string, limit int) (api.Page[api.Found], error) {
		return post[api.Page[api.Found]](ctx, c, "/v1/find",
			api.FindingAcross{Across: api.Across{Namespaces: namespaces}, Finding: api.Finding{Select: s, Limit: &limit, Cursor: cursor}})
	})
}

// Forget is Namespace.Forget in each namespace that fits a glob and that the key may write. If it is cut short, send it again.
func (c *Client) Forget(ctx context.Context, namespaces string, f api.Forgetting) (api.ForgottenAcross, error) {
	return post[api.ForgottenAcross](ctx, c, "/v1/forget", api.ForgettingAcross{Across: api.Across{Namespaces: namespaces}, Forgetting: f})
}

// On returns a client that sends terms with Erase, DeleteEntity and DeleteRelation. The other calls that forget take them as options.
func (n *Namespace) On(terms api.Terms) *Namespace {
	return &Namespace{client: n.client, root: n.root, terms: terms}
}

func forgettingQuery(dryRun bool, terms api.Terms) url.Values {
	return with(nil, "dry_run", strconv.FormatBool(dryRun), "reason", terms.Reason, "expect", terms.Expect)
}

// Recall reads the record of a search or a context.
func (n *Namespace) Recall(ctx context.Context, id string) (api.Recall, error) {
	return get[api.Recall](ctx, n.client, n.item("recalls", id), nil)
}

// Recalls yields those records, newest first.
func (n *Namespace) Recalls(ctx context.Context, f api.RecallFilter) iter.Seq2[api.Recall, error] {
	return list[api.Recall](ctx, n.client, n.root+"/recalls", with(nil, "reference", f.Reference, "memory_id", f.MemoryID))
}

// Resurrect is ImportWithReport that also brings back what the journal says has been forgotten. It needs the role admin.
func (n *Namespace) Resurrect(ctx context.Context, lines io.Reader) (api.ImportReport, error) {
	return upload[api.ImportReport](ctx, n.client, n.root+"/import", with(nil, "resurrect", "true"), lines)
}

// Journal streams the journal's lines. The caller closes it.
func (c *Client) Journal(ctx context.Context) (io.ReadCloser, error) {
	return c.stream(ctx, "/v1/admin/journal", nil)
}

// ApplyJournal forgets what the lines of a journal name, unless the service has applied them.
func (c *Client) ApplyJournal(ctx context.Context, lines io.Reader) (api.JournalApplied, error) {
	return upload[api.JournalApplied](ctx, c, "/v1/admin/journal", nil, lines)
}
