package transfer

import (
	"maps"

	"github.com/stemma-memory/stemma/api"
)

// findings is what an import has learnt. It has an entry only for what did not come in as it was.
type findings struct {
	report api.ImportReport
	// fates go by the serial in the file.
	fates map[int64]fate
	// barred are the ids of plain lines that were left out for their source or their parents.
	barred map[string]bool
	// trailed is true if a trail has come in, which nothing may derive from.
	trailed bool
	// unstated are the keys of the entities that assertions which were left out had stated.
	unstated []string
}

// fate is what became of a memory or a trail of the file.
type fate struct {
	// serial is that of the record which stands for it here, or 0 if none does.
	serial int64
	// reason is why it was skipped, or "".
	reason api.SkipReason
}

func newFindings() findings { return findings{fates: map[int64]fate{}, barred: map[string]bool{}} }

// count notes a line, which was imported if there is no reason to skip it.
func (f *findings) count(line int, lineType, id string, reason api.SkipReason) {
	if reason == "" {
		f.report.Imported.Imported++
		return
	}
	if f.report.Reasons == nil {
		f.report.Reasons = map[api.SkipReason]int{}
	}
	f.report.Skipped++
	f.report.Reasons[reason]++
	f.report.Skips = append(f.report.Skips, api.Skip{Line: line, Type: lineType, ID: id, Reason: reason})
	if reason == api.SkipWithheld {
		f.report.Withheld++
	}
	if reason.Lost() {
		f.report.Lost++
	}
}

// add takes in those of a lot that has been stored.
func (f *findings) add(more findings) {
	f.report.Add(more.report)
	maps.Copy(f.fates, more.fates)
	maps.Copy(f.barred, more.barred)
	f.trailed = f.trailed || more.trailed
	f.unstated = append(f.unstated, more.unstated...)
}
