// Package repotest tests the repository itself: which package may import which,
// and that the docs name only files that exist. It reads the tree and runs nothing.
package repotest
