// Package prompt lays memories out as a block of text for a language model, within a
// budget of tokens. Every stored string is quoted on one line, so none can pass for the block's own structure.
package prompt

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const (
	// MaxText is the most bytes of a memory that a line shows.
	MaxText = 1600
	maxName = 64
)

// Section is a part of a block, under a heading.
type Section int

// The sections, in their order.
const (
	Profile Section = iota
	Relevant
	Past
	sections
)

// Line is one memory.
type Line struct {
	ID      string
	Section Section
	// Date is when it was observed. Until is zero, or when it ceased to hold.
	Date, Until time.Time
	Source      string
	Confidence  float64
	// Speaker is "" unless it is someone's words. Remark is a note of the service's own, or "".
	Speaker, Remark string
	Text            string
}

// String returns the line as a block has it, with its line break.
func (l Line) String() string {
	date := l.Date.Format(time.DateOnly)
	if !l.Until.IsZero() {
		date += " until " + l.Until.Format(time.DateOnly)
	}
	var lead []string
	if l.Speaker != "" {
		lead = append(lead, name(l.Speaker))
	}
	if l.Remark != "" {
		lead = append(lead, "("+l.Remark+")")
	}
	label := fmt.Sprintf("- [%s, %s, %.2f] ", date, name(l.Source), l.Confidence)
	if len(lead) > 0 {
		label += strings.Join(lead, " ") + ": "
	}
	return label + quote(l.Text, MaxText) + "\n"
}

// name quotes one that has more than letters, digits and a few joints.
func name(s string) string {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./ ", r)
	}
	if len(s) > maxName || strings.ContainsFunc(s, odd) {
		return quote(s, maxName)
	}
	return s
}

// quote escapes what is not visible, and the < with which the markers of chat templates begin.
func quote(s string, limit int) string {
	if len(s) > limit {
		s = strings.ToValidUTF8(s[:limit], "") + "…"
	}
	return markers.ReplaceAllString(strconv.QuoteToGraphic(strings.Join(strings.Fields(s), " ")), `\u003c$1`)
}

var markers = regexp.MustCompile(`<([\pL/|｜!?<])`)
