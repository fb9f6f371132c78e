// Package compat finds the changes that would break a program written for the
// last release: in the exported Go names, and in the OpenAPI document. Its tests
// compare this tree with the release's baselines in testdata, which
// `make baseline` renews. It runs the go command, and touches no store.
package compat
