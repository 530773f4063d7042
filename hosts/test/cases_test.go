//go:build hosts

package test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/tool/trace"
)

var puppets = map[string]string{}

func init() {
	flag.Func("puppet", "NAME=COMMAND; may be repeated", func(s string) error {
		name, command, _ := strings.Cut(s, "=")
		puppets[name] = command
		return nil
	})
}

// Each host's save must be the native engine's, byte for byte, and each host loads the native one. So any host loads any other's.
func TestEachHostGivesTheNativeEventsAndSaves(t *testing.T) {
	files := must(filepath.Glob("../../testdata/cases/*/*/case.json"))
	if len(puppets) == 0 || len(files) == 0 {
		t.Fatal("there are no puppets or no cases")
	}
	for name, command := range puppets {
		t.Run(name, func(t *testing.T) {
			c := comparison{puppet: startPuppet(t, command), saves: map[string][]byte{}}
			for _, file := range files {
				c.runCase(file)
			}
			for _, dir := range deepProjects(t) {
				c.compare(dir, []string{"."})
			}
			t.Logf("%d runs, %d events", c.runs, c.events)
		})
	}
}

// mostEvents is how many a run may have with each change of a variable among them. A loop that runs out of steps has millions.
const mostEvents = 5000

type comparison struct {
	*puppet
	saves        map[string][]byte
	runs, events int
}

func (c *comparison) runCase(file string) {
	var given struct {
		Command string
		Args    []string
		Before  [][]string
	}
	must(0, json.Unmarshal(must(os.ReadFile(file)), &given))
	if given.Command == "" || given.Command == "trace" {
		for _, args := range append(given.Before, given.Args) {
			c.compare(filepath.Dir(file), args)
		}
	}
}

func (c *comparison) compare(dir string, args []string) {
	o, choose, start, save := c.parse(dir, args[1:])
	target, err := open.Path(must(filepath.Abs(filepath.Join(dir, args[0]))), project.Options{})
	if err != nil {
		if c.tell("engine.load", must(filepath.Abs(dir))) == nil && args[0] == "." {
			c.t.Errorf("%s: the host loads what the engine refuses: %v", dir, err)
		}
		return
	}
	target.Script = cmp.Or(start, target.Script)
	var native bytes.Buffer
	c.saves[save] = nil
	o.Events, o.Picks = trace.Kinds(), must(picks.Parse(choose))
	o.Save = func(data []byte) error { c.saves[save] = data; return nil }
	_ = must(trace.Run(&native, target, o)) // its errors are among the events

	if bytes.Count(native.Bytes(), []byte("\n")) > mostEvents {
		native.Reset()
		o.Events, o.Picks = slices.DeleteFunc(trace.Kinds(), func(kind string) bool { return kind == "change" }), must(picks.Parse(choose))
		_ = must(trace.Run(&native, target, o)) // its errors are among the events
	}

	o.Picks = must(picks.Parse(choose))
	d := driver{puppet: c.puppet, Options: o}
	d.run(target)
	lines := slices.Collect(strings.Lines(native.String()))
	for i, line := range lines {
		var want record
		must(0, json.Unmarshal([]byte(line), &want))
		if i >= len(d.events) || !matches(want, d.events[i]) {
			c.t.Errorf("%s %v, event %d:\nnative: %.600s  host: %.600s", dir, args, i, line, must(json.Marshal(d.events[min(i, len(d.events)-1)])))
			return
		}
	}
	if d.saved != string(c.saves[save]) {
		c.t.Errorf("%s %v: the saves differ:\nnative: %.600s\n  host: %.600s", dir, args, c.saves[save], d.saved)
	}
	c.runs, c.events = c.runs+1, c.events+len(lines)
}

func (c *comparison) parse(dir string, args []string) (o trace.Options, choose, start, save string) {
	flags := flag.NewFlagSet("trace", flag.PanicOnError)
	flags.StringVar(&choose, "choose", "", "")
	flags.StringVar(&start, "start", "", "")
	flags.StringVar(&save, "save", "", "")
	flags.StringVar(&o.Language, "lang", "", "")
	flags.IntVar(&o.Ticks, "ticks", 1, "")
	flags.Uint64Var(&o.Seed, "seed", 0, "")
	flags.Float64Var(&o.Dt, "dt", 1.0/60, "")
	flags.String("events", "", "")
	flags.Func("set", "", func(s string) error { o.Set = append(o.Set, must(trace.ParseSetting(s))); return nil })
	flags.Func("at", "", func(s string) error { o.At = append(o.At, must(trace.ParseHappening(s))); return nil })
	flags.Func("load", "", func(name string) (err error) {
		o.Load = c.saves[name]
		if o.Load == nil {
			o.Load, err = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	})
	must(0, flags.Parse(args))
	return o, choose, start, save
}

// matches reports whether a host's event has each field of a trace's. A field that is zero may be left out. Scripts' values must be equal.
func matches(want, got record) bool {
	if got["code"] == "bad_choice" && got["message"] == nil { // the driver's own
		return want["code"] == "bad_choice"
	}
	for name, v := range want {
		same := reflect.DeepEqual(v, got[name]) || name != "value" && isZero(v) && isZero(got[name])
		if options, ok := got[name].([]any); ok && name == "options" {
			same = slices.EqualFunc(v.([]any), options, func(a, b any) bool { return matches(a.(record), b.(record)) })
		}
		if !same {
			return false
		}
	}
	return true
}

func isZero(v any) bool {
	list, isList := v.([]any)
	return v == nil || isList && len(list) == 0 || reflect.ValueOf(v).IsZero()
}

// deepProjects returns projects that nest up to Weft's limits, and past them. The puppets run on small stacks.
func deepProjects(t *testing.T) (dirs []string) {
	for _, n := range []int{45, 95, 195, 490, 5000} {
		nest := func(open, inner, end string) string { return strings.Repeat(open, n) + inner + strings.Repeat(end, n) }
		nodes, edges := []string{`{"id":"s","kind":"event.start"},{"id":"n0","kind":"call","ref":"log"}`}, []string{`{"id":"e","from":"s","fromPort":"then","to":"n0","toPort":""}`}
		for i := 1; i <= n; i++ {
			nodes = append(nodes, fmt.Sprintf(`{"id":"n%d","kind":"call","ref":"math.add","literals":{"b":1}}`, i))
			edges = append(edges, fmt.Sprintf(`{"id":"e%d","from":"n%[1]d","fromPort":"result","to":"n%d","toPort":%q}`, i, i-1, map[bool]string{true: "message", false: "a"}[i == 1]))
		}
		for _, file := range [][2]string{
			{"script.txt", "[x = " + nest("(1 + ", "1", ")") + "]\nIt is {x}."},
			{"script.txt", "[x = " + nest("[", "1", "]") + "]\nIt is {length(x)}."},
			{"script.txt", nest("[if true]\n", "Deep.\n", "[endif]\n")},
			{"script.txt", nest("{@if true}", "Deep.", "{@/if}")},
			{"script.txt", fmt.Sprintf("[function f(n)]\n[if n > 0]\n[return f(n - 1) + 1]\n[endif]\n[return 0]\n[endfunction]\nIt is {f(%d)}.", n)},
			{"a.esscene", `{"version":4,"entities":[{"id":0,"name":"A","components":[{"type":"Data","data":` + nest(`{"a":`, "1", "}") + `}]}]}`},
			{"a.esgraph", `{"version":"1.0","nodes":[` + strings.Join(nodes, ",") + `],"edges":[` + strings.Join(edges, ",") + `]}`},
		} {
			dir := t.TempDir()
			must(0, os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o666))
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
