package graphtest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/stemma-memory/stemma/memory"
)

func (s space) ok(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

type result[T any] struct {
	value T
	err   error
}

// must(call()).of(s) is the value of a call that has to succeed.
func must[T any](value T, err error) result[T] { return result[T]{value, err} }

func (r result[T]) of(s space) T {
	s.t.Helper()
	s.ok(r.err)
	return r.value
}

func equal[T any](s space, what string, got, want T) {
	s.t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.IgnoreUnexported(memory.Record{})); diff != "" {
		s.t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// ordered checks a list whose order is promised.
func ordered[T any](s space, what string, got []T, want ...T) {
	s.t.Helper()
	equal(s, what, got, want)
}

// unordered checks a list whose order is not promised. An item too many is still a difference.
func unordered[T any](s space, what string, got []T, want ...T) {
	s.t.Helper()
	byPrint := func(a, b T) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) }
	equal(s, what, slices.SortedFunc(slices.Values(got), byPrint), slices.SortedFunc(slices.Values(want), byPrint))
}

func serialsOf(memories []memory.Memory) []int64 {
	serials := make([]int64, len(memories))
	for i, m := range memories {
		serials[i] = m.Serial
	}
	return serials
}
