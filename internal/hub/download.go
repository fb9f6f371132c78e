package hub

import (
	"cmp"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"
)

const progressInterval = 2 * time.Second

// download puts a verified copy of file at target. What has arrived waits in
// partial, where a later call picks it up.
func (c *Client) download(ctx context.Context, file remoteFile, partial, target string) error {
	if exists(target) {
		return nil
	}
	err := c.retry(ctx, file.name, func() error {
		out, err := os.OpenFile(partial, os.O_CREATE|os.O_RDWR, 0o644)
		if err != nil {
			return err
		}
		defer out.Close()
		if err := c.receive(ctx, file, out); err != nil {
			return err
		}
		if err := verify(file, out); err != nil {
			return errors.Join(err, out.Truncate(0))
		}
		return out.Sync()
	})
	if err != nil {
		return err
	}
	return move(partial, target)
}

// receive appends what out still lacks.
func (c *Client) receive(ctx context.Context, file remoteFile, out *os.File) error {
	have, err := out.Seek(0, io.SeekEnd)
	if err != nil || have >= file.size {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(c.timeout, func() { cancel(c.stalled()) })
	defer watchdog.Stop()

	resp, err := c.send(ctx, http.MethodGet, file.url, have)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusPartialContent {
		// The server ignored the range, and starts again.
		if have, err = out.Seek(0, io.SeekStart); err != nil {
			return err
		}
	}

	var reported time.Time
	progress := writerFunc(func(p []byte) {
		watchdog.Reset(c.timeout)
		have += int64(len(p))
		if time.Since(reported) >= progressInterval || have == file.size {
			reported = time.Now()
			c.logger.InfoContext(ctx, "downloading a model",
				"file", file.name, "percent", 100*have/file.size, "bytes", have, "total", file.size)
		}
	})
	if _, err := io.CopyN(io.MultiWriter(out, progress), resp.Body, file.size-have); err != nil {
		return fmt.Errorf("stopped at %d of %d bytes: %w", have, file.size, cmp.Or(context.Cause(ctx), err))
	}
	return nil
}

// writerFunc watches what is written.
type writerFunc func(p []byte)

func (f writerFunc) Write(p []byte) (int, error) {
	f(p)
	return len(p), nil
}

func verify(file remoteFile, content *os.File) error {
	digest := sha256.New()
	if len(file.checksum) == hex.EncodedLen(sha1.Size) {
		digest = sha1.New()
		fmt.Fprintf(digest, "blob %d\x00", file.size)
	}
	if _, err := content.Seek(0, io.SeekStart); err != nil {
		return err
	}
	if _, err := io.Copy(digest, content); err != nil {
		return err
	}
	if hex.EncodeToString(digest.Sum(nil)) != file.checksum {
		return errors.New("the file does not match its checksum")
	}
	return nil
}
