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

// OnClocksOf returns when a zone's clocks first show what reading shows in UTC. A reading that they
// skip is taken with the offset from before, so a day without a midnight starts with its first hour.
func OnClocksOf(zone *time.Location, reading time.Time) time.Time {
	const day = 24 * time.Hour
	_, before := reading.Add(-day).In(zone).Zone()
	_, after := reading.Add(day).In(zone).Zone()
	early := reading.Add(-time.Duration(before) * time.Second).In(zone)
	late := reading.Add(-time.Duration(after) * time.Second).In(zone)
	_, atEarly := early.Zone()
	_, atLate := late.Zone()
	if atEarly != before && atLate == after {
		return late
	}
	return early
}
