package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/rig"
)

const otherSets = "realtalk-dev,lifebench-zh-dev,madial-zh-dev"

// recallTarget is the least recall with default settings, with the reranker, and above Mem0's.
type recallTarget struct{ plain, reranked, lead float64 }

// The targets with four decimals are "no loss" from a figure that was rounded to three.
var recallTargets = map[string]recallTarget{
	"locomo-dev":       {0.81, 0.83, 0.1},
	"realtalk-dev":     {0.64, 0.66, 0},
	"lifebench-zh-dev": {0.65, 0.67, 0},
	"madial-zh-dev":    {0.6855, 0.6855, 0},
	"zh-dev":           {0.9555, 0.97, 0},
}

// recalls are evidence recall@10 on one set, and 0 for a side that did not run.
type recalls struct{ servers, embedded, reranked, mem0 float64 }

func (b *bench) readSets() error {
	folders := cmp.Or(b.setFolders, b.englishFolder+","+otherSets+","+b.zhFolder)
	for folder := range strings.SplitSeq(folders, ",") {
		set, err := dataset.Read(filepath.Join(b.data, folder))
		if err != nil {
			return fmt.Errorf("%w; -sets names the sets to use", err)
		}
		b.sets = append(b.sets, set)
	}
	return nil
}

func (b *bench) quality(ctx context.Context) error {
	for _, set := range b.sets {
		r, err := b.recalls(ctx, set)
		if err != nil {
			return err
		}
		if target, ok := recallTargets[set.Name]; ok {
			b.judge(set.Name, r, target)
		}
	}
	return nil
}

func (b *bench) judge(name string, r recalls, target recallTarget) {
	own := r.embedded
	if b.servers != nil {
		own = r.servers
	}
	b.atLeast("Evidence recall@10 on "+name, own, target.plain)
	if b.rerank {
		b.atLeast("  with rerank", r.reranked, target.reranked)
	}
	if b.python != "" {
		b.atLeast(fmt.Sprintf("  above Mem0's %.3f by", r.mem0), own-r.mem0, target.lead)
	}
	if b.servers != nil {
		b.atMost("  on the embedded stores, differs by", math.Abs(r.servers-r.embedded), 0.01)
	}
}

// recalls runs the sides at the same time, since nothing here is timed.
func (b *bench) recalls(ctx context.Context, set dataset.Set) (r recalls, err error) {
	texts := textsOf(bodiesOf(set.Memories))
	for _, q := range set.Questions {
		texts = append(texts, q.Query)
	}
	if _, err := b.endpoint.cached(ctx, texts); err != nil {
		return r, err
	}
	env, services := through(b.endpoint.cachedURL()), map[*float64]*process.Service{}
	if services[&r.embedded], err = b.startEmbedded(ctx, env...); err != nil {
		return r, err
	}
	defer services[&r.embedded].Stop()
	if b.servers != nil {
		if services[&r.servers], err = b.start(ctx, env...); err != nil {
			return r, err
		}
		defer services[&r.servers].Stop()
	}
	peer, err := b.startMem0(ctx, "mem0-"+set.Name, b.endpoint.cachedURL())
	if err != nil {
		return r, err
	}
	defer peer.stop()

	var group errgroup.Group
	for recall, service := range services {
		group.Go(func() (err error) {
			*recall, err = stemmaRecall(ctx, service, set)
			return err
		})
	}
	if peer != nil {
		group.Go(func() (err error) {
			r.mem0, err = mem0Recall(peer, set)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return r, err
	}
	if b.rerank {
		if r.reranked, err = rerankedRecall(ctx, cmp.Or(services[&r.servers], services[&r.embedded]), set); err != nil {
			return r, err
		}
	}
	b.say("  %s: %d memories, %d questions\n    %.4f Stemma on the embedded stores", set.Name, len(set.Memories), len(set.Questions), r.embedded)
	if b.servers != nil {
		b.say("    %.4f Stemma on Neo4j and Qdrant", r.servers)
	}
	if b.rerank {
		b.say("    %.4f the same with rerank", r.reranked)
	}
	if peer != nil {
		b.say("    %.4f Mem0 (%s)", r.mem0, peer.description)
	}
	return r, nil
}

func stemmaRecall(ctx context.Context, service *process.Service, set dataset.Set) (float64, error) {
	for namespace, memories := range byNamespace(set) {
		for batch := range slices.Chunk(bodiesOf(memories), rig.BatchSize) {
			if _, err := service.Store(ctx, namespace, batch); err != nil {
				return 0, err
			}
		}
	}
	return meanRecall(set, func(q dataset.Question) ([]string, error) {
		return service.Search(ctx, q.Namespace, askAlone(q, false))
	})
}

// askAlone has default settings, but does not let one question's hits lift the next one's.
func askAlone(q dataset.Question, rerank bool) api.Search {
	request := ask(q.Query)
	request.Touch, request.Rerank = new(false), rerank
	return request
}

// rerankedRecall first waits for the reranker, which the first search that asks for it loads.
func rerankedRecall(ctx context.Context, service *process.Service, set dataset.Set) (float64, error) {
	search := func(q dataset.Question) ([]string, error) { return service.Search(ctx, q.Namespace, askAlone(q, true)) }
	for deadline := time.Now().Add(10 * time.Minute); ; time.Sleep(time.Second) {
		_, err := search(set.Questions[0])
		if err == nil {
			return meanRecall(set, search)
		}
		if ctx.Err() != nil || time.Now().After(deadline) {
			return 0, err
		}
	}
}

func mem0Recall(peer *mem0, set dataset.Set) (float64, error) {
	// Mem0 makes up its own ids.
	ours := map[string]string{}
	for namespace, memories := range byNamespace(set) {
		added, err := peer.add(namespace, textsOf(bodiesOf(memories)))
		if err != nil {
			return 0, err
		}
		for i, id := range added.IDs {
			ours[id] = memories[i].ID
		}
	}
	return meanRecall(set, func(q dataset.Question) ([]string, error) {
		found, err := peer.search(q.Namespace, q.Query)
		for i, id := range found.IDs {
			found.IDs[i] = ours[id]
		}
		return found.IDs, err
	})
}

func byNamespace(set dataset.Set) map[string][]dataset.Memory {
	groups := map[string][]dataset.Memory{}
	for _, m := range set.Memories {
		groups[m.Namespace] = append(groups[m.Namespace], m)
	}
	return groups
}

func meanRecall(set dataset.Set, search func(dataset.Question) ([]string, error)) (float64, error) {
	var sum float64
	for _, q := range set.Questions {
		ranked, err := search(q)
		if err != nil {
			return 0, err
		}
		sum += q.Recall(ranked, limit)
	}
	return sum / float64(len(set.Questions)), nil
}
