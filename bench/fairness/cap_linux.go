package main

import "golang.org/x/sys/unix"

// capMemory limits the writable memory that a process may map, which is at
// least what it holds. Unlike a control group, it needs no privilege.
func capMemory(pid int, bytes uint64) error {
	return unix.Prlimit(pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: bytes, Max: bytes}, nil)
}
