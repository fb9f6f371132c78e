// Command upgrade has an earlier release fill a namespace, and upgrades two copies of its
// stores: one in a single run, and one that is killed half-way. Both must export the same.
//
//	upgrade -from PATH/TO/RELEASED/api [-mode neo4j] [-memories N]
package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/client"
)

const (
	namespace = "upgraded"
	// The service logs these when the record has been migrated, and then the index.
	recordDone, indexDone = "msg=ready", "the index has been migrated"
)

func main() {
	from := flag.String("from", "", "the api program of an earlier release")
	mode := flag.String("mode", string(rig.Neo4j), "embedded or neo4j")
	memories := flag.Int("memories", 100_000, "memories in the namespace")
	flag.Parse()
	rig.Main(func(ctx context.Context) error {
		if *from == "" {
			return errors.New("-from must name the api program of an earlier release")
		}
		return rig.WithStores(ctx, rig.Mode(*mode), func(r *rig.Rig) error { return run(ctx, r, *from, *memories) })
	})
}

func run(ctx context.Context, r *rig.Rig, released string, memories int) error {
	fmt.Println(r.Description)
	if err := fillWith(ctx, r, released, memories); err != nil {
		return err
	}
	var copies []string
	defer func() {
		for _, folder := range copies {
			os.RemoveAll(folder)
		}
	}()
	copyOf := func(folder string) string { return folder + "-released" }
	if err := r.Offline(ctx, func(folder string) error {
		copies = append(copies, copyOf(folder))
		return os.CopyFS(copyOf(folder), os.DirFS(folder))
	}); err != nil {
		return err
	}

	record, index, err := upgrade(ctx, r)
	if err != nil {
		return err
	}
	fmt.Printf("%d memories: ready after %.0f s, and the index migrated %.0f s later\n", memories, record.Seconds(), index.Seconds())
	whole, err := export(ctx, r)
	if err != nil {
		return err
	}

	if err := r.Offline(ctx, func(folder string) error { return errors.Join(os.RemoveAll(folder), os.Rename(copyOf(folder), folder)) }); err != nil {
		return err
	}
	if err := killAfter(ctx, r, "", record/2, recordDone); err != nil {
		return err
	}
	if err := killAfter(ctx, r, recordDone, index/2, indexDone); err != nil {
		return err
	}
	if _, _, err := upgrade(ctx, r); err != nil {
		return err
	}
	if resumed, err := export(ctx, r); err != nil || resumed != whole {
		return errors.Join(err, fmt.Errorf("the exports differ: %s and %s", whole, resumed))
	}
	if drift, err := process.Post[api.Drift](ctx, r.URL+"/v1/admin/verify", api.Verification{}); err != nil || drift != (api.Drift{}) {
		return errors.Join(err, fmt.Errorf("verify found %+v", drift))
	}
	fmt.Printf("both exports are the same %s, and verify finds nothing\n", whole)
	return nil
}

func fillWith(ctx context.Context, r *rig.Rig, program string, memories int) error {
	defer func(own string) { r.Program = own }(r.Program)
	r.Program = program
	if err := r.Restart(ctx); err != nil {
		return err
	}
	return r.Fill(ctx, namespace, memories)
}

// upgrade returns how long the record took, and how long the index after that.
func upgrade(ctx context.Context, r *rig.Rig) (record, index time.Duration, err error) {
	start := time.Now()
	if err := r.Restart(ctx); err != nil {
		return 0, 0, err
	}
	record = time.Since(start)
	err = awaitLine(ctx, r, indexDone)
	return record, time.Since(start) - record, err
}

// killAfter starts the service, and kills it a while after one line of its log. It fails if another has come by then.
func killAfter(ctx context.Context, r *rig.Rig, line string, wait time.Duration, tooLate string) error {
	if err := r.Relaunch(ctx); err != nil {
		return err
	}
	if err := awaitLine(ctx, r, line); err != nil {
		return err
	}
	time.Sleep(wait)
	r.Kill()
	log := strings.TrimSpace(r.Log())
	if strings.Contains(log, tooLate) {
		return fmt.Errorf("the service had logged %q before it was killed; use more -memories", tooLate)
	}
	fmt.Println("killed after:", log[strings.LastIndexByte(log, '\n')+1:])
	return nil
}

func awaitLine(ctx context.Context, r *rig.Rig, line string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	defer cancel()
	for ; !strings.Contains(r.Log(), line); time.Sleep(100 * time.Millisecond) {
		if ctx.Err() != nil {
			return fmt.Errorf("the service has not logged %q:\n%s", line, r.Log())
		}
	}
	return nil
}

// export returns the size and the digest of the namespace's export.
func export(ctx context.Context, r *rig.Rig) (string, error) {
	body, err := (&client.Client{URL: r.URL}).Namespace(namespace).Export(ctx)
	if err != nil {
		return "", err
	}
	defer body.Close()
	hash := sha256.New()
	size, err := io.Copy(hash, body)
	return fmt.Sprintf("%.1f MB (%.8x)", float64(size)/1e6, hash.Sum(nil)), err
}
