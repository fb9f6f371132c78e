package text

import (
	"testing"
	"time"
)

func TestABareDateStartsWhenItsZonesDayDoes(t *testing.T) {
	for _, c := range []struct{ zone, in, want string }{
		{"Asia/Shanghai", "2026-03-02", "2026-03-02T00:00:00+08:00"},
		{"Asia/Shanghai", "2026-03-02T00:00:00Z", "2026-03-02T00:00:00Z"},
		{"America/New_York", "2026-03-08", "2026-03-08T00:00:00-05:00"},
		{"America/New_York", "2026-03-09", "2026-03-09T00:00:00-04:00"},
		// These skip midnight, and the last has it twice.
		{"America/Havana", "2024-03-10", "2024-03-10T01:00:00-04:00"},
		{"Asia/Beirut", "2024-03-31", "2024-03-31T01:00:00+03:00"},
		{"America/Havana", "2024-11-03", "2024-11-03T00:00:00-04:00"},
	} {
		zone, err := ParseZone("time_zone", c.zone)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := ParseTimeIn("at", c.in, zone); err != nil || got.Format(time.RFC3339) != c.want {
			t.Errorf("%s in %s: got %v (%v), want %s", c.in, c.zone, got, err, c.want)
		}
	}
}

func TestParseZoneTakesOnlyNames(t *testing.T) {
	for _, name := range []string{"", "Local", "+08:00", "Shanghai", "Asia", "../UTC"} {
		if _, err := ParseZone("time_zone", name); !refused(err, "time_zone") {
			t.Errorf("%q: got %v, want a refusal", name, err)
		}
	}
}
