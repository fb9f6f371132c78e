package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/internal/simd"
)

const (
	// noise is the length of the random vector that is added to the sum of two real ones.
	noise = 0.3
	// serialMark comes before the number that ends a corpus text.
	serialMark = " #"
)

// corpus makes any number of memories from a data set, at no cost to the model. Each
// joins the first half of one real text to the second half of another, and
// its vector lies near the middle of theirs. Memory n is always the same.
type corpus struct {
	halves [][2]string
	// vectors are the model's, one for each real text. Only vector needs them.
	vectors []embedder.Vector
}

func newCorpus(memories []dataset.Memory) *corpus {
	c := &corpus{}
	for _, m := range memories {
		words := strings.Fields(m.Text)
		c.halves = append(c.halves, [2]string{strings.Join(words[:len(words)/2], " "), strings.Join(words[len(words)/2:], " ")})
	}
	return c
}

func (c *corpus) draw(n int) (first, second int, rest *rand.Rand) {
	rest = rand.New(rand.NewPCG(uint64(n), 1))
	return rest.IntN(len(c.halves)), rest.IntN(len(c.halves)), rest
}

func (c *corpus) pieces(n int) []string {
	first, second, _ := c.draw(n)
	return []string{c.halves[first][0], c.halves[second][1], strconv.Itoa(n)}
}

func (c *corpus) text(n int) string {
	p := c.pieces(n)
	return strings.TrimSpace(p[0]+" "+p[1]) + serialMark + p[2]
}

// number is the inverse of text.
func number(text string) (int, bool) {
	at := strings.LastIndex(text, serialMark)
	if at < 0 {
		return 0, false
	}
	n, err := strconv.Atoi(text[at+len(serialMark):])
	return n, err == nil
}

func (c *corpus) vector(n int) embedder.Vector {
	first, second, random := c.draw(n)
	vector := make(embedder.Vector, len(c.vectors[first]))
	width := float32(noise * math.Sqrt(12/float64(len(vector)))) // of a uniform distribution
	for i := range vector {
		vector[i] = c.vectors[first][i] + c.vectors[second][i] + width*(random.Float32()-0.5)
	}
	simd.Normalize(vector)
	return vector
}

// statements are ten to a source, of three source types, and up to 60 days old.
func (c *corpus) statements(from, to int) []api.Statement {
	var statements []api.Statement
	for n := from; n < to; n++ {
		_, _, random := c.draw(n)
		age := time.Duration(random.Int64N(int64(60 * 24 * time.Hour)))
		statements = append(statements, api.Statement{Text: c.text(n), Origin: api.Origin{
			SourceID:   new(fmt.Sprint("conversation-", n/10)),
			SourceType: new([]string{"user_input", "agent", "tool_output"}[random.IntN(3)]),
			ObservedAt: new(time.Now().Add(-age).UTC().Format(time.RFC3339)),
		}})
	}
	return statements
}

func textsOf(statements []api.Statement) []string {
	texts := make([]string, len(statements))
	for i, s := range statements {
		texts[i] = s.Text
	}
	return texts
}

func bodiesOf(memories []dataset.Memory) []api.Statement {
	bodies := make([]api.Statement, len(memories))
	for i, m := range memories {
		bodies[i] = m.Body()
	}
	return bodies
}
