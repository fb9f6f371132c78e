package ranking

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stemma-memory/stemma/internal/text"
)

// cue is what a word shows about the text that it is in.
type cue uint8

const (
	timeWord cue = 1 << iota
	firstPerson
	pleasantry
	questionParticle
)

// longestCue is the most characters of a Chinese word in the lexicon.
const longestCue = 3

var lexicon = func() map[string]cue {
	lexicon := map[string]cue{}
	for kind, words := range map[cue]string{
		timeWord: `yesterday today tonight tomorrow ago last next recently lately since week weeks weekend month months year years
			morning afternoon evening night monday tuesday wednesday thursday friday saturday sunday
			january february march april june july august september october november december summer winter autumn
			昨天 今天 明天 前天 后天 昨晚 今晚 今早 上周 下周 本周 这周 周末 上个月 下个月 这个月 去年 今年 明年 前年 最近 刚才
			天前 年前 星期 周一 周二 周三 周四 周五 周六 周日 年 月`,
		firstPerson: `i my me mine myself we our us 我 咱 俺 本人`,
		pleasantry: `ok okay k thanks thank thx you yes yeah yep yup no nope sure cool great nice good fine awesome wow oh ah hm hmm
			hi hello hey bye goodbye please welcome sorry lol haha hahaha got it see sounds right alright so much very too a lot
			morning night later cheers problem
			好 的 嗯 哦 噢 啊 呀 吧 啦 了 哈 呵 嘿 哇 对 是 行 谢 多谢 感谢 你 您 收到 明白 知道 可以 没问题 没事 再见 拜 晚安 早 早上 早安 不客气 不错 太`,
		questionParticle: `吗 呢`,
	} {
		for word := range strings.FieldsSeq(words) {
			lexicon[word] |= kind
		}
	}
	return lexicon
}()

var whenQuestions = []string{
	"when", "how long", "what date", "what day", "which day", "what year", "which year", "what month", "which month", "what time",
	"什么时候", "什么时间", "何时", "多久", "多长时间", "哪天", "哪一天", "哪年", "哪一年", "哪个月", "几月", "几号",
}

func asksWhen(query string) bool {
	query = text.Simplified(query)
	return slices.ContainsFunc(whenQuestions, func(phrase string) bool { return mentions(query, phrase) })
}

// cues are what the wording of a text shows, whatever the query.
type cues struct {
	// names counts numbers, and capitals that do not begin a sentence.
	names                  int
	tellsTime, firstPerson bool
	// asks is true if the text ends with a question.
	asks bool
	// filler is true if it has nothing but pleasantries.
	filler bool
}

func readCues(body string) (c cues) {
	var seen, last cue
	c.filler = true
	for word, opensSentence := range words(text.Simplified(body)) {
		last = lexicon[strings.ToLower(word)]
		seen, c.filler = seen|last, c.filler && last&pleasantry != 0
		first, _ := utf8.DecodeRuneInString(word)
		if unicode.IsDigit(first) || unicode.IsUpper(first) && !opensSentence && len(word) > 1 {
			c.names++
		}
	}
	end := body[len(strings.TrimRightFunc(body, func(r rune) bool { return !inWord(r) })):]
	c.asks = strings.ContainsAny(end, "?？") || last&questionParticle != 0 || opensWithQuestionWord(body) && strings.TrimSpace(end) == ""
	c.tellsTime, c.firstPerson = seen&timeWord != 0, seen&firstPerson != 0
	return c
}

// opensWithQuestionWord finds the questions that are typed without their mark.
func opensWithQuestionWord(body string) bool {
	first, _, _ := strings.Cut(body, " ")
	return slices.Contains([]string{"what", "what's", "whats", "where", "which", "who", "why", "how"}, strings.ToLower(first))
}

// words yields each word and whether it opens a sentence. Chinese is cut into the lexicon's words and single characters.
func words(s string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for opens := true; s != ""; {
			first, size := utf8.DecodeRuneInString(s)
			if !inWord(first) {
				opens, s = opens || strings.ContainsRune(".!?\n", first), s[size:]
				continue
			}
			n := wordLength(s, first, size)
			if !yield(s[:n], opens) {
				return
			}
			opens, s = false, s[n:]
		}
	}
}

func wordLength(s string, first rune, size int) int {
	if !isHan(first) {
		return len(s) - len(strings.TrimLeftFunc(s, inSpacedWord))
	}
	for n := longestCue * size; n > size; n -= size {
		if n <= len(s) && lexicon[s[:n]] != 0 {
			return n
		}
	}
	return size
}

func isHan(r rune) bool        { return r >= '⺀' && unicode.Is(unicode.Han, r) }
func inWord(r rune) bool       { return unicode.IsLetter(r) || unicode.IsDigit(r) }
func inSpacedWord(r rune) bool { return inWord(r) && !isHan(r) }

// maxSpeaker is the most bytes of a speaker's name.
const maxSpeaker = 32

// cutSpeaker splits "Name: text". Without such a name, all is the body.
func cutSpeaker(s string) (speaker, body string) {
	for _, colon := range []string{": ", "："} {
		i := strings.Index(s[:min(len(s), maxSpeaker+len(colon))], colon)
		if i > 0 && !strings.ContainsFunc(s[:i], func(r rune) bool { return !inWord(r) && !strings.ContainsRune(" .-_'", r) }) {
			return s[:i], strings.TrimSpace(s[i+len(colon):])
		}
	}
	return "", s
}

// mentions reports whether s holds a phrase as whole words, in any case.
func mentions(s, phrase string) bool {
	s, phrase = strings.ToLower(s), strings.ToLower(phrase)
	first, _ := utf8.DecodeRuneInString(phrase)
	for {
		before, after, found := strings.Cut(s, phrase)
		if !found {
			return false
		}
		left, _ := utf8.DecodeLastRuneInString(before)
		right, _ := utf8.DecodeRuneInString(after)
		if isHan(first) || !inSpacedWord(left) && !inSpacedWord(right) {
			return true
		}
		s = after
	}
}
