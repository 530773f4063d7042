package main

import (
	"encoding/json"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
)

// builtHosts is where scripts/test-hosts leaves the bindings, each with a program that times the novel through it.
const builtHosts = "../.tools/hosts"

// hostTimes is what those programs print.
type hostTimes struct {
	Line, Frame     float64
	Lines, Checksum int
}

// hostRows returns the rows of the bindings that have been built.
func hostRows(n func() *novel, inkLine func() float64) []row {
	if runtime.GOARCH == "wasm" {
		return nil
	}
	var rows []row
	for _, host := range []struct{ name, runner, program string }{
		{"JavaScript", "node", "js/bench.mjs"}, {"C", "", "bench"}, {"C#", "dotnet", "csharp/Weft.Tests.dll"},
	} {
		command := []string{filepath.Join(builtHosts, host.program)}
		if _, err := os.Stat(command[0]); err != nil {
			log.Printf("%s is left out: scripts/test-hosts builds it", host.name)
			continue
		}
		if host.runner != "" {
			command = append([]string{findRunner(host.runner)}, command...)
		}
		times := sync.OnceValue(func() hostTimes { return timeHost(n(), command) })
		rows = append(rows, row{"novel, from " + host.name, "line", func() float64 { return times().Line }, "inkjs", inkLine, 3})
		if host.name == "C#" {
			rows = append(rows, row{"idle, from C#", "frame", func() float64 { return times().Frame }, "a microsecond", func() float64 { return 1000 }, 1})
		}
	}
	return rows
}

// findRunner looks for a program on the PATH, and then where scripts/host-tools installs .NET.
func findRunner(name string) string {
	if found, err := exec.LookPath(name); err == nil {
		return found
	}
	return filepath.Join(must(os.UserCacheDir()), "weft/tools/dotnet-sdk/lib/dotnet", name)
}

func timeHost(n *novel, words []string) hostTimes {
	dir := must(os.MkdirTemp("", "weft-bench"))
	defer os.RemoveAll(dir)
	n.writeTo(dir)
	command := exec.Command(words[0], append(words[1:], "bench", dir)...)
	command.Stderr, command.Env = os.Stderr, append(os.Environ(), "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1")
	var times hostTimes
	check(json.Unmarshal(must(command.Output()), &times))
	_, checksum := n.route(novelMenus)
	expect("the checksum of "+words[0], times.Checksum, checksum)
	expect("the count of lines of "+words[0], times.Lines, (novelMenus+1)*(sceneLines+2))
	return times
}
