package view

import (
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
)

// ParseViewpoint checks a request's. A bare date is midnight in zone.
func ParseViewpoint(v api.Viewpoint, now time.Time, zone *time.Location) (memory.Viewpoint, error) {
	p := memory.Viewpoint{Now: now, Outdated: v.IncludeOutdated}
	if v.AsOf == "" {
		return p, nil
	}
	asOf, err := text.ParseTimeIn("as_of", v.AsOf, zone)
	p.AsOf = &asOf
	return p, err
}
