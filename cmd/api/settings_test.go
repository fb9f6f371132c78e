package main

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/memory"
)

// withEnv reads the settings from these variables and no other STEMMA_ ones.
func withEnv(t *testing.T, entries ...string) (settings, []string, error) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, prefix) {
			t.Setenv(name, "")
			os.Unsetenv(name)
		}
	}
	for _, entry := range entries {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
	return readSettings()
}

func TestDefaults(t *testing.T) {
	s, unknown, err := withEnv(t, "ADDR=elsewhere", "STEMMA_MIN_CONFIDENCE=", "STEMMA_HALFLIFE=1d")
	if err != nil || s.Addr != "127.0.0.1:8080" || s.Embedder != "local" || s.policy() != memory.DefaultPolicy {
		t.Errorf("got %+v and %v", s, err)
	}
	if len(unknown) != 1 || unknown[0] != "STEMMA_HALFLIFE" {
		t.Errorf("unknown: got %v", unknown)
	}
}

func TestDurations(t *testing.T) {
	for value, want := range map[string]time.Duration{"60d": 1440 * time.Hour, "1d12h": 36 * time.Hour, "0.5d": 12 * time.Hour, "90m": 90 * time.Minute} {
		if s, _, err := withEnv(t, "STEMMA_HALF_LIFE="+value); err != nil || s.policy().HalfLife != want {
			t.Errorf("%s: got %v and %v", value, s.policy().HalfLife, err)
		}
	}
}

func TestABadSettingIsNamed(t *testing.T) {
	for entry, want := range map[string]string{
		"STEMMA_HALF_LIFE=30":               "STEMMA_HALF_LIFE",
		"STEMMA_HALF_LIFE=-1d":              "STEMMA_HALF_LIFE",
		"STEMMA_HALF_LIFE=0d":               "STEMMA_HALF_LIFE",
		"STEMMA_HALF_LIFE=999999d":          "STEMMA_HALF_LIFE",
		"STEMMA_MIN_CONFIDENCE=NaN":         "STEMMA_MIN_CONFIDENCE",
		"STEMMA_EMBEDDER_FLOAT32=exact":     "STEMMA_EMBEDDER_FLOAT32",
		"STEMMA_TIME_ZONE=Beijing":          "STEMMA_TIME_ZONE: is not a time zone",
		"STEMMA_EMBEDDER=cohere":            "STEMMA_EMBEDDER",
		"STEMMA_EMBEDDER=openai":            "STEMMA_EMBEDDER_URL",
		"STEMMA_EMBEDDER_API_KEY=secret":    "STEMMA_EMBEDDER=openai",
		"STEMMA_DEFAULT_SOURCE_TYPE=rumour": "STEMMA_DEFAULT_SOURCE_TYPE",
		"STEMMA_NEO4J_PASSWORD=secret":      "STEMMA_NEO4J_URI",
		"STEMMA_QDRANT_API_KEY=secret":      "STEMMA_QDRANT_ADDR",
	} {
		if _, _, err := withEnv(t, entry); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v, want an error that names %s", entry, err, want)
		}
	}
}

func TestEverySettingIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../docs/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range settingNames() {
		if !strings.Contains(string(page), "`"+name+"`") {
			t.Errorf("docs/settings.md lacks %s", name)
		}
	}
}
