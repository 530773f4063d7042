package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

// inkTimes is what ink.js prints.
type inkTimes struct {
	Compile, Line, Save, Load float64
	Lines, Checksum           int
}

// node runs one of this folder's scripts, installing inkjs first if need be, and decodes the JSON that it prints.
func node(into any, args ...string) {
	run := func(name string, args ...string) []byte {
		command := exec.Command(name, args...)
		command.Stderr = os.Stderr
		return must(command.Output())
	}
	if _, err := os.Stat("node_modules/inkjs"); err != nil {
		run("npm", "ci", "--no-audit", "--no-fund")
	}
	check(json.Unmarshal(run("node", args...), into))
}

// inkMenus is how much of the route inkjs plays. Its time for a line is the best of ten stretches.
const inkMenus = 4000

func timeInk(n *novel) inkTimes {
	dir := must(os.MkdirTemp("", "weft-bench"))
	defer os.RemoveAll(dir)
	picks, checksum := n.route(inkMenus)
	check(os.WriteFile(filepath.Join(dir, "story.ink"), []byte(n.ink.String()), 0o600))
	check(os.WriteFile(filepath.Join(dir, "picks.txt"), pickList(picks), 0o600))
	var times inkTimes
	node(&times, "ink.js", dir, strconv.Itoa(inkMenus))
	expect("inkjs's checksum", times.Checksum, checksum)
	expect("inkjs's count of lines", times.Lines, (inkMenus+1)*(sceneLines+2))
	return times
}
