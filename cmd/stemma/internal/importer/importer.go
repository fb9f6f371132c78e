// Package importer reads the files that people bring from other tools, and
// sends what they hold to a namespace. Prepare checks a whole file without
// contacting a service, and Plan.Send imports it.
package importer

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
)

// Format is a kind of file.
type Format string

// The formats.
const (
	Export      Format = "export"
	Memories    Format = "memories"
	MCP         Format = "mcp"
	Mem0        Format = "mem0"
	MemoryGraph Format = "memory-graph"
	CSV         Format = "csv"
	ChatGPT     Format = "chatgpt"
	Claude      Format = "claude"
	OpenAI      Format = "openai"
)

// IsChat reports whether the format holds conversations.
func (f Format) IsChat() bool { return f == ChatGPT || f == Claude || f == OpenAI }

// Formats lists them all.
var Formats = []Format{Export, Memories, MCP, Mem0, MemoryGraph, CSV, ChatGPT, Claude, OpenAI}

// Options say what a file can't. All may be empty.
type Options struct {
	Format Format
	// Source is "import:" and the file's name by default.
	Source string
	// SourceType is given to the memories that have none.
	SourceType string
	// Encoding is a name from the WHATWG Encoding Standard.
	Encoding  string
	DateOrder DateOrder
	// TimeZone is that of dates and times without an offset. Without it they are UTC, with a warning.
	TimeZone *time.Location
	// Overwrite lets a record edit the memory that another source has stored under its id.
	Overwrite bool
	// Resurrect also brings back what the journal withholds of an export.
	Resurrect bool
	// TextColumn names the column of a table, or the field of JSON records, that holds the text.
	TextColumn string
	// User, Extract and Metadata are those of each api.Transcript.
	User, Extract *string
	Metadata      api.Object
}

// Check refuses options that no file could satisfy.
func (o Options) Check() error {
	if o.Format != "" && !slices.Contains(Formats, o.Format) {
		return fmt.Errorf("--format: %q is not one of %v", o.Format, Formats)
	}
	if !slices.Contains([]DateOrder{"", DayFirst, MonthFirst, YearFirst}, o.DateOrder) {
		return fmt.Errorf("--date-order: %q is not dmy, mdy or ymd", o.DateOrder)
	}
	var err error
	if o.Encoding != "" {
		_, err = namedEncoding(o.Encoding)
	}
	if o.Source != "" {
		err = cmp.Or(err, text.CheckID("--source", o.Source))
	}
	if o.SourceType != "" {
		err = cmp.Or(err, memory.CheckSourceType("--source-type", o.SourceType))
	}
	if o.User != nil {
		err = cmp.Or(err, text.Check("--user", *o.User, maxUser))
	}
	if o.Metadata != nil {
		_, invalid := memory.ParseMetadata("--metadata", o.Metadata)
		err = cmp.Or(err, invalid)
	}
	return err
}

// checkFor refuses the options that a format would ignore.
func (o Options) checkFor(f Format) error {
	switch {
	case f.IsChat() && (o.Source != "" || o.SourceType != "" || o.Overwrite):
		return errors.New("each conversation is its own source, and roles give the source types; leave out --source, --source-type and --overwrite")
	case f == Export && (o.Source != "" || o.SourceType != ""):
		return errors.New("an export is restored with the sources that it has; leave out --source and --source-type")
	case !f.IsChat() && (o.User != nil || o.Extract != nil || o.Metadata != nil):
		return fmt.Errorf("--user, --extract and --metadata are for conversations, and the file's format is %s; leave them out", f)
	case f != CSV && f != Memories && o.TextColumn != "":
		return fmt.Errorf("--text-column is for tables and lists of memories, and the file's format is %s; leave it out, or give --format", f)
	}
	return nil
}

// Summary says what a file holds. Repeats within the file count once.
type Summary struct {
	Format Format `json:"format"`
	// Source is empty for an export and for conversations, which have sources of their own.
	Source    string `json:"source,omitempty"`
	Memories  int    `json:"memories"`
	Entities  int    `json:"entities"`
	Relations int    `json:"relations"`
	// Conversations and Messages count what a file of chats holds.
	Conversations int `json:"conversations,omitempty"`
	Messages      int `json:"messages,omitempty"`
	// Faded counts the memories that are old enough to have lost most of their confidence.
	Faded int `json:"faded"`
	// Records counts the lines of an export, whose kinds are the service's concern.
	Records  int       `json:"records,omitempty"`
	Warnings []Warning `json:"warnings"`
}

// Total is how many steps Send reports.
func (s Summary) Total() int { return s.Memories + s.Entities + s.Relations + s.Records + s.Messages }

// Plan is a file that has passed every check that needs no service. The caller closes it.
type Plan struct {
	Summary
	input *input
	stage *stage
	// spool is the temporary copy of an input that can be read only once.
	spool     *os.File
	resurrect bool
}

// Prepare reads and checks all of r. The name is the file's, or "" if it has
// none. A regular file is read in place, and must stay open until Close.
func Prepare(ctx context.Context, r io.Reader, name string, o Options) (*Plan, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	p := &Plan{resurrect: o.Resurrect}
	if err := p.prepare(ctx, r, name, o); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

func (p *Plan) prepare(ctx context.Context, r io.Reader, name string, o Options) (err error) {
	if p.input, err = p.open(r); err != nil {
		return err
	}
	if parts := zippedChats(p.input, ""); len(parts) > 0 {
		return p.readParts(ctx, parts, o)
	}
	var notes warnings
	if p.Format, err = p.input.recognise(o, &notes); err != nil {
		return err
	}
	if p.input.empty && o.Format == "" && (o.User != nil || o.Extract != nil || o.Metadata != nil) {
		p.Format = OpenAI
	}
	if err := o.checkFor(p.Format); err != nil {
		return err
	}
	if p.Format.IsChat() {
		return p.read(ctx, o, notes)
	}
	if p.Format == Export {
		p.Records, err = checkExport(ctx, p.input)
		p.Warnings = notes.list()
		return err
	}
	if o.Source == "" {
		if o.Source, err = defaultSource(name, p.input); err != nil {
			return err
		}
	}
	if err := p.read(ctx, o, notes); err != nil {
		return err
	}
	if p.stage.dates.guessed == nil {
		return nil
	}
	// Some dates could be read two ways, so the file's other dates have to tell which.
	o.DateOrder = p.stage.dates.shown
	if o.DateOrder == "" {
		return p.stage.dates.guessed
	}
	if err := p.stage.close(); err != nil {
		return err
	}
	return p.read(ctx, o, notes)
}

var readers = map[Format]func(*input, *stage) error{
	Memories: readMemories, MCP: readMCP, Mem0: readMem0, MemoryGraph: readMemoryGraph, CSV: readCSV,
	ChatGPT: readChatGPT, Claude: readClaude, OpenAI: readOpenAI,
}

func (p *Plan) read(ctx context.Context, o Options, notes warnings) (err error) {
	if p.stage, err = newStage(ctx, o, slices.Clone(notes)); err != nil {
		return err
	}
	if err := readers[p.Format](p.input, p.stage); err != nil {
		return err
	}
	p.summarise()
	return nil
}

func (p *Plan) summarise() {
	s := p.stage
	p.Source, p.Memories, p.Entities, p.Relations = s.options.Source, s.counts[memoryItem], s.counts[entityItem], s.counts[relationItem]
	p.Conversations, p.Messages, p.Faded = s.conversations, s.messages, s.faded
	if p.Total() == 0 {
		s.warn("", "the file holds nothing to import")
	}
	p.Warnings = s.list()
}

// open makes r readable more than once.
func (p *Plan) open(r io.Reader) (in *input, err error) {
	// Standard input may be a regular file too, but it has no path to open a database by.
	if file, ok := r.(*os.File); ok && file != os.Stdin {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return &input{file: file, size: info.Size()}, nil
		}
	}
	if p.spool, err = os.CreateTemp("", "stemma-import-*"); err != nil {
		return nil, err
	}
	size, err := io.Copy(p.spool, r)
	return &input{file: p.spool, size: size}, err
}

// Close removes the temporary files.
func (p *Plan) Close() (err error) {
	if p.stage != nil {
		err = p.stage.close()
	}
	if p.spool != nil {
		err = errors.Join(err, p.spool.Close(), os.Remove(p.spool.Name()))
	}
	return err
}

// defaultSource names an input without a name by its content, so that two of them can be revoked apart.
func defaultSource(name string, in *input) (string, error) {
	source := "import:" + text.Canonical(filepath.Base(name))
	if name != "" && text.CheckID("", source) == nil {
		return source, nil
	}
	sum := sha256.New()
	_, err := io.Copy(sum, in.raw())
	return fmt.Sprintf("import:%x", sum.Sum(nil)[:6]), err
}
