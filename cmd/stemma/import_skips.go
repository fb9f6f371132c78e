package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/cmd/stemma/internal/importer"
	"github.com/stemma-memory/stemma/internal/lists"
)

// shownLosses is how many lost lines the command names. JSON output has more.
const shownLosses = 20

var skipCauses = map[api.SkipReason]string{
	importer.SkipRefused: "lost: refused by the service",
	api.SkipExists:       "already there",
	api.SkipRevoked:      "from a revoked source, or derived from one",
	api.SkipWithheld:     "withheld: forgotten since the export, as the journal says",
	api.SkipSourceInUse:  "not revoked, since the source is in use here",
	api.SkipConcurrent:   "created during the export, under an id that is taken",
	api.SkipIDTaken:      "lost: another memory has the id; import into a new namespace",
	api.SkipDiffers:      "lost: the memory here lacks the file's later changes; import into a new namespace",
	api.SkipMissing:      "lost: the file lacks a memory that it needs; export the namespace again",
	api.SkipTooLarge:     "lost: the memory's history is too large to import; restore a copy of the store",
}

// describeSkips counts the skipped lines by their reason, and names the first that were lost.
func describeSkips(unit string, r api.ImportReport) string {
	if r.Skipped == 0 {
		return ""
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %d new, %d skipped.\n", unit, r.Imported.Imported, r.Skipped)
	for _, reason := range lists.SortedKeys(r.Reasons) {
		fmt.Fprintf(&b, "  %d %s\n", r.Reasons[reason], cmp.Or(skipCauses[reason], safe(string(reason))))
	}
	for _, skip := range lists.First(r.Skips, min(r.Lost, shownLosses)) {
		what := strings.TrimSpace(skip.Type + " " + skip.ID)
		fmt.Fprintf(&b, "Lost line %d: %s (%s)\n", skip.Line, safe(what), safe(string(skip.Reason)))
	}
	if r.Lost > shownLosses && len(r.Skips) > 0 {
		fmt.Fprintf(&b, "and %d more.\n", r.Lost-shownLosses)
	}
	return b.String()
}
