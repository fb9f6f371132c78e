package apitest

import (
	"log"
	"os"
	"slices"
	"testing"
)

// RunWithService is the TestMain of a package with examples, which are given no
// testing.T. It sets url to a service on the embedded stores, and runs the package.
func RunWithService(m *testing.M, url *string) {
	dir, err := os.MkdirTemp("", "stemma-examples-")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	t := &mainTB{}
	defer t.runCleanups()

	*url = Start(t, Stores{DataDir: dir}).URL
	m.Run()
}

// mainTB is as much of a testing.TB as Start needs. A failure panics.
type mainTB struct {
	testing.TB
	cleanups []func()
}

func (t *mainTB) Helper()                           {}
func (t *mainTB) Failed() bool                      { return false }
func (t *mainTB) Logf(format string, args ...any)   { log.Printf(format, args...) }
func (t *mainTB) Errorf(format string, args ...any) { log.Panicf(format, args...) }
func (t *mainTB) Fatalf(format string, args ...any) { log.Panicf(format, args...) }
func (t *mainTB) Cleanup(f func())                  { t.cleanups = append(t.cleanups, f) }

func (t *mainTB) runCleanups() {
	for _, cleanup := range slices.Backward(t.cleanups) {
		cleanup()
	}
}
