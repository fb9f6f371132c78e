// Package hub downloads models from Hugging Face into a cache that is laid out
// as Hugging Face's own clients lay it out, so each can use the other's files.
package hub

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const branch = "main"

var (
	modelName  = regexp.MustCompile(`^(\w[\w.-]*/)?\w[\w.-]*$`)
	commitHash = regexp.MustCompile(`^[0-9a-f]{40}$`)
)

// Client fetches models.
type Client struct {
	endpoint, cache, token string
	offline                bool
	timeout                time.Duration // the longest silence on a connection
	firstPause             time.Duration // between attempts
	logger                 *slog.Logger
}

// repo is the cache folder of one model.
type repo string

func (r repo) path(parts ...string) string { return filepath.Join(string(r), filepath.Join(parts...)) }

// snapshot returns the folder of the cached revision, if it has all of files.
func (r repo) snapshot(files []string) (string, bool) {
	ref, err := os.ReadFile(r.path("refs", branch))
	commit := strings.TrimSpace(string(ref))
	if err != nil || !commitHash.MatchString(commit) {
		return "", false
	}
	for _, file := range files {
		if !exists(r.path("snapshots", commit, file)) {
			return "", false
		}
	}
	return r.path("snapshots", commit), true
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Locate returns model if it is a folder, and otherwise fetches its files from
// the hub that the environment names.
func Locate(ctx context.Context, model string, files []string, logger *slog.Logger) (string, error) {
	if info, err := os.Stat(model); err == nil && info.IsDir() {
		return model, nil
	}
	return FromEnv(logger).Fetch(ctx, model, files)
}

// Fetch returns a folder that holds the given files of a model, all from one
// revision. It uses the network, and writes, only if they are not cached.
func (c *Client) Fetch(ctx context.Context, model string, files []string) (string, error) {
	if !modelName.MatchString(model) {
		return "", errors.New("it is neither a folder nor a Hugging Face name")
	}
	if c.cache == "" {
		return "", errors.New("there is no home folder to cache it in: set HF_HOME")
	}
	r := repo(filepath.Join(c.cache, "models--"+strings.ReplaceAll(model, "/", "--")))
	if dir, ok := r.snapshot(files); ok {
		return dir, nil
	}
	if c.offline {
		return "", fmt.Errorf("it is not in %s, and HF_HUB_OFFLINE forbids a download", c.cache)
	}

	lock, err := c.lock(ctx, r)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	if dir, ok := r.snapshot(files); ok {
		return dir, nil
	}

	revision := branch
	for _, name := range files {
		file, err := c.describe(ctx, model, revision, name)
		if err == nil {
			revision = file.commit
			err = c.download(ctx, file, r.path("blobs", file.checksum+".partial"), r.path("snapshots", revision, name))
		}
		if err != nil {
			return "", fmt.Errorf("downloading %s: %w", name, err)
		}
	}
	// The reference comes last, so that it never names an unfinished snapshot.
	draft := r.path("blobs", branch+".partial")
	if err := os.WriteFile(draft, []byte(revision), 0o644); err != nil {
		return "", err
	}
	return r.path("snapshots", revision), move(draft, r.path("refs", branch))
}

// lock keeps other processes out of r. The system releases it if this one dies.
func (c *Client) lock(ctx context.Context, r repo) (*flock.Flock, error) {
	if err := os.MkdirAll(r.path("blobs"), 0o755); err != nil {
		return nil, fmt.Errorf("the cache can't be written; set HF_HOME to another folder: %w", err)
	}
	lock := flock.New(r.path("download.lock"))
	held, err := lock.TryLock()
	if err == nil && !held {
		c.logger.InfoContext(ctx, "waiting for another process to download the model", "folder", string(r))
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	return lock, err
}

func move(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.Rename(from, to)
}
