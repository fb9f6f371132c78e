package faults

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// A fault breaks something, and mends it before it returns.
type fault struct {
	name string
	// weight is its share of the faults that follow the first of each kind.
	weight int
	cause  func(*run, draw)
}

// draw is all that is random about a fault. It is drawn beforehand, so that timing can't change a schedule.
type draw struct {
	replica int
	// everyReplica is true if a fault of connections hits those of all replicas.
	everyReplica bool
	// spell is how long it lasts.
	spell     time.Duration
	direction string
	bytes     int
}

type scheduled struct {
	fault
	draw
}

func (s scheduled) String() string { return fmt.Sprintf("%s %+v", s.name, s.draw) }

// neo4jKill is dealt apart from the others, because a restart takes long.
var neo4jKill = fault{"kill -9 of Neo4j", 0, (*run).killNeo4j}

const faultsPerNeo4jKill = 200

var kinds = []fault{
	{"Neo4j connections cut", 4, onLinks(toNeo4j, link.cut)},
	{"Neo4j connections cut in mid-reply", 4, onLinks(toNeo4j, link.truncate)},
	{"Neo4j connections delayed", 3, onLinks(toNeo4j, link.delay)},
	{"Neo4j connections stalled", 3, onLinks(toNeo4j, link.stall)},
	{"Neo4j silent to one replica until it counts as down", 0, (*run).silenceNeo4j},
	{"Qdrant connections cut", 4, onLinks(toQdrant, link.cut)},
	{"Qdrant connections cut in mid-reply", 4, onLinks(toQdrant, link.truncate)},
	{"Qdrant connections delayed", 3, onLinks(toQdrant, link.delay)},
	{"Qdrant connections stalled", 3, onLinks(toQdrant, link.stall)},
	{"one replica cut off from Neo4j while the others forget", 2, partition(toNeo4j)},
	{"one replica cut off from Qdrant while the others forget", 2, partition(toQdrant)},
	{"kill -9 of a replica", 4, func(r *run, d draw) { r.replicas[d.replica].restart() }},
	{"kill -9 of Qdrant", 1, (*run).killQdrant},
	{"collection dropped", 1, func(r *run, _ draw) { r.wipe(dropCollection) }},
	{"all points deleted", 1, func(r *run, _ draw) { r.wipe(deletePoints) }},
	{"embedder down", 2, (*run).stopEmbedder},
	{"language model down", 2, (*run).stopModel},
}

// deal returns at least n faults, with one of each kind among them.
func deal(seed uint64, n int) (schedule []scheduled) {
	random := rand.New(rand.NewPCG(seed, 0))
	faults := append(slices.Repeat([]fault{neo4jKill}, 1+n/faultsPerNeo4jKill), kinds...)
	var weighted []fault
	for _, f := range kinds {
		weighted = append(weighted, slices.Repeat([]fault{f}, f.weight)...)
	}
	for len(faults) < n {
		faults = append(faults, weighted[random.IntN(len(weighted))])
	}
	for _, i := range random.Perm(len(faults)) {
		schedule = append(schedule, scheduled{faults[i], draw{
			replica: random.IntN(replicas), everyReplica: random.IntN(4) == 0,
			spell:     time.Duration(100+random.IntN(400)) * time.Millisecond,
			direction: []string{"upstream", "downstream"}[random.IntN(2)], bytes: 100 + random.IntN(2000),
		}})
	}
	return schedule
}

// digest lets two runs' logs be compared at a glance.
func digest(schedule []scheduled) string {
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, schedule)))
}

func TestOneSeedRepeatsItsSchedule(t *testing.T) {
	first, again, other := digest(deal(1, 1000)), digest(deal(1, 1000)), digest(deal(2, 1000))
	if first != again || first == other {
		t.Errorf("one seed gave the schedules %s and %s, and another %s", first, again, other)
	}
}
