package debug

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
)

const counter = `
	variables n number 0
	tick = event.update then>count
	count = var.set name=n value<sum then>call
	sum = math.add a<n.value b=1
	n = var.get name=n
	call = graph.call graph=inner.esgraph then>fork
	fork = flow.branch cond<late true>big false>small
	late = compare.greater a<n.value b=2
	big = debug.log message=big then>join
	small = debug.log message=small then>join
	join = debug.log message<n.value`

func scene(names ...string) string {
	var entities []string
	for i, name := range names {
		entities = append(entities, fmt.Sprintf(`{"id": %d, "name": %q, "components": [{"type": "ScriptGraphAgent", "data": {"graph": "counter.esgraph"}}]}`, i, name))
	}
	return `{"version": 4, "entities": [` + strings.Join(entities, ",") + `]}`
}

// rig is a debugger, with what it has reported.
type rig struct {
	*Debugger
	t     *testing.T
	files fstest.MapFS
	last  *Report
	said  []string
}

func debugging(t *testing.T, l Launch, body func(*rig)) {
	files := sketch.Folder("main.esscene", scene("A", "B"), "counter.esgraph", counter, "inner.esgraph", "in = graph.input then>deep\ndeep = flow.sequence")
	debuggingIn(t, files, l, body)
}

func debuggingIn(t *testing.T, files fstest.MapFS, l Launch, body func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, files: files}
		r.Debugger = New(t.Context(), r.files, project.Options{}, func(report *Report) {
			r.last = report
			for _, e := range report.Log {
				r.said = append(r.said, e.Text)
			}
		})
		r.Start(l, func(err error) {
			if err != nil {
				t.Error(err)
			}
		})
		body(r)
	})
}

// frames does what the player does while the game runs.
func (r *rig) frames(n int) {
	for range n {
		r.Player([]byte(`{"op": "update", "seconds": 0.1}`), func([]byte) {})
	}
}

// report returns the state once all that was asked is done.
func (r *rig) report() *Report {
	synctest.Wait()
	r.now(func(*run) {})
	synctest.Wait()
	return r.last
}

// expect compares the status, the call stack, the entity on show and its n.
func (r *rig) expect(want string) {
	r.t.Helper()
	report := r.report()
	got := []string{report.Status}
	for _, at := range report.Stack {
		got = append(got, at.Node)
	}
	for _, s := range report.Scopes {
		if s.ID == "entity" {
			got = append(got, s.Title)
		} else if s.Variables[0].Name == "n" {
			got = append(got, "n="+s.Variables[0].Text)
		}
	}
	if strings.Join(got, " ") != want {
		r.t.Errorf("got %q, want %q", strings.Join(got, " "), want)
	}
}

func (r *rig) set(scope, name, text string) (err error) {
	r.Set(scope, name, text, func(refusal error) { err = refusal })
	synctest.Wait()
	return err
}

func (r *rig) save(name, text string) {
	synctest.Wait()
	r.files[name] = sketch.Folder(name, text)[name]
	r.Reload([]string{name})
}

func TestStepsStayWithTheirEntity(t *testing.T) {
	debugging(t, Launch{Debug: true}, func(r *rig) {
		r.SetBreakpoints([]Place{{File: "counter.esgraph", Node: "call"}})
		r.frames(3)
		r.expect("stopped call n=1 A")
		r.Resume("")
		r.expect("stopped call n=1 B")
		r.SetBreakpoints(nil)
		for _, step := range [][2]string{
			{"into", "in call n=1"}, {"out", "fork n=1"}, {"over", "small n=1"}, {"over", "join n=1"},
			{"over", "tick n=1"}, {"into", "count n=1"}, {"over", "call n=2"}, {"over", "fork n=2"},
		} {
			r.Resume(Step(step[0]))
			r.expect("stopped " + step[1] + " B")
		}
	})
}

func TestTheWatchedEntityHasItsOwnWiresAndTimeGoesBack(t *testing.T) {
	debugging(t, Launch{Debug: true}, func(r *rig) {
		wires := func(want ...string) {
			t.Helper()
			var got []string
			for _, a := range r.report().Active {
				if a.Node == "join" {
					got = append(got, a.From)
				}
			}
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Errorf("the wires into join are from %v, want %v", got, want)
			}
		}
		r.frames(1)
		entities := r.report().Entities
		r.Watch(entities[1].ID)
		if err := r.set("graph", "n", "10"); err != nil {
			t.Fatal(err)
		}
		r.Tick()
		r.expect("paused n=11 B")
		wires("big")
		r.Watch(entities[0].ID)
		wires("small")
		r.Watch(0)
		wires("big", "small")

		r.Watch(entities[1].ID)
		r.SetBreakpoints([]Place{{File: "counter.esgraph", Node: "join"}})
		r.Resume("")
		r.frames(1)
		r.expect("stopped join n=12 B")
		r.Seek(1)
		r.expect("paused n=1 B")
		r.Seek(2)
		r.expect("paused n=11 B")
		refusal := r.set("graph", "n", "many")
		r.expect("paused n=11 B")
		if refusal == nil {
			t.Error("a value of the wrong type was not refused")
		}
	})
}

func TestTheTimelineIsBoundedAndReachesTheStart(t *testing.T) {
	debugging(t, Launch{Debug: true}, func(r *rig) {
		r.frames(3 * maxMoments)
		if n := r.report().Moments; n > maxMoments || n < maxMoments/2 {
			t.Errorf("there are %d moments", n)
		}
		r.Seek(0)
		if r.report().Tick != 0 {
			t.Errorf("the first moment is at tick %d", r.last.Tick)
		}
	})
}

func TestSavingReloadsTheGame(t *testing.T) {
	debugging(t, Launch{Debug: true}, func(r *rig) {
		r.frames(2)
		r.Watch(r.report().Entities[0].ID)
		r.save("counter.esgraph", strings.Replace(counter, "b=1", "b=100", 1))
		r.frames(1)
		r.expect("running n=102 A")

		r.files["counter.esgraph"].Data = []byte("{")
		r.Reload([]string{"counter.esgraph"})
		r.frames(1)
		r.expect("running n=202 A")
		if !slices.ContainsFunc(r.said, func(s string) bool { return strings.HasPrefix(s, "Not reloaded") }) {
			t.Errorf("the log does not tell of the broken graph: %q", r.said)
		}

		r.save("counter.esgraph", counter)
		r.save("main.esscene", scene("C"))
		if got := r.report().Entities; len(got) != 1 || got[0].Name != "C" {
			t.Errorf("after the scene was edited the entities are %v", got)
		}
	})
}

func TestAnEditedPrefabIsSpawnedAfreshAndARenamedOneIsNot(t *testing.T) {
	instance := func(prefab string) string { return `{"entities": [{"id": 1, "prefab": "` + prefab + `"}]}` }
	files := sketch.Folder("main.esscene", instance("a.esprefab"), "a.esprefab", sketch.Prefab("A", "counter.esgraph"), "counter.esgraph", counter, "inner.esgraph", "in = graph.input")
	debuggingIn(t, files, Launch{Debug: true}, func(r *rig) {
		r.frames(2)
		r.Watch(r.report().Entities[0].ID)
		r.report()
		maps.Copy(files, sketch.Folder("b.esprefab", sketch.Prefab("A", "n.esgraph"), "n.esgraph", counter, "weft.json", `{"renamed": {"scripts": {"counter.esgraph": "n.esgraph"}}}`))
		delete(files, "counter.esgraph")
		r.save("main.esscene", instance("b.esprefab"))
		r.frames(1)
		r.expect("running n=3 A")
		r.save("b.esprefab", sketch.Prefab("B", "n.esgraph"))
		if got := r.report().Entities; len(got) != 1 || got[0].Name != "B" {
			t.Errorf("after the prefab was edited the entities are %v", got)
		}
	})
}

// become replaces all the files, as renaming something or undoing that does.
func (r *rig) become(files fstest.MapFS) {
	synctest.Wait()
	clear(r.files)
	maps.Copy(r.files, files)
	r.Reload([]string{"."})
}

// hasOnlyReloaded checks that the log has nothing but reloads after the entries given.
func (r *rig) hasOnlyReloaded(first ...string) {
	r.t.Helper()
	r.report()
	if !slices.Equal(slices.Compact(r.said), append(first, "Reloaded.")) {
		r.t.Errorf("the log has %q", r.said)
	}
}

func TestTheWorldGoesOnWhenARenamingIsUndone(t *testing.T) {
	named := func(graph, renamed string) fstest.MapFS {
		return sketch.Folder(
			"main.esscene", strings.ReplaceAll(scene("A"), "counter.esgraph", graph), "weft.json", `{"renamed": {"scripts": {`+renamed+`}}}`,
			graph, "variables n number 0\ntick = event.update then>count\ncount = var.set name=n value<sum\nsum = math.add a<n.value b=1\nn = var.get name=n")
	}
	a, b := named("a.esgraph", ""), named("b.esgraph", `"a.esgraph": "b.esgraph"`)
	c := named("c.esgraph", `"a.esgraph": "b.esgraph", "b.esgraph": "c.esgraph"`)
	debuggingIn(t, maps.Clone(a), Launch{Debug: true}, func(r *rig) {
		r.frames(1)
		r.Watch(r.report().Entities[0].ID)
		for i, files := range []fstest.MapFS{b, a, b, c, b, c, a, c} {
			r.become(files)
			r.frames(1)
			r.expect(fmt.Sprintf("running n=%d A", i+2))
		}
		r.hasOnlyReloaded("scene main.esscene")
	})
}

func TestWithoutDebuggingNothingIsTracedOrKept(t *testing.T) {
	debugging(t, Launch{}, func(r *rig) {
		r.SetBreakpoints([]Place{{File: "counter.esgraph", Node: "call"}})
		r.frames(3)
		r.expect("running")
		if traced := slices.ContainsFunc(r.run.target.Code, func(in ir.Instr) bool { return in.Op == ir.Trace }); traced || r.last.Moments > 0 || r.last.Tick != 3 {
			t.Errorf("traced: %v, with %d moments at tick %d", traced, r.last.Moments, r.last.Tick)
		}
	})
}
