package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// steers says whether a terminal would obey a character, or reorder the line for it.
func steers(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// escape spells out the characters that steer a terminal, and replaces invalid UTF-8.
func escape(s string, spell func(rune) string) string {
	var b strings.Builder
	for _, r := range s {
		if steers(r) {
			b.WriteString(spell(r))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// safe makes a user's text one line that a terminal only shows.
func safe(s string) string {
	return escape(s, func(r rune) string { return strings.Trim(strconv.QuoteRuneToASCII(r), "'") })
}

// safeLines is like safe, and keeps line feeds and tabs.
func safeLines(s string) string {
	return escape(s, func(r rune) string {
		if r == '\n' || r == '\t' {
			return string(r)
		}
		return safe(string(r))
	})
}

// printJSON writes a value as indented JSON that is safe to show.
func (a *app) printJSON(value any) error {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(a.out, safeJSON(b.String()))
	return err
}

// safeJSON escapes what JSON encoders leave and terminals obey. The value stays the same.
func safeJSON(s string) string {
	return escape(s, func(r rune) string {
		if r == '\n' { // Inside strings it is escaped already.
			return "\n"
		}
		return fmt.Sprintf(`\u%04x`, r)
	})
}

// byteProgress returns a bar that counts what is written to it, and shows only on
// a terminal. The total is -1 if unknown. Closing the bar clears it.
func (a *app) byteProgress(label string, total int64) *progressbar.ProgressBar {
	if !isTerminal(a.errOut) {
		return progressbar.DefaultBytesSilent(total)
	}
	return progressbar.NewOptions64(total, progressbar.OptionSetWriter(a.errOut), progressbar.OptionSetDescription(label),
		progressbar.OptionShowBytes(true), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetSpinnerChangeInterval(0))
}
