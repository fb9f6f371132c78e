package httpapi

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"runtime/debug"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/stemma-memory/stemma/internal/panics"
	"github.com/stemma-memory/stemma/internal/problem"
)

// logNote is what the handling of a request adds to its line in the log.
type logNote struct {
	actor  string
	dryRun bool
}

type logNoteKey struct{}

func noteOf(ctx context.Context) *logNote { return ctx.Value(logNoteKey{}).(*logNote) }

// observe logs each request by its route's pattern, since a path or a query can hold a user's text.
func (s *server) observe(c *gin.Context) {
	start, note := time.Now(), &logNote{}
	c.Request = c.Request.WithContext(context.WithValue(c.Request.Context(), logNoteKey{}, note))
	defer func() {
		if cause := recover(); cause == http.ErrAbortHandler {
			panic(cause)
		} else if cause != nil {
			s.log.Error("request panicked", "route", c.FullPath(), "cause", panics.Describe(cause), "stack", string(debug.Stack()))
			refuse(c, errors.New("panic"))
		}
		route := "unknown"
		if c.FullPath() != "" {
			route = c.Request.Method + " " + c.FullPath()
		}
		s.metrics.Request(route, c.Writer.Status(), time.Since(start))
		level := slog.LevelInfo
		if !strings.HasPrefix(c.FullPath(), "/v1/") {
			level = slog.LevelDebug
		}
		attrs := []slog.Attr{slog.String("route", route), slog.Int("status", c.Writer.Status()), slog.Duration("took", time.Since(start))}
		if note.actor != "" {
			attrs = append(attrs, slog.String("actor", note.actor))
		}
		if note.dryRun {
			attrs = append(attrs, slog.Bool("dry_run", true))
		}
		s.log.LogAttrs(c.Request.Context(), level, "request", attrs...)
	}()
	c.Next()
}

func decodePath(c *gin.Context) {
	for i, param := range c.Params {
		c.Params[i].Value, _ = url.PathUnescape(param.Value) // The server has refused a path that does not decode.
	}
}

// normalise refuses a request that would be read only in part.
func normalise(c *gin.Context) {
	query, err := url.ParseQuery(c.Request.URL.RawQuery)
	if err != nil {
		refuse(c, problem.Invalidf("query", "can't be decoded; percent-encode each value, ; and %% included"))
		return
	}
	for name, values := range query {
		if len(values) > 1 {
			refuse(c, problem.Invalidf(name, "is given %d times; give it once", len(values)))
			return
		}
	}
	// Either of these, if ignored, would turn a dry run into a real one.
	if query.Has("dry_run") && query.Get("dry_run") == "" {
		refuse(c, problem.Invalidf("dry_run", "has no value; write dry_run=true or dry_run=false"))
		return
	}
	if query.Has("expect") && query.Get("expect") == "" {
		refuse(c, problem.Invalidf("expect", "has no value; send the plan of a dry run, or leave it out"))
		return
	}
	if c.Request.Method == http.MethodDelete && c.Request.Body != nil {
		start, err := io.ReadAll(io.LimitReader(c.Request.Body, 1<<10))
		if err != nil {
			refuse(c, err)
			return
		}
		if len(bytes.Trim(start, "{} \r\n")) > 0 {
			refuse(c, problem.Invalidf("body", "is not read by DELETE; put options such as dry_run in the query"))
			return
		}
	}
	// Bodies are always JSON, whatever curl -d calls them.
	c.Request.Header.Set("Content-Type", "application/json")
}
