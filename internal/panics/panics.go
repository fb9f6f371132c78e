// Package panics turns a panic into an error. A goroutine that the service
// starts needs that, since a panic there would end the process for every tenant.
package panics

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// Error is a panic that was caught. Its message has the stack, and is for the log only.
type Error struct {
	cause string
	stack []byte
}

func (e *Error) Error() string { return fmt.Sprintf("panic: %s\n%s", e.cause, e.stack) }

// Catch returns what do returns, or an *Error if it panics.
func Catch(do func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &Error{cause: Describe(value), stack: debug.Stack()}
		}
	}()
	return do()
}

// Guard returns do under Catch, for an errgroup.
func Guard(do func() error) func() error {
	return func() error { return Catch(do) }
}

// Describe names a panic's value. Only the runtime's own are quoted, since another may hold a user's text.
func Describe(value any) string {
	if err, ok := value.(runtime.Error); ok {
		return err.Error()
	}
	return fmt.Sprintf("%T", value)
}
