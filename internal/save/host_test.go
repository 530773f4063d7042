package save_test

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/weft/weft"
)

// files is a project, by path.
type files map[string]string

func script(text string) files { return files{"script.txt": text} }

// with returns a copy with pairs of a path and its text. Empty text removes the file.
func (f files) with(pairs ...string) files {
	out := maps.Clone(f)
	for i := 0; i < len(pairs); i += 2 {
		out[pairs[i]] = pairs[i+1]
		if pairs[i+1] == "" {
			delete(out, pairs[i])
		}
	}
	return out
}

// replace returns a copy in which pairs of texts are replaced in every file.
func (f files) replace(pairs ...string) files {
	out := files{}
	for name, text := range f {
		out[name] = strings.NewReplacer(pairs...).Replace(text)
	}
	if maps.Equal(out, f) {
		panic(fmt.Sprintf("the project has none of %q", pairs))
	}
	return out
}

func (f files) folder() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func (f files) load(t testing.TB, verbs *weft.Registry) *weft.Project {
	t.Helper()
	p, err := weft.Load(f.folder(), verbs)
	must(t, err)
	return p
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal(t testing.TB, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func isBadSave(err error) bool {
	var d *weft.Diagnostic
	return errors.As(err, &d) && d.Code == "bad_save"
}

// host plays a game as a player would, and notes what it sees.
type host struct {
	*weft.Game
	t    testing.TB
	seen []string
}

func begin(t testing.TB, p *weft.Project, o weft.Options) *host {
	t.Helper()
	h := &host{Game: p.NewGame(o), t: t}
	must(t, h.Begin())
	return h.pull()
}

// play begins a project, and makes moves.
func play(t testing.TB, f files, moves string) *host {
	t.Helper()
	return begin(t, f.load(t, nil), weft.Options{}).do(moves)
}

func (h *host) story() *weft.Story {
	h.t.Helper()
	if len(h.Stories()) == 0 {
		h.t.Fatalf("no story is running after %q", h.seen)
	}
	return h.Stories()[0]
}

func (h *host) pull() *host {
	for e := range h.Events() {
		switch e.Kind {
		case weft.EventLine, weft.EventLog:
			h.seen = append(h.seen, e.Text)
		case weft.EventChoices:
			var texts []string
			for _, o := range e.Options {
				texts = append(texts, o.Text)
			}
			h.seen = append(h.seen, "("+strings.Join(texts, "/")+")")
		case weft.EventCommand, weft.EventAction:
			h.seen = append(h.seen, "["+strings.TrimSpace(e.Name+" "+e.Args.Field("value").String())+"]")
		case weft.EventWarning, weft.EventError:
			h.seen = append(h.seen, "!"+string(e.Problem.Code))
		case weft.EventStoryEnd:
			h.seen = append(h.seen, "END")
		}
	}
	return h
}

// do makes moves: . advances, a digit picks, s lets a second pass, t types an answer, < goes back and M back to a menu.
func (h *host) do(moves string) *host {
	h.t.Helper()
	for _, move := range moves {
		switch move {
		case '.':
			h.story().Advance()
		case 's':
			h.Update(time.Second)
		case 't':
			must(h.t, h.story().Answer("Ada"))
		case '<':
			must(h.t, h.story().Back())
		case 'M':
			must(h.t, h.story().BackToMenu())
		default:
			must(h.t, h.story().Pick(int(move-'1')))
		}
		h.pull()
	}
	return h
}

// saw returns what has been seen since it was last called.
func (h *host) saw() string {
	seen := strings.Join(h.seen, " ")
	h.seen = nil
	return seen
}

func (h *host) forget() *host {
	h.seen = nil
	return h
}

func (h *host) save() []byte {
	h.t.Helper()
	data, err := h.Save()
	must(h.t, err)
	return data
}

// into returns a new game of a project with this one's save loaded.
func (h *host) into(f files, o weft.Options) *host {
	h.t.Helper()
	next := &host{Game: f.load(h.t, nil).NewGame(o), t: h.t}
	must(h.t, next.Load(h.save()))
	return next.pull()
}

// flow returns a StoryFlow script. Nodes are given by id; a line is given as its text, and then its options, between bars.
// A wire is "from>to" or "from:pin>to".
func flow(wires string, nodes ...string) string {
	all, connections := []string{`"0":{"type":"start"}`}, []string{}
	steps := map[string]bool{}
	for i := 0; i < len(nodes); i += 2 {
		node := nodes[i+1]
		steps[nodes[i]] = node[0] == '{' && !strings.Contains(node, `"end"`)
		if node[0] != '{' {
			texts, options := strings.Split(node, "|"), []string{}
			for _, o := range texts[1:] {
				id, text, _ := strings.Cut(o, "=")
				options = append(options, fmt.Sprintf(`{"id":%q,"text":%q,"onceOnly":%t}`, id, text, id[0] == 'o'))
			}
			node = fmt.Sprintf(`{"type":"dialogue","text":%q,"choices":[%s]}`, texts[0], strings.Join(options, ","))
		}
		all = append(all, fmt.Sprintf("%q:%s", nodes[i], node))
	}
	for wire := range strings.FieldsSeq(wires) {
		from, to, _ := strings.Cut(wire, ">")
		from, pin, _ := strings.Cut(from, ":")
		connections = append(connections, fmt.Sprintf(`{"source":%q,"target":%q,"sourceHandle":"source-%[1]s-%[3]s","targetHandle":"target-%[2]s-%[4]s"}`,
			from, to, pin, map[bool]string{true: "0"}[steps[to]]))
	}
	return `{"startNode":"0","nodes":{` + strings.Join(all, ",") + `},"connections":[` + strings.Join(connections, ",") + `]}`
}

func export(metadata, main string) files {
	return files{"project.json": `{"startupScript":"main.json","metadata":{` + metadata + `}}`, "main.json": main}
}
