package facts

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stemma-memory/stemma/internal/text"
)

// checkBounds returns how many findings a turn has.
func checkBounds(t *testing.T, turn Turn) int {
	t.Helper()
	valid := func(s Span, in string) bool {
		return 0 <= s.From && s.From <= s.To && s.To <= len(in) && (!utf8.ValidString(in) || utf8.ValidString(in[s.From:s.To]))
	}
	found := Default().Find(turn)
	if len(found) > MaxFindings {
		t.Fatalf("%d findings", len(found))
	}
	for i, f := range found {
		if !valid(f.Quote, turn.Text) || f.Quote.From == f.Quote.To || !valid(f.Question, turn.Previous) || i > 0 && f.Quote.From < found[i-1].Quote.From {
			t.Fatalf("%+v gives %+v", turn, f)
		}
		fact, ok := Default().Word("Emma", f)
		if !ok {
			t.Fatalf("%+v gives %+v, which is no fact", turn, f)
		}
		checkStorable(t, fact)
	}
	return len(found)
}

func TestRandomTurns(t *testing.T) {
	parts := strings.Split("I live in |i'm |I like |my sister |don't |Berlin|Ana |jazz |and |, |. |?|\"|'|’|```|\n|> |tomorrow |I have a |cat |named |"+
		"yes|Do you like |Where do you live?|are you |'s |我|喜欢|住在|臺北|的|了|嗎|你|對|花生|过敏|《|》|明天|去|５月|12日|ﷺ|İ|🙂| |\xff|U.S.", "|")
	random := rand.New(rand.NewPCG(1, 2))
	compose := func() (s string) {
		for range random.IntN(10) {
			s += parts[random.IntN(len(parts))]
		}
		return s
	}
	found := 0
	for range 10000 {
		found += checkBounds(t, Turn{Text: compose(), Previous: compose(), At: said})
	}
	if found < 100 {
		t.Errorf("only %d findings were checked", found)
	}
}

func TestHostileText(t *testing.T) {
	for _, unit := range []string{"I ", "i really ", "and ", "I like a, ", "我", "我也", "我喜欢猫，", "哈", "'a ", "“", "a-", "my sister ", "i like x and ", " ", "我 ", "A.", "1", "jk. ", "I have an exam on May 3. "} {
		in := strings.Repeat(unit, text.MaxText/len(unit))
		start := time.Now()
		checkBounds(t, Turn{Text: in, Previous: in + "?", At: said})
		if took := time.Since(start); took > 10*time.Second {
			t.Errorf("%q took %v", unit, took)
		}
	}
}

func TestTheEndOfALongTurnIsRead(t *testing.T) {
	filler := "Thanks! It's been a busy week, so we went to the coast on Sunday. 哈哈，我也觉得今天天气不错。"
	found := Default().Find(Turn{Text: strings.Repeat(filler, 600) + "I live in Berlin."})
	if got := show(found); got != "lives_in=Berlin" {
		t.Errorf("got %s", got)
	}
}

func TestFindingsAreCapped(t *testing.T) {
	var in strings.Builder
	for i := range 100 {
		fmt.Fprintf(&in, "I like band%d. ", i)
	}
	if got := checkBounds(t, Turn{Text: in.String()}); got != MaxFindings {
		t.Errorf("got %d findings", got)
	}
}

func FuzzFind(f *testing.F) {
	f.Add("I live in Berlin and my dog Max likes “tea”", "")
	f.Add("是的，我明天去上海", "你喜欢猫吗？")
	f.Fuzz(func(t *testing.T, in, previous string) { checkBounds(t, Turn{Text: in, Previous: previous, At: said}) })
}
