package memory

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// openPart returns the partial record that a store would give for a whole one.
func openPart(whole *Record) *Record {
	head := Head{Memory: whole.Memory, Amendments: Amendments{Tags: whole.Amendments.Tags, Metadata: whole.Amendments.Metadata}}
	head.Sources = slices.Clone(head.Sources)
	_, head.Links = whole.LinkChanges()
	return head.Open()
}

// supplyFrom answers a partial record's needs from a whole one, and returns how many statements that took.
func supplyFrom(t *testing.T, whole, part *Record, w Write, at Moment) (supplied int) {
	t.Helper()
	for need := part.NeedToApply(w, at); !need.Empty(); need = part.NeedToApply(w, at) {
		var found []Statement
		for _, s := range whole.Statements {
			hasPrefix := slices.ContainsFunc(need.Prefixes, func(prefix string) bool { return strings.HasPrefix(s.Key, prefix) })
			if hasPrefix || slices.Contains(need.Keys, s.Key) || s.Debut && slices.Contains(need.Sources, s.Source) {
				s.Events = nil
				found = append(found, s)
			}
		}
		if err := part.Supply(need, found); err != nil {
			t.Fatal(err)
		}
		supplied += len(found)
	}
	return supplied
}

// randomWrite draws from few values, so that ties, returns to a text and weakened statements are common.
func randomWrite(random *rand.Rand, seq int64) (Write, Moment) {
	day := func() time.Time { return time.Date(2026, 1, 1+random.IntN(4), 0, 0, 0, 0, time.UTC) }
	sometimes := func() bool { return random.IntN(3) == 0 }
	w := Write{
		Text:   []string{"a", " a", "b", "c"}[random.IntN(4)],
		Source: []string{"", "m", "s1", "s2", "s3", "s4"}[random.IntN(6)],
	}
	if sometimes() {
		w.SourceType = SourceTypes[random.IntN(len(SourceTypes))]
	}
	if sometimes() {
		w.Explicit = new(sometimes())
	}
	if sometimes() {
		w.Confidence = new([]float64{0.5, 0.7, 0.9}[random.IntN(3)])
	}
	if sometimes() {
		w.Lifetime = Lifetime{Durable: new(sometimes()), ExpiresAt: new([]time.Time{{}, day()}[random.IntN(2)])}
	}
	if sometimes() {
		w.Claim = &Claim{Key: "k", Value: fmt.Sprint(random.IntN(3))}
	}
	if sometimes() {
		w.Tags, w.Metadata = []string{fmt.Sprint(seq)}, new(Metadata(fmt.Sprintf(`{"n":%d}`, seq)))
	}
	if sometimes() {
		w.Parents, w.Supersedes = []Ref{{Serial: -1 - random.Int64N(6), ID: "p"}}, []int64{-10 - random.Int64N(3)}
	}
	return w, Moment{Seq: seq, Time: day()}
}

func TestAPartOfARecordFoldsToWhatTheWholeComputes(t *testing.T) {
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 1))
		whole := New("m", Moment{Seq: 1})
		whole.Apply(Write{Text: "a"}, Agent, Moment{Seq: 1})
		for seq := int64(2); seq < 40; seq++ {
			w, at := randomWrite(random, seq)
			part := openPart(whole)
			_, links := whole.LinkChanges()
			supplyFrom(t, whole, part, w, at)
			partEvent, wholeEvent := part.Apply(w, Agent, at), whole.Apply(w, Agent, at)

			computed := *whole
			computed.Statements = slices.Clone(whole.Statements)
			computed.Compute()
			if !reflect.DeepEqual(&computed, whole) {
				t.Fatalf("seed %d, write %d: Apply differs from Compute:\n%s", seed, seq, cmp.Diff(&computed, whole, cmpopts.IgnoreUnexported(Record{})))
			}
			if !reflect.DeepEqual(whole.Memory, part.Memory) || partEvent != wholeEvent || !slices.Equal(part.Supersessions(), whole.Supersessions()) {
				t.Fatalf("seed %d, write %d: the part was %q and the whole %q:\n%s", seed, seq, partEvent, wholeEvent, cmp.Diff(whole.Memory, part.Memory))
			}
			if got := linksAfterSaving(links, part); !slices.Equal(got, whole.Links()) {
				t.Fatalf("seed %d, write %d: the part leaves the links %v, want %v", seed, seq, got, whole.Links())
			}
		}
	}
}

func linksAfterSaving(stored []PlacedLink, r *Record) (links []Link) {
	replace, put := r.LinkChanges()
	stored = slices.DeleteFunc(stored, func(old PlacedLink) bool {
		return replace || slices.ContainsFunc(put, func(l PlacedLink) bool { return l.Parent == old.Parent })
	})
	stored = append(stored, put...)
	slices.SortFunc(stored, func(a, b PlacedLink) int { return a.Position - b.Position })
	for _, link := range stored {
		links = append(links, link.Link)
	}
	return links
}

func TestAWriteNeedsFewStatementsOfACrowdedMemory(t *testing.T) {
	const statements = MaxSources + 200
	whole := New("m", Moment{Seq: 1})
	for i := range statements {
		whole.Apply(Write{Text: []string{"open", "closed"}[i%2], Source: fmt.Sprint("s", i)}, Agent, Moment{Seq: int64(i + 1), Time: time.Unix(int64(i), 0).UTC()})
	}
	for name, c := range map[string]struct {
		write       Write
		moreSources int
	}{
		"a corroboration":               {Write{Text: "closed", Source: "new"}, 201},
		"a repetition":                  {Write{Text: "closed", Source: "s1101"}, 200},
		"an edit by an unlisted source": {Write{Text: "gone", Source: "s1100"}, 200},
		"a return to a crowded text":    {Write{Text: "open", Source: "new"}, 201},
	} {
		part, at := openPart(whole), Moment{Seq: statements + 1, Time: time.Unix(statements, 0).UTC()}
		supplied := supplyFrom(t, whole, part, c.write, at)
		part.Apply(c.write, Agent, at)
		if supplied > 3 || part.MoreSources != c.moreSources {
			t.Errorf("%s took %d statements and left %d more sources, want at most 3 and %d", name, supplied, part.MoreSources, c.moreSources)
		}
	}
}
