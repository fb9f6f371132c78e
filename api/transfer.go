package api

import (
	"cmp"
	"slices"
)

// Imported counts the lines of an import.
type Imported struct {
	Imported int `json:"imported"`
	Skipped  int `json:"skipped" doc:"All lines that were left out, for any reason."`
}

// SkipReason is why an import left a line out.
type SkipReason string

// The reasons that lose nothing.
const (
	// SkipExists is for what the namespace has already.
	SkipExists SkipReason = "exists"
	// SkipRevoked is for what comes from a source that the namespace has revoked, or derives from that.
	SkipRevoked SkipReason = "revoked"
	// SkipWithheld is for what the journal says has been forgotten. Of a weakened memory, the rest has come in.
	SkipWithheld SkipReason = "withheld"
	// SkipSourceInUse is for the revocation of a source that the namespace has statements from.
	SkipSourceInUse SkipReason = "source_in_use"
	// SkipConcurrent is for a memory that was created while the export ran, under an id that is taken.
	SkipConcurrent SkipReason = "concurrent"
)

// The reasons that count as lost.
const (
	// SkipIDTaken is for a memory whose id belongs to another one.
	SkipIDTaken SkipReason = "id_taken"
	// SkipDiffers is for a memory that the namespace has, but without some of the file's changes.
	SkipDiffers SkipReason = "differs"
	// SkipMissing is for a line that needs a memory which neither the file nor the namespace has.
	SkipMissing SkipReason = "missing"
	// SkipTooLarge is for a memory whose history is more than an import holds at once.
	SkipTooLarge SkipReason = "too_large"
)

// Lost reports whether the namespace lacks something that the import should have brought.
func (r SkipReason) Lost() bool {
	return r == SkipIDTaken || r == SkipDiffers || r == SkipMissing || r == SkipTooLarge
}

// Skip is a line that an import left out.
type Skip struct {
	Line   int        `json:"line" doc:"Counted from 1."`
	Type   string     `json:"type" doc:"The line's type, which for a plain line is memory."`
	ID     string     `json:"id,omitempty" doc:"That of the memory, or of the revoked source."`
	Reason SkipReason `json:"reason" doc:"exists, revoked, withheld, source_in_use or concurrent; or, if it is lost, id_taken, differs, missing or too_large."`
}

// MaxSkips is the most skips that a report lists.
const MaxSkips = 1000

// ImportReport is Imported with the reasons.
type ImportReport struct {
	Imported
	Lost     int                `json:"lost,omitempty" doc:"Those of the skipped lines that the namespace should have gained."`
	Withheld int                `json:"withheld,omitempty" doc:"Those that the journal says have been forgotten."`
	Reasons  map[SkipReason]int `json:"reasons,omitempty" doc:"The number of skipped lines for each reason."`
	Skips    []Skip             `json:"skips,omitempty" doc:"Up to 1,000 of the skipped lines: the lost ones first, and those that exist last."`
}

// Add takes in the report of further lines.
func (r *ImportReport) Add(more ImportReport) {
	r.Imported.Imported += more.Imported.Imported
	r.Skipped += more.Skipped
	r.Lost += more.Lost
	r.Withheld += more.Withheld
	for reason, n := range more.Reasons {
		if r.Reasons == nil {
			r.Reasons = map[SkipReason]int{}
		}
		r.Reasons[reason] += n
	}
	r.Skips = append(r.Skips, more.Skips...)
	slices.SortFunc(r.Skips, func(a, b Skip) int { return cmp.Or(a.Reason.rank()-b.Reason.rank(), a.Line-b.Line) })
	r.Skips = r.Skips[:min(len(r.Skips), MaxSkips)]
}

// rank puts first what a reader most needs to see.
func (r SkipReason) rank() int {
	switch {
	case r.Lost():
		return 0
	case r != SkipExists:
		return 1
	}
	return 2
}

// Items is the result of a batch, in the order of its items.
type Items[T any] struct {
	Items []T `json:"items"`
}
