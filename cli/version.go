package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
)

// version is set by the linker in a release build.
var version string

const module = "github.com/weft/weft"

type versionCommand struct{}

func (versionCommand) Run(e *env) error {
	_, err := fmt.Fprintf(e.stdout, "weft %s %s/%s\n", currentVersion(), runtime.GOOS, runtime.GOARCH)
	return err
}

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		for _, m := range slices.Concat(info.Deps, []*debug.Module{&info.Main}) {
			if m.Path == module && m.Version != "" {
				return m.Version
			}
		}
	}
	if version == "" {
		return "(devel)"
	}
	return version
}
