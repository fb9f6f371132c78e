package index

import (
	"context"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/simd"
)

// calibration holds texts that have nothing to do with each other. The first
// one's vector is stored with the index, so it must never change.
var calibration = []string{
	"The ferry to the island leaves at seven on weekdays.",
	"My sister is learning to play the cello.",
	"How do I rotate the database password?",
	"He never eats anything with peanuts in it.",
	"下个季度的预算已经批准了。",
	"这种兰花每年只开一次花。",
	"明天的比赛几点开始？",
}

// smallTalk says nothing. Models put such texts near all short ones, and so near every short query.
var smallTalk = []string{"Thanks!", "OK, sounds good.", "Hi, how are you?", "好的", "谢谢", "哈哈，是的"}

// smallTalkShare is how much of their mean vector is taken out of a query's.
const smallTalkShare = 0.4

// profile is what a model is like, as far as its vectors show.
type profile struct {
	name  string
	probe embedder.Vector
	// baseline is the cosine of unrelated texts, which differs widely between models.
	baseline float64
	// smallTalk and background are the mean vectors of small talk and of the calibration texts.
	smallTalk, background embedder.Vector
}

func newProfile(ctx context.Context, model embedder.Embedder) (*profile, error) {
	vectors, err := model.Documents(ctx, calibration)
	if err != nil {
		return nil, err
	}
	p := &profile{name: model.Name(), probe: vectors[0][0]}
	p.background = mean(lists.Map(vectors, func(parts []embedder.Vector) embedder.Vector { return parts[0] }))
	var chatter []embedder.Vector
	for _, text := range smallTalk {
		v, err := model.Query(ctx, text)
		if err != nil {
			return nil, err
		}
		if len(v) != len(p.probe) {
			return nil, errResized
		}
		chatter = append(chatter, v)
	}
	p.smallTalk = mean(chatter)

	sum, pairs := 0.0, 0.0
	for i := range vectors {
		for j := range i {
			sum, pairs = sum+float64(simd.Dot(vectors[i][0], vectors[j][0])), pairs+1
		}
	}
	p.baseline = min(max(sum/pairs, 0), 0.9)
	return p, nil
}

func mean(vectors []embedder.Vector) embedder.Vector {
	mean := make(embedder.Vector, len(vectors[0]))
	for _, v := range vectors {
		for i := range mean {
			mean[i] += v[i] / float32(len(vectors))
		}
	}
	return mean
}

// aim turns a query's vector away from small talk.
func (p *profile) aim(query embedder.Vector) Embedding {
	if len(query) != len(p.smallTalk) {
		return Embedding{}
	}
	aimed := make(embedder.Vector, len(query))
	for i := range aimed {
		aimed[i] = query[i] - smallTalkShare*p.smallTalk[i]
	}
	shift := smallTalkShare * float64(simd.Dot(p.smallTalk, p.background))
	return Embedding{Vector: aimed, unrelated: p.baseline - shift, same: 1 - shift}
}
