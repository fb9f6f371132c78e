package mcpapi

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"github.com/stemma-memory/stemma/internal/text"
)

// zoned gives a tool the argument time_zone where its route has none. Only the normalizer reads it.
type zoned struct {
	TimeZone string `json:"time_zone,omitempty" jsonschema:"The user's IANA time zone, such as Europe/Lisbon, for dates and for times without an offset."`
}

// zoneOf returns the time_zone of a call, or nil.
func zoneOf(sent members) (*time.Location, error) {
	var name string
	_ = json.Unmarshal(sent["time_zone"], &name) // One of another type is refused with the other arguments.
	if name == "" {
		return nil, nil
	}
	return text.ParseZone("time_zone", name)
}

// withOffset writes a time as RFC 3339. One without an offset is read in zone, or if that is nil in UTC.
// It leaves to the service what it can't read, and a bare date if there is no zone.
func withOffset(value string, zone *time.Location) string {
	if day, err := time.Parse(time.DateOnly, value); err == nil && zone != nil {
		return text.OnClocksOf(zone, day).Format(time.RFC3339)
	}
	written := strings.Replace(strings.ToUpper(value), " ", "T", 1)
	for _, layout := range []string{"2006-01-02T15:04:05", "2006-01-02T15:04"} {
		if reading, err := time.Parse(layout, written); err == nil {
			return text.OnClocksOf(cmp.Or(zone, time.UTC), reading).Format(time.RFC3339Nano)
		}
		if moment, err := time.Parse(layout+"Z07:00", written); err == nil {
			return moment.Format(time.RFC3339Nano)
		}
	}
	return value
}
