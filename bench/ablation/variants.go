package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/bench/internal/lab"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/service"
)

// variant is one row of the table.
type variant struct {
	name    string
	request api.Search
	without service.Ablation
	// change returns the set to store and ask in place of the one that was read.
	change func(dataset.Set) dataset.Set
	// offTopic holds queries to ask in place of the set's.
	offTopic []string
	// atEnd sets the clock to the set's last memory.
	atEnd, noModel bool
}

func variants() []variant {
	_, offTopic := lab.OffTopic()
	relevant := api.Search{MinRelevance: new(0.2)}
	return []variant{
		{name: "defaults"},
		{name: "with rerank", request: api.Search{Rerank: true}},
		{name: "with small talk dated now", change: withSmallTalk},
		{name: "asked on the set's last day", atEnd: true},
		{name: "with the memories moved to end today", change: endingToday},
		{name: "with limit 100", request: api.Search{Limit: new(100)}},
		{name: "with min_relevance 0.2", request: relevant},
		{name: "  off-topic questions without a hit, " + lab.Languages[0], request: relevant, offTopic: offTopic[0]},
		{name: "  off-topic questions without a hit, " + lab.Languages[1], request: relevant, offTopic: offTopic[1]},
		{name: "with expand", request: api.Search{Expand: true}},
		{name: "without dates", without: service.Ablation{Dates: true}},
		{name: "without neighbours", without: service.Ablation{Neighbours: true}},
		{name: "without keywords", without: service.Ablation{Keywords: true}},
		// This comes last, because it drops the vectors.
		{name: "without the embedder", noModel: true},
	}
}

func (v variant) configure(c *service.Config, set dataset.Set) {
	c.Without = v.without
	if v.noModel {
		lab.KeywordsAlone(c)
	}
	if v.atEnd {
		now := endOf(set)
		c.Now = func() time.Time { return now }
	}
}

var smallTalk = []string{
	"Good morning! How are you today?", "Thanks, that helps a lot.", "What a lovely day it is.", "Haha, that's funny.", "Sure, talk to you later.",
	"早上好，今天怎么样？", "好的，谢谢你。", "今天天气真不错。", "哈哈，太有意思了。", "行，回头再聊。",
}

func withSmallTalk(set dataset.Set) dataset.Set {
	set.Memories = slices.Clone(set.Memories)
	for _, namespace := range set.Namespaces() {
		for i, line := range smallTalk {
			statement := api.Statement{Text: line, Origin: api.Origin{SourceID: new("small-talk")}}
			set.Memories = append(set.Memories, dataset.Memory{Namespace: namespace, ID: fmt.Sprint("small-talk-", i), Statement: statement})
		}
	}
	return set
}

// endingToday leaves the texts alone, so a date in a question no longer names the day of its evidence.
func endingToday(set dataset.Set) dataset.Set {
	shift := time.Since(endOf(set))
	set.Memories = lists.Map(set.Memories, func(m dataset.Memory) dataset.Memory {
		if m.ObservedAt != nil {
			m.ObservedAt = new(observed(m).Add(shift).Format(time.RFC3339))
		}
		return m
	})
	return set
}

func endOf(set dataset.Set) time.Time {
	return slices.MaxFunc(lists.Map(set.Memories, observed), time.Time.Compare)
}

// observed is zero for a memory without a valid time.
func observed(m dataset.Memory) (at time.Time) {
	if m.ObservedAt != nil {
		at, _ = text.ParseTime("observed_at", *m.ObservedAt)
	}
	return at
}
