package main

import (
	"fmt"
	"io"
	"iter"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/rivo/uniseg"
	"golang.org/x/term"
)

// narrowest is the least width that a text is cut to.
const narrowest = 20

// screenWidth returns a terminal's columns, or 0 for a pipe or a file.
func screenWidth(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok {
		return 0
	}
	columns, _, _ := term.GetSize(int(file.Fd()))
	return max(0, columns)
}

// clip cuts a text to a number of columns, between characters as a reader sees them.
func clip(s string, columns int) string {
	if uniseg.StringWidth(s) <= columns {
		return s
	}
	characters := uniseg.NewGraphemes(s)
	for used := 0; characters.Next(); {
		used += characters.Width()
		if used >= columns {
			break
		}
	}
	end, _ := characters.Positions()
	return s[:end] + "…"
}

// writeTable makes each cell safe and aligns the columns. On a terminal it cuts the last one to fit.
func writeTable(w io.Writer, indent string, rows [][]string) error {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row[:len(row)-1] {
			widths[i] = max(widths[i], uniseg.StringWidth(safe(cell)))
		}
	}
	screen := screenWidth(w)
	for _, row := range rows {
		line, last := indent, safe(row[len(row)-1])
		for i, cell := range row[:len(row)-1] {
			cell = safe(cell)
			line += cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)+2)
		}
		if screen > 0 {
			last = clip(last, max(narrowest, screen-uniseg.StringWidth(line)))
		}
		if _, err := fmt.Fprintln(w, strings.TrimRight(line+last, " ")); err != nil {
			return err
		}
	}
	return nil
}

// layout says how items make a table.
type layout[Item any] struct {
	header []string
	row    func(Item) []string
	// none is said instead of an empty table.
	none string
}

func (l layout[Item]) rows(items []Item) [][]string {
	rows := [][]string{l.header}
	for _, item := range items {
		rows = append(rows, l.row(item))
	}
	return rows
}

func (l layout[Item]) write(a *app, items []Item) error {
	if len(items) == 0 {
		fmt.Fprintln(a.errOut, l.none)
		return nil
	}
	return writeTable(a.out, "", l.rows(items))
}

// list prints up to limit items, or all for 0, as a table or a JSON array.
func (l layout[Item]) list(a *app, all iter.Seq2[Item, error], limit uint) error {
	items, more, err := gather(all, limit)
	if err != nil {
		return err
	}
	err = a.present(items, func() error { return l.write(a, items) })
	if more {
		fmt.Fprintf(a.errOut, "These are the first %d; --limit 0 lists all.\n", limit)
	}
	return err
}

func gather[Item any](all iter.Seq2[Item, error], limit uint) (items []Item, more bool, err error) {
	items = []Item{}
	for item, err := range all {
		if err != nil {
			return nil, false, err
		}
		if limit > 0 && uint(len(items)) == limit {
			return items, true, nil
		}
		items = append(items, item)
	}
	return items, false, nil
}

// present prints a value as JSON, or has it written for a reader.
func (a *app) present(value any, readable func() error) error {
	if a.json {
		return a.printJSON(value)
	}
	return readable()
}

// say prints a value as JSON, or one line about it.
func (a *app) say(value any, format string, args ...any) error {
	return a.present(value, func() error {
		_, err := fmt.Fprintln(a.out, safe(fmt.Sprintf(format, args...)))
		return err
	})
}

// section prints a titled table, unless it is empty.
func (a *app) section(title string, rows [][]string) error {
	if len(rows) == 0 {
		return nil
	}
	fmt.Fprintf(a.out, "\n%s\n", safe(title))
	return writeTable(a.out, "  ", rows)
}

func twoPlaces(x float64) string { return strconv.FormatFloat(x, 'f', 2, 64) }

func toMinute(t time.Time) string { return t.UTC().Format("2006-01-02 15:04Z") }

func commas(items []string) string { return strings.Join(items, ", ") }

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

func memoryCount(n int) string { return counted(n, "memory", "memories") }
