// Package version names this build of the program.
package version

import "runtime/debug"

// version is set by the linker for a release.
var version string

// String returns the version of a release, or else that of the module.
func String() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
