package hub

import (
	"cmp"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	defaultEndpoint = "https://huggingface.co"
	defaultTimeout  = 30 * time.Second
	longestTimeout  = time.Hour
)

// FromEnv returns a Client that follows the HF_* variables. A value that makes
// no sense counts as unset.
func FromEnv(logger *slog.Logger) *Client {
	return &Client{
		endpoint:   strings.TrimRight(cmp.Or(env("HF_ENDPOINT"), defaultEndpoint), "/"),
		cache:      cacheDir(),
		token:      env("HF_TOKEN"),
		offline:    slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(env("HF_HUB_OFFLINE"))),
		timeout:    timeout(env("HF_HUB_DOWNLOAD_TIMEOUT")),
		firstPause: 500 * time.Millisecond,
		logger:     logger,
	}
}

func env(name string) string { return strings.TrimSpace(os.Getenv(name)) }

func timeout(value string) time.Duration {
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0.001 {
		return time.Duration(min(seconds, longestTimeout.Seconds()) * float64(time.Second))
	}
	return defaultTimeout
}

// cacheDir returns the folder that Hugging Face's own clients use, or "" if
// nothing names one.
func cacheDir() string {
	home, err := os.UserHomeDir()
	for _, place := range [][2]string{
		{env("HF_HUB_CACHE"), ""},
		{env("HF_HOME"), "hub"},
		{env("XDG_CACHE_HOME"), "huggingface/hub"},
		{home, ".cache/huggingface/hub"},
	} {
		base := place[0]
		if err == nil && (base == "~" || strings.HasPrefix(base, "~/")) {
			base = home + base[1:]
		}
		if base != "" {
			return filepath.Join(base, place[1])
		}
	}
	return ""
}
