// Package version holds the release that a program was built from.
package version

import "runtime/debug"

// Version is set by the linker in release builds. Otherwise it is the module's
// version, which `go install` and `go build` record, or "dev".
var Version = "dev"

func init() {
	if info, ok := debug.ReadBuildInfo(); ok && Version == "dev" && info.Main.Version != "" && info.Main.Version != "(devel)" {
		Version = info.Main.Version
	}
}
