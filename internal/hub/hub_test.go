package hub

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const (
	model   = "org/model"
	token   = "hf_secret"
	small   = "{}"
	halfway = 50_000
)

var (
	files   = []string{"pool/config.json", "weights"}
	weights = bytes.Repeat([]byte("0123456789"), 2*halfway/10)
)

func serveWeights(w http.ResponseWriter, r *http.Request) {
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(weights))
}

func serveHalf(w http.ResponseWriter) {
	w.Header().Set("Content-Length", fmt.Sprint(len(weights)))
	w.Write(weights[:halfway])
	w.(http.Flusher).Flush()
}

// newClient starts a hub that redirects to storage, on another port, for the weights.
func newClient(t *testing.T, storage http.HandlerFunc) *Client {
	store := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("the token reached storage")
		}
		storage(w, r)
	}))
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+token {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		w.Header().Set("X-Repo-Commit", strings.Repeat("c", 40))
		switch path.Base(r.URL.Path) {
		case "config.json":
			http.Redirect(w, r, "/moved", http.StatusTemporaryRedirect)
		case "moved":
			w.Header().Set("Etag", fmt.Sprintf(`W/"%x"`, sha1.Sum([]byte("blob 2\x00"+small))))
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader(small))
		case "weights":
			w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256(weights)))
			w.Header().Set("X-Linked-Size", fmt.Sprint(len(weights)))
			http.Redirect(w, r, store.URL, http.StatusFound)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(store.Close)
	t.Cleanup(hub.Close)
	t.Setenv("HF_ENDPOINT", hub.URL+"/")
	t.Setenv("HF_HUB_CACHE", t.TempDir())
	t.Setenv("HF_TOKEN", token+"\n")
	t.Setenv("HF_HUB_OFFLINE", "0")
	c := FromEnv(slog.New(slog.DiscardHandler))
	c.firstPause = time.Millisecond
	return c
}

func mustFetch(t *testing.T, c *Client) {
	t.Helper()
	dir, err := c.Fetch(t.Context(), model, files)
	got, _ := os.ReadFile(filepath.Join(dir, "weights"))
	if err != nil || !bytes.Equal(got, weights) {
		t.Errorf("got %d bytes, error %v", len(got), err)
	}
}

func mustFail(t *testing.T, c *Client, model string, files []string, want string) {
	t.Helper()
	if _, err := c.Fetch(t.Context(), model, files); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestDownloadsOnce(t *testing.T) {
	var downloads atomic.Int32
	c := newClient(t, func(w http.ResponseWriter, r *http.Request) {
		downloads.Add(1)
		serveWeights(w, r)
	})
	var log bytes.Buffer
	c.logger = slog.New(slog.NewTextHandler(&log, nil))
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { mustFetch(t, c) })
	}
	group.Wait()
	if downloads.Load() != 1 || !strings.Contains(log.String(), "file=weights percent=100") {
		t.Errorf("%d downloads, log:\n%s", downloads.Load(), &log)
	}
	c.endpoint = ""
	mustFetch(t, c)
	c.offline = true
	mustFetch(t, c)
}

func TestResumesInALaterCall(t *testing.T) {
	for name, honoursRange := range map[string]bool{"range honoured": true, "range ignored": false} {
		t.Run(name, func(t *testing.T) {
			var up atomic.Bool
			c := newClient(t, func(w http.ResponseWriter, r *http.Request) {
				if !up.Load() {
					serveHalf(w)
					return
				}
				if got := r.Header.Get("Range"); got != fmt.Sprintf("bytes=%d-", halfway) {
					t.Errorf("asked for range %q", got)
				}
				if !honoursRange {
					r.Header.Del("Range")
				}
				serveWeights(w, r)
			})
			mustFail(t, c, model, files, "stopped at")
			up.Store(true)
			mustFetch(t, c)
		})
	}
}

func TestStalledConnection(t *testing.T) {
	c := newClient(t, func(w http.ResponseWriter, r *http.Request) {
		serveHalf(w)
		<-r.Context().Done()
	})
	c.timeout = 50 * time.Millisecond
	mustFail(t, c, model, files, "silent")
}

func TestWrongContentIsNotKept(t *testing.T) {
	var up atomic.Bool
	c := newClient(t, func(w http.ResponseWriter, r *http.Request) {
		if up.Load() {
			serveWeights(w, r)
		} else {
			w.Write(make([]byte, len(weights)))
		}
	})
	mustFail(t, c, model, files, "checksum")
	up.Store(true)
	mustFetch(t, c)
}

func TestRefusals(t *testing.T) {
	c := newClient(t, serveWeights)
	mustFail(t, c, model, []string{"absent"}, "404")
	mustFail(t, c, "../model", files, "neither a folder")
	c.token = ""
	mustFail(t, c, model, files, "HF_TOKEN")
	c.endpoint = "no scheme"
	mustFail(t, c, model, files, "HF_ENDPOINT")
	t.Setenv("HF_HUB_OFFLINE", " True")
	mustFail(t, FromEnv(c.logger), model, files, "HF_HUB_OFFLINE")
}

func TestOddTimeouts(t *testing.T) {
	for value, want := range map[string]time.Duration{
		"": defaultTimeout, "soon": defaultTimeout, "0": defaultTimeout, "-5": defaultTimeout, "NaN": defaultTimeout,
		"1.5": 1500 * time.Millisecond, "1500000000000": longestTimeout, "inf": longestTimeout,
	} {
		if got := timeout(value); got != want {
			t.Errorf("%q: got %v, want %v", value, got, want)
		}
	}
}

func TestCacheDir(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Setenv("HF_HOME", "")
	t.Setenv("HF_HUB_CACHE", "")
	for _, step := range [][3]string{
		{"XDG_CACHE_HOME", "", home + "/.cache/huggingface/hub"},
		{"XDG_CACHE_HOME", "/xdg", "/xdg/huggingface/hub"},
		{"HF_HOME", "~/hf", home + "/hf/hub"},
		{"HF_HUB_CACHE", "/cache", "/cache"},
	} {
		t.Setenv(step[0], step[1])
		if got := cacheDir(); got != filepath.FromSlash(step[2]) {
			t.Errorf("%v: got %s", step, got)
		}
	}
}
