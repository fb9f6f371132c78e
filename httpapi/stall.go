package httpapi

import (
	"errors"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/stemma-memory/stemma/internal/problem"
)

// piece is the most that one deadline covers, since a write, or a read of a chunked body, may wait for all that it is given.
const piece = 16 << 10

// closeStalled bounds each wait for the client, and not the whole body or reply.
func (s *server) closeStalled(c *gin.Context) {
	conn := &connection{control: http.NewResponseController(c.Writer), limit: s.stallTimeout}
	if body := c.Request.Body; body != nil && body != http.NoBody {
		conn.bodyUnread = true
		// The server looks at its own request's body after the reply, so that one stays as it is.
		c.Request = c.Request.WithContext(c.Request.Context())
		c.Request.Body = watchedBody{body, conn}
	}
	c.Writer = watchedWriter{c.Writer, conn}
	// After the handler, the server sends what it has buffered and reads what is left of the body.
	defer conn.awaitRead()
	defer conn.awaitWrite()
	c.Next()
}

// connection sets deadlines. That fails only for a call in process, which can't stall.
type connection struct {
	control    *http.ResponseController
	limit      time.Duration
	bodyUnread bool
	stalled    bool
}

// awaitRead does nothing once the body has ended, since the server then takes a deadline that passes for a hang-up.
func (c *connection) awaitRead() {
	if c.bodyUnread && !c.stalled {
		_ = c.control.SetReadDeadline(time.Now().Add(c.limit))
	}
}

func (c *connection) awaitWrite() { _ = c.control.SetWriteDeadline(time.Now().Add(c.limit)) }

type watchedBody struct {
	io.ReadCloser
	conn *connection
}

func (b watchedBody) Read(p []byte) (int, error) {
	b.conn.awaitRead()
	n, err := b.ReadCloser.Read(p[:min(len(p), piece)])
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		b.conn.stalled = true
		return n, brokenBody("request body read timeout")
	case err == io.EOF:
		b.conn.bodyUnread = false
	case err != nil:
		return n, brokenBody("cannot read request body")
	}
	_ = b.conn.control.SetReadDeadline(time.Time{})
	return n, err
}

func brokenBody(cause string) error {
	return problem.New(problem.Malformed, "body: %s; send it again, whole and without a long pause", cause)
}

type watchedWriter struct {
	gin.ResponseWriter
	conn *connection
}

func (w watchedWriter) Write(p []byte) (written int, err error) {
	if w.conn.bodyUnread {
		// To keep the connection, the server would wait for the body before it sends the reply.
		w.Header().Set("Connection", "close")
	}
	for {
		w.conn.awaitWrite()
		n, err := w.ResponseWriter.Write(p[written:min(written+piece, len(p))])
		written += n
		if err != nil || written == len(p) {
			return written, err
		}
	}
}

func (w watchedWriter) WriteString(s string) (int, error) { return w.Write([]byte(s)) }

func (w watchedWriter) Flush() {
	w.conn.awaitRead()
	w.conn.awaitWrite()
	w.ResponseWriter.Flush()
}

// Unwrap is for http.ResponseController.
func (w watchedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
