package testenv

import "testing"

// SkipIfShort leaves one of the slowest tests out of `go test -short`.
func SkipIfShort(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("it is slow, and -short is set")
	}
}
