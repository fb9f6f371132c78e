package httpapi

import (
	"bytes"
	"io"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/admission"
)

func (r route) lane() admission.Lane {
	switch {
	case r.streams:
		return admission.Stream
	case r.need.role == access.Read:
		return admission.Read
	}
	return admission.Write
}

// admit holds an operation's request until it may run, and checks its body before huma decodes it.
func (s *server) admit(r route, input reflect.Type) func(huma.Context, func(huma.Context)) {
	body, hasBody := input.FieldByName("Body")
	return func(ctx huma.Context, next func(huma.Context)) {
		if r.need.open { // Health and readiness wait for no tenant.
			next(ctx)
			return
		}
		c := humagin.Unwrap(ctx)
		ticket := s.enter(c, c.Param("ns"), r.lane())
		defer ticket.Close()

		var err error
		if hasBody {
			err = s.receiveJSON(c, ticket, ctx.Operation(), body.Type)
		} else {
			err = ticket.Start(0)
		}
		if err != nil {
			refuse(c, err)
			return
		}
		next(ctx)
	}
}

// enter makes all that a request does count against a namespace. The caller closes the ticket.
func (s *server) enter(c *gin.Context, namespace string, lane admission.Lane) *admission.Ticket {
	ctx, ticket := s.gate.Enter(c.Request.Context(), namespace, lane)
	c.Request = c.Request.WithContext(ctx)
	c.Writer = admittedWriter{c.Writer, ticket}
	return ticket
}

// receive reads the body, leaves it to be read again, and waits for a slot.
func receive(c *gin.Context, ticket *admission.Ticket) (data []byte, err error) {
	if c.Request.Body != nil {
		if data, err = ticket.Receive(c.Request.Body, c.Request.ContentLength); err != nil {
			return nil, err
		}
	}
	c.Request.Body = io.NopCloser(bytes.NewReader(data))
	return data, ticket.Start(len(data))
}

// receiveJSON keeps the processor, for huma to decode the body.
func (s *server) receiveJSON(c *gin.Context, ticket *admission.Ticket, op *huma.Operation, t reflect.Type) error {
	data, err := receive(c, ticket)
	if err != nil {
		return err
	}
	ticket.StartComputing()
	return checkBody(s.api.OpenAPI().Components.Schemas, op.RequestBody.Content["application/json"].Schema, t, data)
}

// admittedWriter gives up the request's slot while it waits for the client.
type admittedWriter struct {
	gin.ResponseWriter
	ticket *admission.Ticket
}

func (w admittedWriter) Write(p []byte) (n int, err error) {
	err = w.ticket.Send(len(p), func() (err error) {
		n, err = w.ResponseWriter.Write(p)
		return err
	})
	return n, err
}

func (w admittedWriter) WriteString(s string) (int, error) { return w.Write([]byte(s)) }

// Unwrap is for http.ResponseController.
func (w admittedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
