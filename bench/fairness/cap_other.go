//go:build !linux

package main

import "errors"

func capMemory(int, uint64) error {
	return errors.New("memory is capped on Linux only; use -part tenants")
}
