package main

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/stemma-memory/stemma/api"
)

// The exit codes, which docs/cli.md lists.
const (
	exitFailure     = 1
	exitUsage       = 2
	exitNotFound    = 3
	exitDenied      = 4
	exitUnavailable = 5
	exitConflict    = 6
	exitUnconfirmed = 7
	exitDrift       = 8
	exitLost        = 9
	exitInterrupted = 130
)

var exitByStatus = map[int]int{
	http.StatusBadRequest:            exitUsage,
	http.StatusRequestEntityTooLarge: exitUsage,
	http.StatusUnprocessableEntity:   exitUsage,
	http.StatusNotFound:              exitNotFound,
	http.StatusUnauthorized:          exitDenied,
	http.StatusForbidden:             exitDenied,
	http.StatusServiceUnavailable:    exitUnavailable,
	http.StatusConflict:              exitConflict,
}

// failure is an error with an exit code of its own.
type failure struct {
	error
	code int
}

func fail(code int, format string, args ...any) error {
	return failure{fmt.Errorf(format, args...), code}
}

// unanswered says whether a request got no reply.
func unanswered(err error) bool {
	_, ok := errors.AsType[*url.Error](err)
	return ok
}

// report prints an error with its remedy, and returns its exit code.
func (a *app) report(err error) int {
	code, remedy := exitFailure, ""
	if f, ok := errors.AsType[failure](err); ok {
		code = f.code
	} else if p, ok := errors.AsType[*api.Problem](err); ok {
		code = max(exitFailure, exitByStatus[p.Status])
		if p.Status == http.StatusUnauthorized {
			remedy = "Put a valid key in STEMMA_API_KEY, or pass --api-key.\n"
		}
	} else if unanswered(err) {
		code, err = exitUnavailable, fmt.Errorf("no service answers: %w", err)
		remedy = "Start one with `stemma-api` or `docker compose up`, or name yours with --url or STEMMA_URL.\n`stemma demo` needs none.\n"
	}
	fmt.Fprintf(a.errOut, "stemma: %s\n%s", safeLines(err.Error()), remedy)
	return code
}
