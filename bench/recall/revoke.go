package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/dataset"
)

// presence says how many of some memories each store holds.
type presence struct{ neo4j, qdrant int }

type counter func(ctx context.Context, namespace string, ids []string) (presence, error)

// checkRevocation revokes the first source of the set. The namespace's other memories must stay.
func checkRevocation(ctx context.Context, out io.Writer, c client, count counter, memories []dataset.Memory) error {
	first := slices.IndexFunc(memories, func(m dataset.Memory) bool { return m.SourceID != nil })
	if first < 0 {
		return errors.New("-revoke needs a memory with a source_id")
	}
	namespace, source := memories[first].Namespace, *memories[first].SourceID
	var turns, others []string
	for _, m := range memories {
		switch {
		case m.Namespace != namespace:
		case m.SourceID != nil && *m.SourceID == source:
			turns = append(turns, m.ID)
		default:
			others = append(others, m.ID)
		}
	}
	summary, err := post[api.Memory](ctx, c, within(namespace, "/memories"), api.Statement{
		ID: new("summary-" + rand.Text()), Text: "A summary of " + source, DerivedFrom: turns,
		Origin: api.Origin{SourceID: new("summariser"), SourceType: new("agent")},
	})
	if err != nil {
		return err
	}

	expect := func(when string, revoked bool) error {
		if err := c.awaitIndex(ctx, namespace); err != nil {
			return err
		}
		for _, group := range []struct {
			name string
			ids  []string
			goes bool
		}{{"turns", turns, true}, {"summary", []string{summary.ID}, true}, {"others", others, false}} {
			got, err := count(ctx, namespace, group.ids)
			if err != nil {
				return err
			}
			fmt.Fprintf(out, "%-6s %-7s of %4d: %4d in Neo4j, %4d in Qdrant\n", when, group.name, len(group.ids), got.neo4j, got.qdrant)
			want := len(group.ids)
			if revoked && group.goes {
				want = 0
			}
			if got != (presence{want, want}) {
				return fmt.Errorf("%s the revocation, each store should hold %d of the %s", when, want, group.name)
			}
		}
		return nil
	}
	if err := expect("before", false); err != nil {
		return err
	}
	path := within(namespace, "/sources/"+url.PathEscape(source))
	receipt, err := post[api.Forgotten](ctx, c, path+"/revoke", api.Revocation{})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "revoked %s in %s: %d deleted, vectors_purged %v\n", source, namespace, receipt.Counts.Deleted, receipt.VectorsPurged)
	if err := expect("after", true); err != nil {
		return err
	}
	_, err = send[api.Source](ctx, c, http.MethodPost, path+"/restore", nil)
	return err
}
