package keywords

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func rarityOf(texts ...string) *Rarity {
	var sample [][]uint32
	for _, text := range texts {
		sample = append(sample, Document(text).Terms)
	}
	return NewRarity(sample)
}

func score(r *Rarity, query, text string) float64 {
	q, d, sum := r.Query(query).Vector(), Document(text), 0.0
	for i, term := range q.Terms {
		if j, found := slices.BinarySearch(d.Terms, term); found {
			sum += float64(q.Weights[i] * d.Weights[j])
		}
	}
	return sum
}

func TestQueriesFindTheirText(t *testing.T) {
	for _, c := range []struct{ name, query, match, unrelated string }{
		{"verb forms", "running", "She runs daily", "She owns a rune"},
		{"plurals", "study", "Two studies", "Two students"},
		{"possessives", "Caroline", "Caroline’s dog", "Melanie’s dog"},
		{"case", "PARIS", "paris in May", "Rome in May"},
		{"sharp s", "STRASSE", "die Straße", "die Gasse"},
		{"final sigma", "ΟΔΟΣ", "η οδός", "η πόλη"},
		{"dotted capital I", "istanbul", "İstanbul", "Ankara"},
		{"accents in the text", "cafe", "a café", "a cave"},
		{"accents in the query", "cafe\u0301s", "a cafe", "a cave"},
		{"full width", "ＧＰＵ４", "one gpu4", "one gpu5"},
		{"half width", "ｶﾞｲﾄﾞ", "旅のガイド", "旅の本"},
		{"Chinese", "座位偏好", "用户喜欢窗口座位", "今天下雨"},
		{"Chinese word of one character", "猫", "我养了一只猫和两条鱼", "我养了一只狗"},
		{"Chinese text of one character", "我的猫呢", "猫", "狗"},
		{"Traditional text", "签证", "周嵐的簽證下個月到期", "周嵐的護照"},
		{"Traditional query", "簽證", "签证到期", "护照到期"},
		{"Japanese", "コーヒー", "毎朝コーヒーを飲みます", "毎朝お茶を飲みます"},
		{"Korean particles", "서울", "나는 서울에서 산다", "나는 부산에 산다"},
		{"decomposed Korean", "\u1109\u1165\u110b\u116e\u11af", "서울은 크다", "부산은 크다"},
		{"Thai", "แมว", "ฉันรักแมวมาก", "ปลา"},
		{"Hindi", "किताब", "मेरी किताब", "मेरा कुतुब"},
		{"English inside Chinese", "container", "我用Docker部署containers服务", "我用Docker部署服务"},
		{"Chinese beside English", "部署", "用Docker部署", "用Docker测试"},
		{"numbers", "2026", "在2026年", "在2025年"},
		{"C++", "C++", "I write c++.", "I write C and C#"},
		{"C#", "c#", "用C#写", "用C写"},
		{"a sign after a word", "music", "music+art", "art"},
		{"emoji", "❤", "I ❤️ it", "I ☀️ it"},
		{"only stop words", "the who", "The Who played", "Queen played"},
		{"stop words beside others", "where is the cat", "cat", "where is the dog"},
		{"a loose accent is no word", "Ann´s", "Ann", "Bob´s"},
	} {
		r := rarityOf(c.match, c.unrelated)
		if match, unrelated := score(r, c.query, c.match), score(r, c.query, c.unrelated); match <= 0 || unrelated != 0 {
			t.Errorf("%s: %q scores %v on %q and %v on %q; want only the first above 0", c.name, c.query, match, c.match, unrelated, c.unrelated)
		}
	}
}

func TestRanking(t *testing.T) {
	r := rarityOf("red apple", "red car", "red door", "red kiwi")
	for _, c := range []struct{ name, query, better, worse string }{
		{"a rare term", "red kiwi", "green kiwi", "red car"},
		{"more terms", "red kiwi", "red kiwi", "green kiwi"},
		{"a repeated term", "kiwi", "kiwi kiwi", "kiwi car"},
		{"a shorter text", "kiwi", "kiwi", "kiwi beside many other words"},
		{"an identifier", "kiln-dev-api", "kiln-dev-api runs on port 7003", "kiln-api-dev runs on port 7001"},
		{"an address", "10.0.1.2", "host 10.0.1.2 is up", "host 10.0.2.1 is up"},
		{"a version", "1.2.3", "we run v1.2.3", "we run 1.3.2"},
		{"a denial", "dogs not allowed", "Dogs are not allowed", "Dogs are allowed"},
		{"a contracted denial", "not allowed", "Dogs aren’t allowed", "No, dogs are allowed"},
		{"no denial", "dogs allowed", "Dogs are allowed", "Dogs are not allowed"},
		{"characters in order", "上海", "我在上海", "我在海上"},
	} {
		if better, worse := score(r, c.query, c.better), score(r, c.query, c.worse); better <= worse {
			t.Errorf("%s: %q scores %v, and %q %v", c.name, c.better, better, c.worse, worse)
		}
	}
}

func numbered(n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, "w%d ", i)
	}
	return b.String()
}

func TestAFullMatchOfUsualLengthScoresOne(t *testing.T) {
	if got := score(rarityOf("w1", "w1 w2", "x"), "w1 w2 w3", numbered(usualLength)); math.Abs(got-1) > 1e-6 {
		t.Errorf("got %v, want 1", got)
	}
}

func TestALongQueryKeepsItsRarestTerms(t *testing.T) {
	common := numbered(2 * maxQueryTerms)
	r := rarityOf(common, common, "kiwi")
	if n, got := r.Query(common+"kiwi").Len(), score(r, common+"kiwi", "kiwi"); n != maxQueryTerms || got == 0 {
		t.Errorf("got %d terms and a score of %v for the rare one; want %d and more than 0", n, got, maxQueryTerms)
	}
}

func TestRarityCounts(t *testing.T) {
	if r := rarityOf("red red apple", "red car", "?!"); r.Memories() != 3 || r.Terms() != 3 {
		t.Errorf("got %d memories and %d terms, want 3 of each", r.Memories(), r.Terms())
	}
}

func TestVectorsOfRandomTextAreWellFormed(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"", " ", "c", "+", "#", "the", "ies", "y", "'", "猫", "ー", "한", "\u0301", "\ufe0f", "\u200d", "😀", "Ａ", "9", "\x00", "\xff", "ß"}
	rarities := []*Rarity{NewRarity(nil), rarityOf("the c", "猫 c")}
	for i := range 3000 {
		var b strings.Builder
		for range r.IntN(12) {
			b.WriteString(pieces[r.IntN(len(pieces))])
		}
		text := b.String()
		document, query := Document(text), rarities[i%2].Query(text).Vector()
		for _, v := range []Vector{document, query} {
			if len(v.Terms) != len(v.Weights) || !slices.IsSorted(v.Terms) || len(slices.Compact(slices.Clone(v.Terms))) != len(v.Terms) ||
				slices.ContainsFunc(v.Weights, func(w float32) bool { return !(w > 0 && w < k1+1) }) {
				t.Fatalf("%q gives %v", text, v)
			}
		}
		if q := rarities[i%2].Query(text); q.Len() > 0 && math.Abs(q.Share(q.Match(text))-1) > 1e-9 {
			t.Fatalf("%q matches %v of itself", text, q.Share(q.Match(text)))
		}
		sum := 0.0
		for j, term := range query.Terms {
			sum += float64(query.Weights[j])
			if !slices.Contains(document.Terms, term) {
				t.Fatalf("%q as a query has a term that it lacks as a document", text)
			}
		}
		if len(document.Terms) > 0 && math.Abs(sum-1) > 1e-6 {
			t.Fatalf("the weights of %q sum to %v", text, sum)
		}
	}
}

func TestMatches(t *testing.T) {
	q := rarityOf("red apple", "red car", "red door", "red kiwi").Query("the red kiwis of Peru")
	red, kiwi, tagged := q.Match("Red cars"), q.Match("a kiwi"), q.Match("a folder", "peru")
	if q.Rarest(kiwi) != 1 || q.Rarest(red) > 0.2 || tagged.Empty() || !q.Match("the rest of it").Empty() {
		t.Errorf("got %v, %v and %v", red, kiwi, tagged)
	}
	if all := red.With(kiwi).With(tagged); math.Abs(q.Share(all)-1) > 1e-9 || all.Without(kiwi) != red.With(tagged) || q.Known() != q.Share(red.With(kiwi)) {
		t.Errorf("all terms have a share of %v, and the known ones %v", q.Share(all), q.Known())
	}
	if best, match := q.Best([]string{"red", "kiwi", "red kiwi", "kiwi red"}); best != 2 || match != red.With(kiwi) {
		t.Errorf("the best passage is number %d", best)
	}
}
