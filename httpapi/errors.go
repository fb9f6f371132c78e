package httpapi

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/problem"
)

const problemJSON = "application/problem+json"

var statuses = map[problem.Code]int{
	problem.Malformed:       http.StatusBadRequest,
	problem.Unauthenticated: http.StatusUnauthorized,
	problem.Forbidden:       http.StatusForbidden,
	problem.NotFound:        http.StatusNotFound,
	problem.WrongMethod:     http.StatusMethodNotAllowed,
	problem.VersionConflict: http.StatusConflict,
	problem.SourceRevoked:   http.StatusConflict,
	problem.MessageConflict: http.StatusConflict,
	problem.PlanChanged:     http.StatusConflict,
	problem.Ambiguous:       http.StatusConflict,
	problem.TooLarge:        http.StatusRequestEntityTooLarge,
	problem.Invalid:         http.StatusUnprocessableEntity,
	problem.UnknownParent:   http.StatusUnprocessableEntity,
	problem.Cycle:           http.StatusUnprocessableEntity,
	problem.Internal:        http.StatusInternalServerError,
	problem.Unavailable:     http.StatusServiceUnavailable,
}

// reply is a Problem that huma can send.
type reply struct{ api.Problem }

func (r *reply) GetStatus() int { return r.Status }

func (r *reply) ContentType(string) string { return problemJSON }

func (r *reply) GetHeaders() http.Header {
	switch r.Status {
	case http.StatusServiceUnavailable:
		return http.Header{"Retry-After": {"1"}}
	case http.StatusUnauthorized:
		return http.Header{"Www-Authenticate": {"Bearer"}}
	}
	return nil
}

func newReply(code problem.Code, detail string) *reply {
	status := statuses[code]
	return &reply{api.Problem{Status: status, Title: http.StatusText(status), Code: string(code), Detail: detail}}
}

func replyTo(err error) *reply {
	if r, ok := errors.AsType[*reply](err); ok {
		return r
	}
	if e, ok := errors.AsType[*problem.Error](err); ok {
		return newReply(e.Code, e.Detail)
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		return newReply(problem.Unavailable, "the request ran out of time, or the graph store failed during it; try again shortly")
	}
	return newReply(problem.Internal, "the service failed; its log has the cause")
}

// explain logs the cause of a failure that is not the caller's.
func (s *server) explain(operation string, err error) *reply {
	r := replyTo(err)
	if r.Status >= http.StatusInternalServerError && !errors.Is(err, context.Canceled) {
		s.log.Error("request failed", "operation", operation, "error", err)
	}
	return r
}

// refuse answers from outside an operation.
func refuse(c *gin.Context, err error) {
	c.Abort()
	writeProblem(c.Writer, err)
}

func writeProblem(w http.ResponseWriter, err error) {
	r := replyTo(err)
	maps.Copy(w.Header(), r.GetHeaders())
	w.Header().Set("Content-Type", problemJSON)
	w.WriteHeader(r.Status)
	_ = huma.DefaultJSONFormat.Marshal(w, r) // It fails only if the caller has gone.
}

const (
	// maxFaults is how many of a request's faults a reply lists.
	maxFaults = 3
	// countedFaults is how many are looked for. It is more than one for each item of a batch.
	countedFaults = 5000
)

var remedies = strings.NewReplacer(
	"unexpected property", "is not a field of this request; check its spelling against /openapi.json",
	"unknown query parameter", "is not a parameter of this route; check its spelling against /openapi.json",
)

// fromHuma rewords what huma finds wrong with a request before an operation sees it.
func fromHuma(status int, message string, faults ...error) huma.StatusError {
	var details []string
	for _, fault := range faults[:min(len(faults), maxFaults)] {
		if d, ok := errors.AsType[*huma.ErrorDetail](fault); ok {
			_, field, _ := strings.Cut(d.Location, ".")
			if field == "" {
				field = "body"
			}
			details = append(details, field+": "+remedies.Replace(d.Message))
		}
	}
	if len(faults) >= countedFaults {
		details = append(details, "and thousands more")
	} else if len(faults) > maxFaults {
		details = append(details, fmt.Sprintf("and %d more", len(faults)-maxFaults))
	}
	if len(details) == 0 {
		details = []string{"body: " + message}
	}

	detail := strings.Join(details, "; ")
	if status == http.StatusUnprocessableEntity {
		return newReply(problem.Invalid, detail)
	}
	// What is left is a body that is missing, cut short or not JSON.
	return newReply(problem.Malformed, detail+"; send one JSON object, encoded as UTF-8")
}
