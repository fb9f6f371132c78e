// Command recall measures a running service on a retrieval set.
//
//	recall [-url URL] [-revoke] FOLDER
//
// It stores the folder's memories in the namespaces that they name, asks each
// question, and prints evidence recall and search latency.
//
// With -revoke it then derives a summary from one source's memories, revokes
// that source, and looks for them all in Neo4j and Qdrant, which it finds by
// the service's STEMMA_NEO4J_ and STEMMA_QDRANT_ variables. It then lifts the
// block on the source, so that the folder can be loaded again.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/stemma-memory/stemma/bench/internal/dataset"
)

func main() {
	url := flag.String("url", "http://127.0.0.1:8080", "where the service listens")
	revoke := flag.Bool("revoke", false, "afterwards, revoke one source and check both stores")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, client{strings.TrimRight(*url, "/")}, *revoke, flag.Args())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer, c client, revoke bool, args []string) error {
	if len(args) != 1 {
		return errors.New("usage: recall [-url URL] [-revoke] FOLDER")
	}
	set, err := dataset.Read(args[0])
	if err != nil {
		return err
	}
	var direct *stores
	if revoke {
		if direct, err = openStores(ctx); err != nil {
			return err
		}
		defer direct.close(ctx)
	}
	if err := load(ctx, out, c, set); err != nil {
		return err
	}
	if err := measure(ctx, out, c, set.Questions); err != nil || !revoke {
		return err
	}
	return checkRevocation(ctx, out, c, direct.count, set.Memories)
}
