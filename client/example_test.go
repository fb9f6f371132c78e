package client_test

import (
	"context"
	"fmt"
	"log"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
)

func Example() {
	ctx := context.Background()
	c := &client.Client{URL: serviceURL}
	ns := c.Namespace("travel")

	_, err := ns.Remember(ctx, api.Statement{
		Text:   "Prefers window seats",
		Origin: api.Origin{SourceID: new("chat-456"), IsExplicit: new(true)},
	})
	if err != nil {
		log.Fatal(err)
	}
	found, err := ns.Search(ctx, api.Search{Query: "which seats?", MinConfidence: new(0.5)})
	if err != nil {
		log.Fatal(err)
	}
	for _, hit := range found.Hits {
		p := hit.Memory.Provenance
		fmt.Printf("%s (%.2f, from %v)\n", hit.Memory.Text, p.Confidence, p.Sources)
	}
	// Output: Prefers window seats (0.90, from [chat-456])
}

func ExampleNamespace_Revoke() {
	ctx := context.Background()
	ns := (&client.Client{URL: serviceURL}).Namespace("news")
	rumour := api.Statement{ID: new("rumour"), Text: "The bridge is closed", Origin: api.Origin{SourceID: new("blog")}}
	detour := api.Statement{ID: new("detour"), Text: "Take the ferry", DerivedFrom: []string{"rumour"}}
	if _, err := ns.RememberAll(ctx, []api.Statement{rumour, detour}); err != nil {
		log.Fatal(err)
	}

	receipt, err := ns.Revoke(ctx, "blog", api.Revocation{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(receipt.Deleted)

	_, err = ns.Remember(ctx, rumour)
	fmt.Println(client.Code(err))
	// Output:
	// [rumour detour]
	// source_revoked
}

func ExampleNamespace_Traverse() {
	ctx := context.Background()
	ns := (&client.Client{URL: serviceURL}).Namespace("team")
	_, err := ns.Remember(ctx, api.Statement{Text: "Mei works on Atlas, which uses Go", Relations: []api.RelationFact{
		{Source: "Mei#person", Rel: "works_on", Target: "Atlas#project"},
		{Source: "Atlas#project", Rel: "uses", Target: "Go#technology"},
	}})
	if err != nil {
		log.Fatal(err)
	}
	for edge, err := range ns.Traverse(ctx, api.Traversal{Start: "Mei", Depth: 2}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(edge.SourceName, edge.Rel, edge.TargetName)
	}
	// Output:
	// Mei works_on Atlas
	// Atlas uses Go
}

func ExampleNamespace_Export() {
	ctx := context.Background()
	c := &client.Client{URL: serviceURL}
	live, backup := c.Namespace("live"), c.Namespace("backup")
	if _, err := live.Remember(ctx, api.Statement{ID: new("seat"), Text: "Prefers window seats"}); err != nil {
		log.Fatal(err)
	}

	lines, err := live.Export(ctx)
	if err != nil {
		log.Fatal(err)
	}
	defer lines.Close()
	if _, err := backup.Import(ctx, lines); err != nil {
		log.Fatal(err)
	}
	m, err := backup.Memory(ctx, "seat")
	fmt.Println(m.Text, err)
	// Output: Prefers window seats <nil>
}
