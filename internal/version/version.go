// Package version holds the release that a program was built from.
package version

// Version is set by the linker in release builds.
var Version = "dev"
