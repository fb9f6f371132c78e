// Command peers measures the service against Mem0 and against the bare work of a search.
//
//	peers -data FOLDER [-python PATH] [-phases soak,model,scale,quality] [-sets A,B] [-rerank] [-memories N] [-soak DURATION]
//
// The folder holds the retrieval sets. Recall is measured on those that -sets names,
// and the large namespace is made from -english. The command builds the service, starts
// its own Neo4j and Qdrant on the loopback address, and ends with each figure beside its target.
// Without a real Qdrant it runs on the embedded stores, and says so.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/embedder/local"
	"github.com/stemma-memory/stemma/internal/simd"
)

// limit is how many hits every search asks for.
const limit = 10

type bench struct {
	out                        io.Writer
	data, python, phases       string
	englishFolder, zhFolder    string
	setFolders                 string
	rerank                     bool
	memories, searches, sample int
	soakFor                    time.Duration

	dir, program string
	english      dataset.Set
	sets         []dataset.Set
	corpus       *corpus
	endpoint     *endpoint
	// floorEndpoint runs the model in float32, so that the floor stays where it was before int8.
	floorEndpoint *endpoint
	// servers is nil without a real Qdrant.
	servers *servers
	rows    []row
}

func main() {
	b := &bench{out: os.Stdout}
	flag.StringVar(&b.data, "data", "", "the folder with the retrieval sets")
	flag.StringVar(&b.englishFolder, "english", "locomo-dev", "the English set in that folder")
	flag.StringVar(&b.zhFolder, "chinese", "zh-dev", "the Chinese set in that folder")
	flag.StringVar(&b.setFolders, "sets", "", "the sets for recall, with commas (default: -english, "+otherSets+" and -chinese)")
	flag.BoolVar(&b.rerank, "rerank", false, "also measure recall with the local reranker, which takes far longer")
	flag.StringVar(&b.python, "python", "python3", "an interpreter with requirements.txt installed; '' leaves Mem0 out")
	flag.StringVar(&b.phases, "phases", "soak,model,scale,quality", "what to measure, in order")
	flag.IntVar(&b.memories, "memories", 100_000, "memories in the large namespace; each tenth of them down to 10000 is measured on the way")
	flag.IntVar(&b.searches, "searches", 300, "searches for each figure of speed")
	flag.IntVar(&b.sample, "sample", 2000, "memories by which to time Mem0's ingest, and ingest with the model")
	flag.DurationVar(&b.soakFor, "soak", 5*time.Minute, "how long the mixed load lasts")
	flag.Parse()
	http.DefaultTransport.(*http.Transport).MaxIdleConnsPerHost = 2 * soakClients
	rig.Main(b.run)
}

func (b *bench) run(ctx context.Context) (err error) {
	phases := map[string]func(context.Context) error{"scale": b.scale, "model": b.withModel, "soak": b.soak, "quality": b.quality}
	for name := range strings.SplitSeq(b.phases, ",") {
		if phases[name] == nil {
			return fmt.Errorf("-phases: %q is not soak, model, scale or quality", name)
		}
	}
	switch {
	case b.data == "":
		return errors.New("-data must name the folder with the retrieval sets")
	case b.memories < 100*limit || b.searches < 1 || b.sample < 1 || b.soakFor < soakParts*time.Second:
		return fmt.Errorf("-memories must be at least %d, -searches and -sample 1, and -soak %ds", 100*limit, soakParts)
	}
	if b.english, err = dataset.Read(filepath.Join(b.data, b.englishFolder)); err != nil {
		return err
	}
	if strings.Contains(b.phases, "quality") {
		if err := b.readSets(); err != nil {
			return err
		}
	}
	if b.dir, err = os.MkdirTemp("", "stemma-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if b.program, err = process.Build(ctx, b.dir); err != nil {
		return err
	}
	b.corpus = newCorpus(b.english.Memories)
	if b.endpoint, err = newEndpoint(ctx, local.New(local.Options{}), b.corpus); err != nil {
		return err
	}
	defer b.endpoint.Close()
	if b.servers, err = startServers(ctx, b.memories); err != nil {
		return err
	}

	stores := "embedded only. There is no real Qdrant (Docker, or qdrant on the PATH), so no figure is Qdrant's,\n" +
		"  and Mem0 runs on its own embedded mode"
	if b.servers != nil {
		defer b.servers.close()
		if stores, err = b.servers.describe(ctx); err != nil {
			return err
		}
	}
	b.say("machine: %s/%s, %d cores, %s\nmodel: %s\nstores: %s", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), simd.Name(), b.endpoint.model.Name(), stores)
	defer b.printRows()
	for name := range strings.SplitSeq(b.phases, ",") {
		b.say("\n%s, from a load average of %s", name, rig.Load())
		start := time.Now()
		if err := phases[name](ctx); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		b.say("  took %.0f s, and ended at a load average of %s", time.Since(start).Seconds(), rig.Load())
	}
	return nil
}

// start runs the service on empty stores: the servers if there are any.
func (b *bench) start(ctx context.Context, env ...string) (*process.Service, error) {
	if b.servers == nil {
		return b.startEmbedded(ctx, env...)
	}
	if err := b.servers.wipe(ctx); err != nil {
		return nil, err
	}
	return process.Start(ctx, b.program, append(b.servers.env(b.servers.qdrant.Addr), env...)...)
}

func (b *bench) startEmbedded(ctx context.Context, env ...string) (*process.Service, error) {
	folder, err := os.MkdirTemp(b.dir, "data-")
	if err != nil {
		return nil, err
	}
	return process.Start(ctx, b.program, append(env, "STEMMA_DATA_DIR="+folder)...)
}

// query returns one of the English questions. Neighbouring numbers are far apart in the set.
func (b *bench) query(n int) string {
	const stride = 7919 // a prime
	return b.english.Questions[n*stride%len(b.english.Questions)].Query
}
