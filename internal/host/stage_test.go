package host

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft/weft"
)

// watcher keeps the parts of a screen's replies that the stage's tests read.
type watcher struct {
	*testing.T
	*Screen
	Result string
	View   struct {
		Turn  int
		Line  *struct{ Runs []struct{ Text string } }
		Stage json.RawMessage
		Video *asset
		// Sources is the entities' clips.
		Sources []struct {
			ID   int
			File string
		}
	}
	Page struct {
		Lines []struct{ Runs []struct{ Text string } }
	}
}

func projectOf(t *testing.T, files map[string]string) *weft.Project {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	p, err := weft.Load(folder, nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func watch(t *testing.T, opening weft.Opening, files map[string]string) *watcher {
	w := &watcher{T: t, Screen: ScreenFor(projectOf(t, files), opening)}
	return w.ask("start")
}

// ask sends a request, whose further fields are names and values in turn.
func (w *watcher) ask(op string, fields ...any) *watcher {
	w.Helper()
	request := map[string]any{"op": op}
	if op == "advance" || op == "pick" {
		request["turn"] = w.View.Turn
	}
	for i := 0; i < len(fields); i += 2 {
		request[fields[i].(string)] = fields[i+1]
	}
	data, _ := json.Marshal(request)
	reply, _, _ := strings.Cut(string(w.Handle(data)), "\x00")
	if strings.Contains(reply, `"view":`) {
		w.View.Line, w.View.Video = nil, nil
	}
	if err := json.Unmarshal([]byte(reply), w); err != nil || strings.HasPrefix(reply, `{"error"`) {
		w.Fatalf("%s: %v %s", op, err, reply)
	}
	return w
}

// reads checks the page's lines, and after a bar the one that shows.
func (w *watcher) reads(want string) *watcher {
	w.Helper()
	var got []string
	for _, line := range w.Page.Lines {
		got = append(got, line.Runs[0].Text)
	}
	got = append(got, "|")
	if w.View.Line != nil {
		got = append(got, w.View.Line.Runs[0].Text)
	}
	if strings.Join(got, " ") != want {
		w.Errorf("the screen reads %q, want %q", strings.Join(got, " "), want)
	}
	return w
}

// stages checks that the stage has each text, or lacks it if it starts with "!".
func (w *watcher) stages(texts ...string) *watcher {
	w.Helper()
	for _, text := range texts {
		if text, lacks := strings.CutPrefix(text, "!"); strings.Contains(string(w.View.Stage), text) == lacks {
			w.Errorf("lacks is %v for %s in %s", !lacks, text, w.View.Stage)
		}
	}
	return w
}

func TestAPageGathersThroughSavesAndRollback(t *testing.T) {
	w := watch(t, weft.Opening{}, map[string]string{"script.txt": "A\n[layout page]\nB\nC\n* D\nE\n[page]\nF\nG\n[layout]\nH"})
	w.reads("| A").ask("advance").reads("| B").ask("advance").reads("B | C").ask("pick", "index", 0).reads("B C D | E")
	save := w.ask("save").Result
	w.ask("advance").reads("| F").ask("back").reads("B C D | E").ask("back").reads("B | C")
	w.ask("start").ask("load", "data", save).reads("B C D | E").stages(`"layout":"page"`)
	w.ask("advance").ask("advance").reads("F | G")
	w.ask("load", "data", w.ask("save").Result).reads("F | G").ask("advance").reads("| H").stages(`"layout":"box"`)
}

func TestAPageLongerThanTheBacklogKeepsItsEnd(t *testing.T) {
	w := watch(t, weft.Opening{}, map[string]string{"weft.json": `{"layout": "prose"}`, "script.txt": "Old\n[page]\n# a\n[n += 1]\nL{n}\n-> a"})
	for range 1200 {
		w.ask("advance")
	}
	before := fmt.Sprint(w.Page)
	w.ask("load", "data", w.ask("save").Result)
	if fmt.Sprint(w.Page) != before || !strings.HasSuffix(before, "L1199}]}]}") {
		t.Errorf("before a save the page was %s, and after it %v", before, w.Page)
	}
}

func TestLayersMovesAndScenes(t *testing.T) {
	w := watch(t, weft.Opening{}, map[string]string{
		"script.txt": `[scene #123] [ambient wind] [char ann body=base outfit=coat face=calm] [char bo]
One
[char ann face=sad outfit=none at=left y=0.1 scale=1.5 flip=true z=2] [picture note]
Two
[scene black]
Three
[char ann] [ambient stop]
Four`,
		"assets/char/ann/body/base.png": "", "assets/char/ann/outfit/coat.png": "", "assets/char/ann_face_calm.png": "",
		"assets/char/ann/face/sad.png": "", "assets/picture/note.png": "", "assets/ambient/wind.mp3": "",
	})
	one := []string{`"color":"#123"`, "wind.mp3", "base.png", "coat.png", "ann_face_calm.png", `"id":"bo"`, "!picture"}
	two := []string{"base.png", "!coat", "sad.png", `"y":0.1`, `"scale":1.5`, `"flip":true`, `"z":2`, "note.png"}
	w.stages(one...).ask("advance").stages(two...).ask("back").stages(one...).ask("advance")
	w.ask("load", "data", w.ask("save").Result).stages(two...)
	w.ask("advance").stages(`"color":"black"`, `"cast":[]`, "!note", "wind.mp3")
	w.ask("load", "data", w.ask("save").Result).ask("advance").stages("base.png", "sad.png", "!flip", "!left", "!wind")
}

func TestAGamesOwnCommandLeavesTheStageAlone(t *testing.T) {
	files := map[string]string{"weft.json": `{"commands": {"scene": ["chapter", "part"]}}`, "script.txt": "[bg black] [char ann] [scene 1 2]\nHi"}
	watch(t, weft.Opening{}, files).stages("black", `"id":"ann"`)
}

func TestAPictureThatOnlyASaveNamesIsLeftOut(t *testing.T) {
	old := watch(t, weft.Opening{}, map[string]string{"script.txt": "[bg street] [char ann glad] [char bo grim] [picture note]\nHi\nBye"})
	w := watch(t, weft.Opening{}, map[string]string{"script.txt": "[char bo grim]\nHi\n[bg {\"str\" + \"eet\"}]\nBye"})
	w.ask("load", "data", old.ask("save").Result).stages("!street", "!ann", "!note", "bo/grim")
	w.ask("advance").stages("street")
}

func TestTheStoryWaitsForAVideo(t *testing.T) {
	files := map[string]string{"script.txt": "[timer t start 1 late] [video intro] [n = 1] [video gone]\nHi\n# late\nLate", "assets/video/intro.mp4": ""}
	w := watch(t, weft.Opening{}, files).ask("update", "seconds", 5).reads("|")
	if w.View.Video == nil || w.View.Video.File != "assets/video/intro.mp4" {
		t.Fatalf("the video is %v", w.View.Video)
	}
	save := w.ask("save").Result
	w.ask("advance").reads("| Hi").ask("load", "data", save).reads("| Hi")
	w.ask("start").ask("skip", "mode", "read").reads("| Hi")
}

var chime = map[string]string{
	"a.esscene": `{"version": 4, "entities": [{"id": 0, "name": "Bell", "components": [
		{"type": "AudioSource", "data": {"clip": "ding.wav", "playOnAwake": true}}, {"type": "StateMachineAgent", "data": {"fsm": "a.esfsm"}}]}]}`,
	"a.esfsm":  `{"initial": "Ringing", "states": [{"name": "Ringing", "transitions": [{"to": "Done", "condition": "audio.finished"}]}, {"name": "Done"}]}`,
	"ding.wav": "",
}

func stateOfBell(g *weft.Game) string {
	return g.World().Get(g.World().Find("Bell"), "StateMachineAgent.current").String()
}

func TestAScreenFinishesASourceWhenThePageHas(t *testing.T) {
	w := watch(t, weft.Opening{Scene: "a.esscene"}, chime).ask("update", "seconds", 0.1).ask("update", "seconds", 0.1)
	if len(w.View.Sources) != 1 || w.View.Sources[0].File != "ding.wav" || stateOfBell(w.Game()) != "Ringing" {
		t.Fatalf("sources %v in state %s", w.View.Sources, stateOfBell(w.Game()))
	}
	w.ask("sourceEnded", "id", w.View.Sources[0].ID).ask("update", "seconds", 0.1)
	w.ask("load", "data", w.ask("save").Result).ask("update", "seconds", 0.1)
	if len(w.View.Sources) != 0 || stateOfBell(w.Game()) != "Done" {
		t.Errorf("sources %v in state %s", w.View.Sources, stateOfBell(w.Game()))
	}
}

func TestASilentSessionFinishesASourceAtOnce(t *testing.T) {
	g := projectOf(t, chime).NewGame(weft.Options{})
	if err := g.BeginAt(weft.Opening{Scene: "a.esscene"}); err != nil {
		t.Fatal(err)
	}
	s := NewSession(g, Options{})
	for range 3 {
		s.Update(0.1)
	}
	if stateOfBell(g) != "Done" {
		t.Errorf("the state is %s", stateOfBell(g))
	}
}
