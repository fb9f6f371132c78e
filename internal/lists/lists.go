// Package lists holds the few helpers for slices and maps that the standard library lacks.
package lists

import (
	"cmp"
	"maps"
	"slices"
)

// Map applies f to each item. It never returns nil, so an empty list is encoded as [].
func Map[T, V any](items []T, f func(T) V) []V {
	result := make([]V, len(items))
	for i, item := range items {
		result[i] = f(item)
	}
	return result
}

// Itself returns its argument.
func Itself[T any](item T) T { return item }

// Distinct returns the items sorted and each once.
func Distinct[T cmp.Ordered](items []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}

// Set returns the items as a set.
func Set[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// SortedKeys returns a map's keys in order.
func SortedKeys[K cmp.Ordered, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }

// Without removes the others from items, in place.
func Without[T comparable](items, others []T) []T {
	unwanted := Set(others)
	return slices.DeleteFunc(items, func(item T) bool { return unwanted[item] })
}

// First returns up to n items from the start.
func First[T any](items []T, n int) []T { return items[:min(len(items), n)] }

// Pointers returns one to each item.
func Pointers[T any](items []T) []*T {
	pointers := make([]*T, len(items))
	for i := range items {
		pointers[i] = &items[i]
	}
	return pointers
}
