package httpapi

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/stemma-memory/stemma/internal/problem"
)

// observe logs each request by its route's pattern, since a path or a query can hold a user's text.
func (s *server) observe(c *gin.Context) {
	start := time.Now()
	defer func() {
		if cause := recover(); cause == http.ErrAbortHandler {
			panic(cause)
		} else if cause != nil {
			s.log.Error("request panicked", "route", c.FullPath(), "cause", describePanic(cause), "stack", string(debug.Stack()))
			refuse(c, errors.New("panic"))
		}
		level := slog.LevelInfo
		if !strings.HasPrefix(c.FullPath(), "/v1/") {
			level = slog.LevelDebug
		}
		s.log.LogAttrs(c.Request.Context(), level, "request", slog.String("method", c.Request.Method), slog.String("route", c.FullPath()),
			slog.Int("status", c.Writer.Status()), slog.Duration("took", time.Since(start)))
	}()
	c.Next()
}

func describePanic(cause any) string {
	if err, ok := cause.(runtime.Error); ok {
		return err.Error()
	}
	return fmt.Sprintf("%T", cause)
}

// normalise decodes the path's parameters, and refuses a query that would be read only in part.
func normalise(c *gin.Context) {
	for i, param := range c.Params {
		c.Params[i].Value, _ = url.PathUnescape(param.Value) // The server has refused a path that does not decode.
	}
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
	if c.Request.Method == http.MethodDelete && c.Request.ContentLength > int64(len("{}")) {
		// Ignoring a body that says dry_run would delete for real.
		refuse(c, problem.Invalidf("body", "is not read by DELETE; put options such as dry_run in the query"))
		return
	}
	// Bodies are always JSON, whatever curl -d calls them.
	c.Request.Header.Set("Content-Type", "application/json")
}
