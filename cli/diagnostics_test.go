package cli

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/tool/check"
	"github.com/weft/weft/internal/tool/explore"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/storymap"
)

// provocation is a project, and commands of which the last gives a code. They are parted by semicolons.
type provocation struct {
	commands string
	files    []string
}

func provocations() map[string]provocation {
	story := func(commands, text string, more ...string) provocation {
		return provocation{commands, append([]string{"script.txt", text}, more...)}
	}
	graph := func(nodes string) provocation {
		return provocation{"check", []string{"g.esgraph", "start = event.start then>n\n" + nodes}}
	}
	flow := func(command, nodes, more string) provocation {
		return provocation{command, []string{"project.json", `{"startupScript": "main.json"}`, "main.json", `{"nodes": {"0": {"type": "start"}, ` + nodes + `}, ` + more + `
			"connections": [{"source": "0", "target": "1", "sourceHandle": "source-0-"}, {"source": "2", "target": "1", "sourceHandle": "source-2-"}]}`}}
	}
	const runFlow = `"1": {"type": "runFlow", "flowId": "f"}`
	return map[string]provocation{
		"syntax":       story("check", "[if x]\nHi"),
		"limit":        story("check", strings.Repeat("a", 70_000)),
		"missing_file": story("check gone.txt", "Hi"),
		"unknown_key":  story("check", "Hi", "weft.json", `{"titel": "A"}`),

		"missing_script": story("check", "-> town/mill"),
		"missing_node":   story("check", "-> mill"),
		"missing_flow":   flow("check", runFlow, ""),
		"missing_graph":  graph("n = graph.call graph=gone.esgraph"),
		"missing_prefab": graph("n = entity.spawn prefab=gone.esprefab"),
		"missing_scene":  story("check", "Hi", "weft.json", `{"scene": "gone.esscene"}`),
		"missing_verb":   story("check", "He left [sic] early."),
		"missing_slot":   story("check", "One{@c2}"),
		"missing_asset":  story("check", "[bg street] Hi"),
		"bad_asset":      flow("check", `"1": {"type": "playAudio", "value": "a"}`, `"assets": {"a": {"path": "../a.ogg"}},`),

		"never_finishes": story("check", "{timeline.finished()}"),
		"never_set":      story("check", "[mood = happy] {mood}"),
		"unused":         story("check", "[local n = 1]\nHi"),
		"bad_argument":   story("check", "[gold = 5]\n-> END if gold == \"5\""),
		"bad_wire":       graph("n = flow.delay seconds<word.value\nword = lit.string value=a"),
		"data_cycle":     graph("n = debug.log message<sum\nsum = math.add a<sum"),
		"eval":           story("explore", "{1 / zero}"),

		"unreachable":     story("check", "Hi -> END\nLost"),
		"dead_jump":       story("check", "[jump END] [jump END]"),
		"falls_through":   story("check", "[call wave]\n# wave\nHi"),
		"endless_loop":    story("check", "# a\n-> a"),
		"unknown_speaker": story("check", "Note: wet"),
		"trap":            story("explore", "# a\nHi\n* Again -> a"),

		"step_budget": story("trace", "# a\n-> a", "weft.json", `{"limits": {"story_steps": 100}}`),
		"call_depth":  story("trace", "[call script]"),
		"flow_depth":  flow("trace", runFlow+`, "2": {"type": "entryFlow", "flowId": "f"}`, ""),
		"verb_failed": story("trace", "[fail]"),
		"bad_choice":  story("trace . --choose 2", "* One"),

		"bad_save":     story("check --saves saves", "Hi", "saves/a.save", `{"format": "weft-sa`),
		"save_moved":   {"trace old --save new/saves/a.save; check new --saves new/saves", []string{"old/script.txt", "One\n* A\nThree", "new/script.txt", "Three", "new/saves/.keep", ""}},
		"not_imported": {"import a.ink --out a", []string{"a.ink", "{CHOICE_COUNT()}"}},
		"bad_language": story("trace . --lang tlh", "Hi"),
		"translation":  story("check", "Hi", "locales/en.po", "msgid \"Hi\"\nmsgstr \"Ho\"\n"),
	}
}

func TestEveryCodeIsDocumentedAndCanBeProvoked(t *testing.T) {
	declarations, err := os.ReadFile("../internal/diag/code.go")
	if err != nil {
		t.Fatal(err)
	}
	var codes []string
	for _, match := range regexp.MustCompile(`Code = "(\w+)"`).FindAllStringSubmatch(string(declarations), -1) {
		codes = append(codes, match[1])
	}
	severities := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+)` \\| (error|warning) \\| .+ \\| .+ \\|$").FindAllStringSubmatch(readGuide(t, "diagnostics.md"), -1) {
		severities[row[1]] = row[2]
	}
	all := provocations()
	slices.Sort(codes)
	if !slices.Equal(codes, slices.Sorted(maps.Keys(severities))) || !slices.Equal(codes, slices.Sorted(maps.Keys(all))) {
		t.Fatalf("the codes are %v\nthe page has %v\nthis test has %v", codes, slices.Sorted(maps.Keys(severities)), slices.Sorted(maps.Keys(all)))
	}
	verbs := new(weft.Registry)
	verbs.Action("fail", func() error { return errors.New("no") })
	for code, p := range all {
		t.Run(code, func(t *testing.T) {
			t.Chdir(onDisk(t, p.files...))
			var out strings.Builder
			for command := range strings.SplitSeq(p.commands, "; ") {
				args := strings.Fields(command)
				out.Reset()
				if len(args) == 1 {
					args = append(args, ".")
				}
				run(args, &env{stdout: &out, stderr: &out, verbs: verbs})
			}
			if !regexp.MustCompile(severities[code] + `: .*\[` + code + `\]\n`).MatchString(out.String()) {
				t.Errorf("want %s [%s], and got\n%.500s", severities[code], code, out.String())
			}
			if severities[code] == "warning" && !slices.Contains(check.Codes(), code) {
				t.Error("--ignore does not take this code")
			}
		})
	}
}

// In this page a named block is a file, and a console block is a command run on the files so far.
func TestTheTestingGuideRuns(t *testing.T) {
	var files []string
	commands := 0
	for _, block := range fencedBlock.FindAllStringSubmatch(readGuide(t, "testing.md"), -1) {
		if block[2] != "" {
			files = append(files, block[2], block[3])
		} else if block[1] == "console" {
			commands++
			t.Run("", func(t *testing.T) {
				command, want, _ := strings.Cut(block[3], "\n")
				if got := weftIn(t, onDisk(t, files...), strings.Fields(command)[2:]...); got.stdout+got.stderr != want {
					t.Errorf("%s printed\n%s%s\nwant\n%s", command, got.stdout, got.stderr, want)
				}
			})
		}
	}
	if commands < 3 {
		t.Errorf("only %d commands were found", commands)
	}
}

// The cases' projects use every part of every format, and many are wrong on purpose.
func TestEveryCaseCanBeCheckedAndExplored(t *testing.T) {
	files, _ := filepath.Glob("../testdata/cases/*/*/case.json")
	if len(files) == 0 {
		t.Fatal("there are no cases")
	}
	for _, file := range files {
		var c struct{ Args []string }
		if data, err := os.ReadFile(file); err != nil || json.Unmarshal(data, &c) != nil {
			t.Fatal(file, err)
		}
		target, err := open.Path(filepath.Join(filepath.Dir(file), c.Args[0]), project.Options{})
		if err != nil {
			continue
		}
		for _, d := range check.Project(target.Project) {
			if d.File == "" || d.Line == 0 || d.Mend == "" {
				t.Errorf("%s: a finding has no place or no mend: %v", file, d)
			}
		}
		if r := explore.Search(t.Context(), target, explore.Options{MaxStates: 200, MaxTime: 300 * time.Millisecond}); r.Complete != (r.Why == nil) || len(storymap.Page(target.Project, r, "")) == 0 {
			t.Errorf("%s: %+v", file, r)
		}
	}
}

func TestExitStatusOfTheProvingCommands(t *testing.T) {
	dir := onDisk(t, "script.txt", "[bg a] Hi\n* Go\n* [show_if 1 > 2] Never\nBye", "other.txt", "[local n = 1]\nOther", "routes/a.route", "# first\npick Go\nexpect end",
		"weft.json", sketch.JSON(map[string]string{"title": "T"}))
	for command, want := range map[string]int{
		"check": 0, "check --strict": 1, "check --strict --ignore missing_asset,unused": 0, "check other.txt --strict --ignore unused": 0, "check --ignore unsued": 2,
		"check --saves routes": 1, "check --saves gone": 2, "check --stats --json": 0,
		"explore": 0, "explore --strict": 1, "explore --start gone": 1, "explore gone --json": 1, "explore --max-states=-1": 2, "explore --html out/map.html": 0,
		"test": 0, "test routes/a.route": 0, "test . routes/a.route": 0, "test routes/gone.route": 1, "test --only second": 1, "test --only (": 2,
		"test --min-coverage 60": 0, "test --min-coverage 70": 1, "test --junit out/routes.xml": 0,
	} {
		t.Run(command, func(t *testing.T) {
			if got := weftIn(t, dir, strings.Fields(command)...); got.status != want {
				t.Errorf("exit status %d, want %d\n%s%s", got.status, want, got.stdout, got.stderr)
			}
		})
	}
	for file, want := range map[string]string{"/out/map.html": "<svg", "/out/routes.xml": `<testcase name="first"`} {
		if data, err := os.ReadFile(dir + file); !strings.Contains(string(data), want) {
			t.Errorf("%s lacks %s: %v", file, want, err)
		}
	}
}
