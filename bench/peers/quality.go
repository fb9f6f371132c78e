package main

import (
	"context"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/rig"
)

// recalls are evidence recall@10 on one set, and 0 for a side that did not run.
type recalls struct{ servers, embedded, mem0 float64 }

func (b *bench) quality(ctx context.Context) error {
	for _, c := range []struct {
		set dataset.Set
		// lead is how far above Mem0 the service must be, if that is a target.
		target, lead float64
	}{{b.english, 0.73, 0.1}, {b.chinese, 0.92, 0}} {
		r, err := b.recalls(ctx, c.set)
		if err != nil {
			return err
		}
		own := r.embedded
		if b.servers != nil {
			own = r.servers
		}
		b.atLeast("Evidence recall@10 on "+c.set.Name, own, c.target)
		if b.python != "" && c.lead > 0 {
			b.atLeast("  above Mem0's by", own-r.mem0, c.lead)
		}
		if b.servers != nil {
			b.atMost("  on the embedded stores, differs by", math.Abs(r.servers-r.embedded), 0.01)
		}
	}
	return nil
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
	b.say("  %s: %d memories, %d questions\n    %.4f Stemma on the embedded stores", set.Name, len(set.Memories), len(set.Questions), r.embedded)
	if b.servers != nil {
		b.say("    %.4f Stemma on Neo4j and Qdrant", r.servers)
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
		request := ask(q.Query)
		request.ConfidenceWeight = new(0.0)
		return service.Search(ctx, q.Namespace, request)
	})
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
