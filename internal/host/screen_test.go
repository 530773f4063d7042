package host

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/scenery"
	"github.com/weft/weft/internal/tool/open"
)

type asset struct{ Name, File string }

type shown struct {
	Turn            int
	Running, Failed bool
	Options         []struct{ Enabled bool }
	Line            struct{ Runs []struct{ Text, Ruby string } }
	Stage           struct {
		Background asset
		Cast       []asset
		Dark       bool
	}
}

// page keeps what a browser would of a session's replies.
type page struct {
	*testing.T
	*Screen
	shown  shown
	shapes [][scenery.ShapeSize]float32
	ahead  []string
	last   struct {
		Error, Result string
		View          *shown
		Ahead         []string
		Cues          []struct{ Kind, File string }
		Typed         int
		Idle          bool
	}
}

func start(t *testing.T, files map[string]string) *page {
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	target, err := open.FS(folder, "", project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	p := &page{T: t, Screen: ScreenFor(target.Public(), target.Opening())}
	p.send(`"op":"start"`)
	return p
}

func (p *page) send(fields string, args ...any) {
	p.Helper()
	text, shapes, drawn := bytes.Cut(p.Handle(fmt.Appendf(nil, "{"+fields+"}", args...)), []byte{0})
	p.last = new(page).last
	if err := json.Unmarshal(text, &p.last); err != nil {
		p.Fatalf("%v: %s", err, text)
	}
	p.ahead = append(p.ahead, p.last.Ahead...)
	if p.last.View != nil {
		p.shown = *p.last.View
	}
	if drawn {
		p.shapes = make([][scenery.ShapeSize]float32, len(shapes)/4/scenery.ShapeSize)
		_, _ = binary.Decode(shapes, binary.LittleEndian, p.shapes)
	}
}

func (p *page) advance()             { p.send(`"op":"advance","turn":%d`, p.shown.Turn) }
func (p *page) wait(seconds float64) { p.send(`"op":"update","seconds":%v`, seconds) }

func (p *page) expect(want string) {
	p.Helper()
	got := ""
	for _, run := range p.shown.Line.Runs {
		got += run.Text
	}
	if got != want {
		p.Fatalf("the line is %q, want %q", got, want)
	}
}

func (p *page) cues() string {
	var kinds []string
	for _, cue := range p.last.Cues {
		kinds = append(kinds, cue.Kind)
	}
	return strings.Join(kinds, " ")
}

func TestALateAnswerIsIgnored(t *testing.T) {
	p := start(t, map[string]string{"script.txt": "One.\nTwo.\nThree."})
	turn := p.shown.Turn
	p.advance()
	p.send(`"op":"advance","turn":%d`, turn)
	p.expect("Two.")
	p.wait(1)
	if p.last.View != nil || !p.last.Idle {
		t.Errorf("nothing has changed, but the reply is %+v", p.last)
	}
}

func TestLoadAndBackRedrawTheStage(t *testing.T) {
	p := start(t, map[string]string{
		"script.txt":         "[bg yard] [char ann glad] [effect fade_out]\nOne.\n[bg gone] [char ann hide] [effect fade_in]\nTwo.",
		"assets/bg/yard.png": "", "assets/char/ann/glad.png": "",
	})
	p.send(`"op":"save"`)
	saved := p.last.Result
	for _, request := range []string{`"op":"back"`, fmt.Sprintf(`"op":"load","data":%q`, saved)} {
		p.advance()
		if p.shown.Stage.Background != (asset{"gone", ""}) || p.shown.Stage.Dark {
			t.Errorf("the second stage is %+v", p.shown.Stage)
		}
		p.send("%s", request)
		p.expect("One.")
		if s := p.shown.Stage; s.Background.File != "assets/bg/yard.png" || len(s.Cast) != 1 || !s.Dark || p.cues() != "cut line" {
			t.Errorf("after %.12s the stage is %+v, with cues %q", request, s, p.cues())
		}
	}
}

func TestBadRequestsChangeNothing(t *testing.T) {
	p := start(t, map[string]string{"script.txt": "One.\n* A\n* [disable_if true] B"})
	for _, request := range []string{
		``, `"op":`, `"op":"dance"`, `"op":"load","data":"{}"`, `"op":"inspect","data":"["`, `"op":"language","code":"xx"`, `"op":"addMarks","data":"?"`,
		fmt.Sprintf(`"op":"pick","index":1,"turn":%d`, p.shown.Turn), fmt.Sprintf(`"op":"pick","index":-1,"turn":%d`, p.shown.Turn),
	} {
		p.send("%s", request)
		if p.last.Error == "" || p.last.View != nil {
			t.Errorf("{%s} gave %+v", request, p.last)
		}
	}
}

func TestTypingCountsAsJavaScriptDoes(t *testing.T) {
	p := start(t, map[string]string{"script.txt": "First.\n😀é{@ruby=かな}仮名{@/ruby}!"})
	p.send(`"op":"pace","textSpeed":10`)
	p.advance()
	p.wait(0.2)
	if p.last.Typed != 3 || p.last.Idle || p.shown.Line.Runs[1].Ruby != "かな" {
		t.Errorf("got %+v of %+v", p.last, p.shown.Line)
	}
}

func TestAutoWaitsForTheVoice(t *testing.T) {
	p := start(t, map[string]string{"script.txt": "Zero.\n[voice a]\nOne.\nTwo.", "assets/voice/a.ogg": ""})
	p.send(`"op":"pace","autoDelay":1`)
	p.advance()
	if p.cues() != "voice line" {
		t.Errorf("the cues are %q", p.cues())
	}
	p.wait(30)
	p.expect("One.")
	p.send(`"op":"clipEnded"`)
	p.expect("Two.")
	if p.cues() != "hush line" {
		t.Errorf("the cues are %q", p.cues())
	}
}

func TestReadMarksOutlastANewGame(t *testing.T) {
	p := start(t, map[string]string{"script.txt": "One.\nTwo.\nThree.\nFour."})
	p.advance()
	p.send(`"op":"start"`)
	p.send(`"op":"skip","mode":"read"`)
	for range 10 {
		p.wait(0.01)
	}
	p.expect("Three.")
}

func TestMediaIsFetchedAlongTheStory(t *testing.T) {
	p := start(t, map[string]string{
		"script.txt": "One.\n[call shop]\n" + strings.Repeat("On.\n", 2*project.NodesAhead) + "[bg far]\nLast.", "shop.txt": "[bg shop]\nShop.",
		"assets/shop.png": "", "assets/far.png": "",
	})
	if !slices.Equal(p.ahead, []string{"assets/shop.png"}) {
		t.Errorf("at the start: %v", p.ahead)
	}
	for range project.NodesAhead + 10 {
		p.advance()
	}
	if !slices.Equal(p.ahead, []string{"assets/shop.png", "assets/far.png"}) {
		t.Errorf("later: %v", p.ahead)
	}
}

func TestAnErrorEndsTheGameAsFailed(t *testing.T) {
	p := start(t, map[string]string{"script.txt": "One.\n-> nowhere"})
	p.advance()
	if p.shown.Running || !p.shown.Failed {
		t.Errorf("got %+v", p.shown)
	}
}

const stageScene = `{"version":4,"entities":[
{"id":0,"name":"Eye","components":[{"type":"Transform","data":{"position":{"x":10}}},{"type":"Camera","data":{"orthoSize":100,"aspectRatio":2}}]},
{"id":1,"name":"Arm","components":[{"type":"Transform","data":{"position":{"x":10,"y":20},"scale":{"x":2,"y":2},"rotation":{"w":0.70710678,"z":0.70710678}}}]},
{"id":2,"name":"Hand","parent":1,"components":[{"type":"Transform","data":{"position":{"x":5}}},{"type":"ScriptGraphAgent","data":{"graph":"hand.esgraph"}},
  {"type":"Sprite","data":{"size":{"x":10,"y":4},"layer":1,"color":{"r":1,"g":0,"b":0}}}]},
{"id":3,"name":"Wall","components":[{"type":"Transform","data":{}},{"type":"Sprite","data":{}}]}]}`

const handGraph = `{"version":"1.0","nodes":[{"id":"c","kind":"event.on","literals":{"type":"click"}},
{"id":"s","kind":"call","ref":"property.set","literals":{"path":"Sprite.color.a","value":0}}],
"edges":[{"id":"e","from":"c","fromPort":"then","to":"s","toPort":""}]}`

func TestSceneIsDrawnThroughTheCamera(t *testing.T) {
	p := start(t, map[string]string{"a.esscene": stageScene, "hand.esgraph": handGraph})
	p.wait(0.1)
	want := [][scenery.ShapeSize]float32{
		{190, 100, 0, 1, 1, 100, 100, 0.5, 0.5, 0xFFFFFF, 1, -1},
		{200, 70, -math.Pi / 2, 2, 2, 10, 4, 0.5, 0.5, 0xFF0000, 1, -1},
	}
	if !slices.Equal(p.shapes, want) {
		t.Fatalf("got %v, want %v", p.shapes, want)
	}

	w := p.Game().World()
	for _, x := range []float64{1, 2} { // the second write must not hide behind a kept look
		if err := w.Set(w.Find("Wall"), "Sprite.size.x", x); err != nil {
			t.Fatal(err)
		}
		p.wait(0.1)
		if float64(p.shapes[0][5]) != x {
			t.Errorf("the wall is %v wide, want %v", p.shapes[0][5], x)
		}
	}
	for _, c := range []struct{ x, y, left int }{{208, 70, 2}, {200, 78, 1}} { // the hand has turned upright
		p.send(`"op":"pointer","x":%d,"y":%d,"click":true`, c.x, c.y)
		p.wait(0.1)
		if len(p.shapes) != c.left {
			t.Errorf("after a click at %d,%d there are %d shapes", c.x, c.y, len(p.shapes))
		}
	}
}

func TestSceneryAloneIsTheEnd(t *testing.T) {
	for scene, goesOn := range map[string]bool{stageScene: true, strings.ReplaceAll(stageScene, `"Sprite"`, `"Unseen"`): false} {
		p := start(t, map[string]string{"weft.json": `{"scene":"a.esscene","start":"script"}`, "script.txt": "One.", "a.esscene": scene, "hand.esgraph": handGraph})
		p.wait(0.1)
		p.expect("One.")
		p.advance()
		if p.shown.Running != goesOn {
			t.Errorf("running is %v, want %v", p.shown.Running, goesOn)
		}
	}
}

func TestAKeyHeldInASaveIsLetGo(t *testing.T) {
	target, err := open.FS(os.DirFS("../../examples/guard"), "", project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	p := &page{T: t, Screen: ScreenFor(target.Public(), target.Opening())}
	p.send(`"op":"start"`)
	p.send(`"op":"key","code":"ArrowRight","down":true`)
	p.wait(0.1)
	before := slices.Clone(p.shapes)
	p.wait(0.1)
	if slices.Equal(before, p.shapes) {
		t.Fatal("the hero does not walk")
	}
	p.send(`"op":"save"`)
	p.send(`"op":"load","data":%q`, p.last.Result)
	before = slices.Clone(p.shapes)
	p.wait(0.1)
	if !slices.Equal(before, p.shapes) {
		t.Error("the hero walks on by himself")
	}
}

func TestStoriesTakeTurns(t *testing.T) {
	p := start(t, map[string]string{
		"script.txt": "First.\nSecond.", "other.txt": "[auto 1] Other.\nLast.", "wind.txt": "# gust\n[wait 5]\n[sfx wind]\n-> gust",
	})
	for _, script := range []string{"wind", "other"} {
		if _, err := p.Game().Start(script); err != nil {
			t.Fatal(err)
		}
	}
	p.wait(30)
	p.expect("First.")
	p.advance()
	p.advance()
	p.expect("Other.") // it has not passed unseen, and the older story that shows nothing does not keep it off the screen
	p.wait(1)
	p.expect("Last.")
}

func TestBackFromTheEnd(t *testing.T) {
	p := start(t, map[string]string{"script.txt": "One.\nTwo."})
	p.advance()
	p.advance()
	p.send(`"op":"back"`)
	p.expect("Two.")
}
