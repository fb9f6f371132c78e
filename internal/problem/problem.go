// Package problem defines the errors that callers are meant to read.
package problem

import (
	"errors"
	"fmt"
)

// Code is the machine-readable kind of an Error.
type Code string

// The codes of the API.
const (
	Malformed       Code = "malformed"
	Unauthenticated Code = "unauthenticated"
	Forbidden       Code = "forbidden"
	NotFound        Code = "not_found"
	WrongMethod     Code = "method_not_allowed"
	VersionConflict Code = "version_conflict"
	SourceRevoked   Code = "source_revoked"
	MessageConflict Code = "message_conflict"
	PlanChanged     Code = "plan_changed"
	Ambiguous       Code = "ambiguous"
	TooLarge        Code = "too_large"
	Invalid         Code = "invalid"
	UnknownParent   Code = "unknown_parent"
	Cycle           Code = "cycle"
	Unavailable     Code = "unavailable"
	Internal        Code = "internal"
)

// Error is a refusal. Detail names the field and the remedy, and may quote the
// request, so it goes to the caller and never to the log. Cause goes to the
// log and never to the caller.
type Error struct {
	Code   Code
	Detail string
	Cause  error
}

func (e *Error) Error() string {
	if e.Cause != nil {
		return e.Detail + ": " + e.Cause.Error()
	}
	return e.Detail
}

func (e *Error) Unwrap() error { return e.Cause }

// New returns an Error with a formatted detail.
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, Detail: fmt.Sprintf(format, args...)}
}

// Invalidf refuses the value of a field.
func Invalidf(field, format string, args ...any) error {
	return New(Invalid, "%s: %s", field, fmt.Sprintf(format, args...))
}

// Down reports that something the service needs does not work at the moment.
func Down(detail string, cause error) error {
	return &Error{Code: Unavailable, Detail: detail, Cause: cause}
}

// CodeOf returns the code of err, or Internal if it is not an Error.
func CodeOf(err error) Code {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return Internal
}

// Within puts prefix before the field that a refusal names. Other errors,
// which no field caused, pass through.
func Within(prefix string, err error) error {
	if e, ok := errors.AsType[*Error](err); ok && e.Code != Unavailable {
		return &Error{Code: e.Code, Detail: prefix + e.Detail, Cause: e.Cause}
	}
	return err
}
