package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/weft/weft/internal/tool/explore"
)

// enterProject makes a folder of files the working folder, with a data folder of its own.
func enterProject(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	for name, text := range files {
		replaceFile(t, name, text)
	}
}

// replaceFile saves as many editors do, by renaming a new file over the old.
func replaceFile(t *testing.T, name, text string) {
	if os.MkdirAll(filepath.Dir(name), 0o755) != nil || os.WriteFile(".new", []byte(text), 0o644) != nil || os.Rename(".new", name) != nil {
		t.Fatal("cannot write", name)
	}
}

// typeAt runs a command with piped input, and returns all that it printed and its exit status.
func typeAt(input string, args ...string) (string, int) {
	var out strings.Builder
	status := run(args, &env{stdin: strings.NewReader(input), stdout: &out, stderr: &out})
	return out.String(), status
}

func wantPlayed(t *testing.T, input, args string, status int, ending string) {
	t.Helper()
	if out, got := typeAt(input, strings.Fields(args)...); got != status || !strings.HasSuffix(out, ending) {
		t.Errorf("weft %s, given %q, exited with %d after\n%s\nwant %d after\n%s", args, input, got, out, status, ending)
	}
}

const twoMenus = "First?\n* A [n += 1]\n* B [n += 10]\n* [disable_if true] C\nSecond? {n}\n* D\n* E\nTotal {n}.\n"

func TestPlainAnswers(t *testing.T) {
	enterProject(t, map[string]string{"script.txt": twoMenus, "ask.txt": "# a\n[input word]\n{word}\n-> a if word != \"/open\"", "bell.txt": "A\x1b]0;x\aB"})
	wantPlayed(t, "\ufeff２\r\n\n 1 ", "play", 0, "> D\nTotal 10.\n")
	wantPlayed(t, "2\n/back\n1\n1\n", "play", 0, "Total 1.\n")
	wantPlayed(t, "2\n/restart\n1\n1\n", "play", 0, "Total 1.\n")
	wantPlayed(t, "2\n", "play --choose 2,back,1 --set n=5", 0, "> E\nTotal 6.\n")
	wantPlayed(t, "/quit\n1\n", "play", 0, "  3. C (unavailable)\n")
	wantPlayed(t, "yes\n1\n", "play", 1, "\"yes\" is not an answer: type an option's number, or /help\n")
	wantPlayed(t, "3\n", "play", 1, "")
	wantPlayed(t, "", "play --choose 9", 1, "")
	wantPlayed(t, "", "play --lang xx", 1, "it has en\n")
	wantPlayed(t, "", "play --continue --load 1", 2, "")
	wantPlayed(t, "no\n//open\n", "play ask.txt", 0, "> /open\n/open\n")
	wantPlayed(t, "", "play ask.txt", 0, "  word\n")
	wantPlayed(t, "", "play ask.txt --choose 1", 0, "  word\n")
	wantPlayed(t, "", "play bell.txt", 0, "A␛]0;x␇B\n")
	if entries, _ := os.ReadDir(os.Getenv("XDG_DATA_HOME")); len(entries) > 0 {
		t.Errorf("piped games wrote %v", entries)
	}
}

func TestABrokenScriptShowsAllItsMistakes(t *testing.T) {
	enterProject(t, map[string]string{"script.txt": "Hello {\n-> ned"})
	if out, status := typeAt("", "play"); status != 1 || strings.Count(out, "[syntax]") != 1 || strings.Count(out, "[missing_node]") != 1 {
		t.Error(out)
	}
	replaceFile(t, "script.txt", "-> ned\nHello {")
	if out, _ := typeAt("", "play"); !strings.HasPrefix(out, "script.txt:1:") {
		t.Errorf("they are out of order:\n%s", out)
	}
}

func TestSlotsAndContinue(t *testing.T) {
	enterProject(t, map[string]string{"script.txt": twoMenus})
	wantPlayed(t, "", "play --load rich", 1, "the slot \"rich\" is empty [bad_save]\n")
	wantPlayed(t, "2\n/save rich\n", "play --continue", 0, "Second? 10\n  1. D\n  2. E\n  1. D\n  2. E\n")
	wantPlayed(t, "1\n", "play", 0, "Second? 1\n  1. D\n  2. E\n")
	wantPlayed(t, "1\n", "play --continue", 0, "Total 10.\n")
	wantPlayed(t, "", "play --continue", 0, "  3. C (unavailable)\n")
	replaceFile(t, "script.txt", "A new opening.\n"+twoMenus)
	wantPlayed(t, "1\n", "play --load rich", 0, "Total 10.\n")

	replaceFile(t, ".data/saves/auto.json", `{"format": "weft-sa`)
	wantPlayed(t, "1\n", "play --continue --data .data", 1, "")
	if kept, _ := os.ReadFile(".data/saves/auto.json"); string(kept) != `{"format": "weft-sa` {
		t.Errorf("a save that could not be loaded became %q", kept)
	}
}

func TestARecordingPasses(t *testing.T) {
	enterProject(t, map[string]string{"script.txt": twoMenus})
	wantPlayed(t, "1\n/back\n2\n2\n", "play --record routes/b", 0, "b.route.\n")
	if out, status := typeAt("", "test", "."); status != 0 {
		t.Error(out)
	}
	wantPlayed(t, "", "play --record routes/b.route", 1, "is there already: record to another name\n")
	for _, folder := range []string{"routes", "new/"} {
		wantPlayed(t, "", "play --record "+folder, 2, "first.route\nSee: weft play --help\n")
	}
	replaceFile(t, "script.txt", strings.Replace(twoMenus, "10", "11", 1))
	if out, status := typeAt("", "test", "."); status != 1 {
		t.Error(out)
	}
}

func TestAScenesStoryPlays(t *testing.T) {
	wantPlayed(t, "/key ArrowRight 90\n/key Space\n2\n", "play ../examples/guard --ticks 5", 0, "Guard: Somebody on that side of the door.\n")
}

func TestStoriesTakeTurnsAfterASceneSwitch(t *testing.T) {
	onStart := func(verb, literals string) string {
		return `{"version": "1.0", "nodes": [{"id": "a", "kind": "event.start"}, {"id": "b", "kind": "call", "ref": "` + verb + `", "literals": {` + literals + `}}],
"edges": [{"id": "e", "from": "a", "fromPort": "then", "to": "b", "toPort": ""}]}`
	}
	agent := func(id, graph string) string {
		return `{"id": ` + id + `, "name": "` + graph + `", "components": [{"type": "ScriptGraphAgent", "data": {"graph": "` + graph + `.esgraph"}}]}`
	}
	enterProject(t, map[string]string{
		"weft.json": `{"scene": "hall.esscene"}`, "hall.esscene": `{"version": 4, "entities": [` + agent("0", "door") + `]}`,
		"yard.esscene": `{"version": 4, "entities": [` + agent("0", "cat") + "," + agent("1", "dog") + `]}`,
		"door.esgraph": onStart("scene.load", `"scene": "yard"`),
		"cat.esgraph":  onStart("story.start", `"script": "mew"`), "mew.txt": "Mew?\n* Stroke\nPurr.",
		"dog.esgraph": onStart("story.start", `"script": "woof"`), "woof.txt": "Woof.",
	})
	wantPlayed(t, "1\n", "play", 0, "[scene yard.esscene]\nMew?\n  1. Stroke\n> Stroke\nPurr.\nWoof.\n")
}

func TestTheRoutesOfExploreReplay(t *testing.T) {
	const story = "testdata/night-bakery"
	var found struct {
		Endings []struct{ Text, Choose string }
	}
	if out, _ := typeAt("", "explore", "--json", story); json.Unmarshal([]byte(out), &found) != nil || len(found.Endings) != 4 {
		t.Fatal(out)
	}
	for _, ending := range found.Endings {
		wantPlayed(t, "", "play "+story+" --choose "+ending.Choose, 0, ending.Text+"\n")
	}
}

func TestANewProjectPlaysAndPasses(t *testing.T) {
	enterProject(t, nil)
	wantPlayed(t, "", "new 渡し's", 0, "weft play "+explore.Quote("渡し's")+" --watch\n")
	wantPlayed(t, "Kit\n2\n2\n", "play 渡し's", 0, "That's why you were on the list.\n")
	wantPlayed(t, "", "test 渡し's", 0, "")
	wantPlayed(t, "", "check --strict 渡し's", 0, "")
	replaceFile(t, "mine/notes.txt", "Mine.")
	wantPlayed(t, "", "new mine", 1, "mine already has files in it: name a new or empty folder\n")
}

// livePlay is a `weft play` that is still running.
type livePlay struct {
	*testing.T
	in    io.Writer
	lines chan string
}

func startPlaying(t *testing.T, args ...string) livePlay {
	stdin, in := io.Pipe()
	out, stdout := io.Pipe()
	p := livePlay{t, in, make(chan string, 1000)}
	go func() {
		run(args, &env{stdin: stdin, stdout: stdout, stderr: stdout})
		stdout.Close()
	}()
	go func() {
		defer close(p.lines)
		for lines := bufio.NewScanner(out); lines.Scan(); {
			p.lines <- lines.Text()
		}
	}()
	t.Cleanup(func() {
		in.Close()
		for range p.lines {
		}
	})
	return p
}

func (p livePlay) say(line string) { _, _ = io.WriteString(p.in, line+"\n") }

func (p livePlay) await(text string) {
	p.Helper()
	var seen []string
	for {
		select {
		case line, more := <-p.lines:
			if strings.Contains(line, text) {
				return
			}
			seen = append(seen, line)
			if more {
				continue
			}
		case <-time.After(30 * time.Second):
		}
		p.Fatalf("%q never came, only %q", text, seen)
	}
}

func TestWatchKeepsThePlace(t *testing.T) {
	enterProject(t, nil)
	p := startPlaying(t, "play", "--watch")
	p.await("the project has no script")
	replaceFile(t, "script.txt", twoMenus)
	p.await("First?")
	p.say("2")
	p.await("Second? 10")
	replaceFile(t, "script.txt", "New.\n"+strings.Replace(twoMenus, "Second?", "Seconds?", 1))
	p.await("Seconds? 10")
	replaceFile(t, "script.txt", twoMenus+"Oops {n")
	p.await("this { is never closed")
	p.say("1")
	p.await("Total 10.")
	replaceFile(t, "script.txt", twoMenus+"More.")
	p.await("Reloaded.")
	p.say("1")
	p.await("More.")
}

// formExport is a StoryFlow script with a title, a block and two input options.
const formExport = `{"startNode": "0", "nodes": {"0": {"type": "start", "id": "0"}, "2": {"type": "end", "id": "2"},
"1": {"type": "dialogue", "id": "1", "title": "t", "text": "x", "textBlocks": [{"id": "b", "text": "b"}], "choices": [
{"id": "n", "text": "n", "inputType": "string", "defaultValue": ""}, {"id": "a", "text": "a", "inputType": "integer", "defaultValue": 3}, {"id": "s", "text": "s"}]}},
"connections": [{"source": "0", "target": "1", "sourceHandle": "source-0-", "targetHandle": "target-1-"}, {"source": "1", "target": "2", "sourceHandle": "source-1-s", "targetHandle": "target-2-"}],
"strings": {"en": {"t": "Customs", "x": "Fill this in.", "b": "In ink.", "n": "Name", "a": "Age", "s": "Sign"}}}`

func enterExport(t *testing.T) {
	enterProject(t, map[string]string{"build/project.json": `{"startupScript": "main.json"}`, "build/main.json": formExport})
}

func TestAnExportPlays(t *testing.T) {
	enterExport(t)
	wantPlayed(t, "1=Kit\n2=41\n3\n", "play build", 0, "== Customs ==\nFill this in.\nIn ink.\n  1. Name [Kit]\n  2. Age [41]\n  3. Sign\n> Sign\n")
	wantPlayed(t, "2=old\n", "play build", 1, "")
}

func TestSyncFollowsAnEditor(t *testing.T) {
	enterExport(t)
	connections := make(chan *websocket.Conn, 10)
	editor := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := websocket.Accept(w, r, nil); err == nil {
			connections <- conn
		}
	}))
	defer editor.Close()
	p := startPlaying(t, "play", "build", "--sync", "--sync-port", strconv.Itoa(editor.Listener.Addr().(*net.TCPAddr).Port))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	here, _ := os.Getwd()
	for _, wording := range []string{"Fill this in, please.", "Fill this in now, please."} {
		p.await("Connected to StoryFlow Editor.")
		conn := <-connections
		for _, message := range []any{"noise", map[string]any{"type": "news", "payload": 1}, map[string]any{"type": "ping"}} {
			_ = wsjson.Write(ctx, conn, message) // a failure shows in what is read
		}
		for _, want := range []string{"connect", "request-sync", "pong"} {
			var heard struct{ Type string }
			err := wsjson.Read(ctx, conn, &heard)
			if heard.Type != want {
				t.Fatalf("heard %q, %v; want %s", heard.Type, err, want)
			}
		}
		exported := func(path string) {
			_ = wsjson.Write(ctx, conn, map[string]any{"type": "project-updated", "payload": map[string]string{"projectPath": strings.ReplaceAll(path, "/", `\`)}})
		}
		exported(t.TempDir())
		p.await("exported another project")
		replaceFile(t, "build/main.json", strings.Replace(formExport, "Fill this in.", wording, 1))
		exported(here)
		p.await(wording)
		_ = conn.CloseNow()
		p.await("has gone")
	}
}
