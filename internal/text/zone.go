package text

import (
	"time"
	_ "time/tzdata" // Windows and slim containers have no zone files.

	"github.com/stemma-memory/stemma/internal/problem"
)

// ParseZone reads the IANA name of a time zone.
func ParseZone(field, name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" {
		return nil, problem.Invalidf(field, "is not a time zone; write an IANA name, like Europe/Lisbon or Asia/Shanghai")
	}
	return zone, nil
}
