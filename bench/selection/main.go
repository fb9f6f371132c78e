// Command selection times a search for mentions beside a bare scan of the same
// texts, and a recorded search beside a plain one.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/bench/internal/timing"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
)

const (
	namespace = "tenant"
	// needle is in every needleEvery-th memory, and in no text of the set.
	needle, needleEvery = "Zelda Quorn", 10_000
	scans, searches     = 7, 1000
)

func main() {
	mode := flag.String("mode", string(rig.Embedded), "embedded or neo4j")
	n := flag.Int("n", 100_000, "memories")
	flag.Parse()
	rig.Main(func(ctx context.Context) error {
		if flag.NArg() != 1 {
			return errors.New("usage: selection [-mode embedded|neo4j] [-n MEMORIES] FOLDER")
		}
		set, err := dataset.Read(flag.Arg(0))
		if err != nil {
			return err
		}
		return rig.With(ctx, rig.Mode(*mode), func(r *rig.Rig) error {
			if err := load(ctx, r, set, *n); err != nil {
				return err
			}
			fmt.Printf("%s; %d memories; load %s\n", r.Description, *n, rig.Load())
			return cmp.Or(measureMentions(ctx, r, rig.Mode(*mode), *n), measureRecalls(ctx, r, set))
		})
	})
}

// load repeats the set's texts, and restarts the service so that its peak memory is not that of loading.
func load(ctx context.Context, r *rig.Rig, set dataset.Set, n int) error {
	statements := make([]api.Statement, n)
	for i := range statements {
		statements[i] = api.Statement{Text: fmt.Sprint(set.Memories[i%len(set.Memories)].Text, " ", i)}
		statements[i].SourceID = new(fmt.Sprint("chat-", i/100))
		if i%needleEvery == 0 {
			statements[i].Text += " says " + needle
		}
	}
	for batch := range slices.Chunk(statements, rig.BatchSize) {
		if _, err := r.Store(ctx, namespace, batch); err != nil {
			return err
		}
	}
	return cmp.Or(r.AwaitIdle(ctx), r.Restart(ctx))
}

// bareScan reads every text from the store in one statement, and compares nothing.
func bareScan(ctx context.Context, r *rig.Rig, mode rig.Mode) (count int, err error) {
	if mode == rig.Neo4j {
		rows, err := r.Cypher(ctx, "MATCH (m:Memory {ns: $ns}) RETURN m.text", rig.Params{"ns": namespace})
		return len(rows), err
	}
	db, err := sqlitedb.OpenPlain("file:" + filepath.Join(r.DataDir, "graph.db") + "?mode=ro")
	if err != nil {
		return 0, err
	}
	defer db.Close()
	rows, err := db.QueryContext(ctx, "SELECT text FROM memories WHERE ns = ?", namespace)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	for text := ""; err == nil && rows.Next(); count++ {
		err = rows.Scan(&text)
	}
	return count, cmp.Or(err, rows.Err())
}

func measureMentions(ctx context.Context, r *rig.Rig, mode rig.Mode, n int) error {
	before, _, err := r.Resident()
	var finds, bare timing.Samples
	expect := func(got, want int, err error) error {
		if err == nil && got != want {
			return fmt.Errorf("a scan gave %d memories, not %d", got, want)
		}
		return err
	}
	for i := 0; i < scans && err == nil; i++ {
		err = cmp.Or(
			finds.Time(func() error {
				page, err := process.Post[api.Page[api.Found]](ctx, r.Route(namespace, "find"), api.Finding{Select: api.Selector{Mentions: []string{needle, "zelda@example.com"}}})
				return expect(len(page.Items), (n+needleEvery-1)/needleEvery, err)
			}),
			bare.Time(func() error {
				count, err := bareScan(ctx, r, mode)
				return expect(count, n, err)
			}))
	}
	_, peak, residentErr := r.Resident()
	if err := cmp.Or(err, residentErr); err != nil {
		return err
	}
	fmt.Printf("mentions / a bare scan: medians %.0f and %.0f ms, %s; the service held %d MiB before, and at most %d\n",
		finds.Median(), bare.Median(), timing.Against(finds.Median()/bare.Median(), 2, "x"), before>>20, peak>>20)
	return nil
}

// measureRecalls sends each query both ways, and lets each way go first in turn.
func measureRecalls(ctx context.Context, r *rig.Rig, set dataset.Set) error {
	took := map[bool]*timing.Samples{false: {}, true: {}}
	for i := range searches {
		request := api.Search{Query: set.Questions[i/2%len(set.Questions)].Query, Record: i%4 == 1 || i%4 == 2}
		err := took[request.Record].Time(func() error {
			_, err := process.Post[api.SearchResult](ctx, r.Route(namespace, "search"), request)
			return err
		})
		if err != nil {
			return err
		}
	}
	recorded, plain := took[true].Median(), took[false].Median()
	fmt.Printf("a recorded search / a plain one: medians %.1f and %.1f ms, %s\n", recorded, plain, timing.Against(recorded/plain, 1.1, "x"))
	return nil
}
