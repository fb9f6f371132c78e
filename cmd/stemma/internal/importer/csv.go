package importer

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	delimiters = ",;\t|"
	// noDelimiter reads each line of a one-column table whole, since programs
	// quote only the delimiter that they use, and the header does not show it.
	noDelimiter = '\x1f'
	// maxTitleLines is how far down the header may be.
	maxTitleLines = 50
)

// table is where a header is, and how its rows are written.
type table struct {
	offset     int64
	titleLines int
	delimiter  rune
}

func (t table) reader(r io.Reader, lazy bool) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = t.delimiter, -1, lazy, t.delimiter != '\t'
	return reader
}

// findTable takes as the header the first line with a text column and the most fields of a memory.
func (o Options) findTable(start []byte) (best table, err error) {
	var t table
	bestFields, bestWidth := 0, 0
	for row := range bytes.Lines(start) {
		for _, t.delimiter = range string(noDelimiter) + delimiters {
			cells, _ := t.reader(bytes.NewReader(start[t.offset:]), true).Read() // What can't be read is no header.
			var fields []string
			for _, cell := range cells {
				if field := o.fieldOf(cell); field != "" {
					fields = append(fields, field)
				}
			}
			wider := len(fields) == bestFields && t.offset == best.offset && len(cells) > bestWidth
			if row[0] != '\n' && slices.Contains(fields, "text") && (len(fields) > bestFields || wider) {
				best, bestFields, bestWidth = t, len(fields), len(cells)
			}
		}
		t.offset += int64(len(row))
		t.titleLines++
		if t.titleLines > maxTitleLines || bestWidth > 1 {
			break
		}
	}
	if bestFields == 0 {
		return best, fmt.Errorf("the file holds no JSON objects, and none of its first %d lines is a header with a column named %s; "+
			"name the column that holds the memories with --text-column", maxTitleLines, cmp.Or(o.TextColumn, "text"))
	}
	return best, nil
}

// rows yields the header and each row below it, with trimmed cells.
func (t table) rows(in *input, lazy bool, yield func(at place, cells []string) error) error {
	r := in.text()
	if _, err := io.CopyN(io.Discard, r, t.offset); err != nil {
		return err
	}
	w := newWindow(r)
	reader := t.reader(w, lazy)
	for {
		number := w.advance(reader.InputOffset())
		cells, err := reader.Read()
		if damage, ok := errors.AsType[*csv.ParseError](err); ok {
			if damage.Err == csv.ErrBareQuote {
				continue
			}
			return line(t.titleLines + damage.StartLine).errorf(`a cell opens a quote and does not end with one; close it, and double each " inside it`)
		}
		if err == io.EOF {
			return nil
		} else if err != nil {
			return line(t.titleLines + number).wrap(err)
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		number, _ = reader.FieldPos(0)
		if err := yield(line(t.titleLines+number), cells); err != nil {
			return err
		}
	}
}

func readCSV(in *input, s *stage) error {
	start, err := head(in.text())
	if err != nil {
		return err
	}
	t, err := s.options.findTable(start)
	if err != nil {
		return err
	}
	if len(bytes.Trim(start[:t.offset], delimiters+" \n\"")) > 0 {
		s.warn(line(t.titleLines+1), "this is the header; what stands above it was left out")
	}
	// The lazy reading allows 5" in a cell, but would also let a quote that is
	// never closed swallow the rest of the file. The strict one finds that.
	if err := t.rows(in, false, func(place, []string) error { return s.ctx.Err() }); err != nil {
		return err
	}
	var header []string
	var columns []column
	return t.rows(in, true, func(at place, cells []string) (err error) {
		switch {
		case header == nil:
			header = cells
			columns, err = s.options.columnsOf(header)
			s.warnOfNearMisses(at, columns)
			return at.wrap(err)
		case !slices.ContainsFunc(cells, filled), t.delimiter == '|' && isRule(cells):
			return nil
		case slices.Equal(cells, header):
			s.warn(at, "repeats the header, and was left out")
			return nil
		case len(cells) < len(columns) && slices.ContainsFunc(header[len(cells):], filled):
			s.warn(at, "has fewer cells than the header; the rest were read as empty")
		case len(cells) > len(columns) && slices.ContainsFunc(cells[len(columns):], filled):
			return at.errorf("has %d cells, and the header has %d; put quotes around a cell that holds %q", len(cells), len(columns), t.delimiter)
		}
		return s.tableRow(at, columns, cells)
	})
}

// isRule recognises the line under the header of a Markdown table.
func isRule(cells []string) bool { return strings.Trim(strings.Join(cells, ""), "-:") == "" }

func filled(cell string) bool { return cell != "" }
