package host

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/protocol"
)

type reply struct {
	Result      any
	Error, Code string
	Question    map[string]any `json:"call"`
	List, Read  string
}

// client is a host with one game, whose number is 2.
type client struct {
	*testing.T
	*Server
}

func serve(t *testing.T, script string, verbs ...string) client {
	c := client{t, NewServer(nil)}
	t.Cleanup(c.Close)
	for _, verb := range verbs {
		c.must(`"op":"engine.declare","verb":%s`, verb)
	}
	c.must(`"op":"engine.load","files":[{"path":"script.txt","text":%q}]`, script)
	c.must(`"op":"project.newGame","project":1`)
	c.must(`"op":"game.begin","game":2`)
	return c
}

func (c client) send(fields string, args ...any) (r reply) {
	c.Helper()
	if text := c.Handle(fmt.Appendf(nil, "{"+fields+"}", args...)); json.Unmarshal(text, &r) != nil {
		c.Fatalf("the reply is %s", text)
	}
	return r
}

func (c client) must(fields string, args ...any) reply {
	c.Helper()
	r := c.send(fields, args...)
	if r.Error != "" {
		c.Fatalf("{%s}: %s", fields, r.Error)
	}
	return r
}

// until pulls events until one of a kind, or a question.
func (c client) until(kind string) map[string]any {
	c.Helper()
	for {
		r := c.must(`"op":"game.next","game":2`)
		event, _ := r.Result.(map[string]any)
		if r.Question != nil || event["kind"] == kind {
			return event
		}
		if event == nil {
			c.Fatalf("there was no %s event", kind)
		}
	}
}

func TestMalformedRequestsAreRefused(t *testing.T) {
	c := serve(t, "Hi.")
	for fields, want := range map[string]string{
		`"op":`:                                      "not valid JSON",
		`"op":"game.nextt"`:                          `did you mean "game.next"`,
		`"op":"game.next"`:                           `needs the field "game"`,
		`"op":"game.next","gmae":2`:                  `has no field "gmae"`,
		`"op":"game.next","game":2.5`:                "must be a whole number",
		`"op":"game.setSkip","game":2,"mode":"fast"`: "must be one of off, read, all",
		`"op":"project.newGame","project":1,"options":{"limits":{"x":1}}`: `project.newGame.options.limits has no field "x"`,
		`"op":"engine.load","files":[{"path":"a","bytes":"?"}]`:           "base64",
		`"op":"engine.load","files":[{"path":"../a"}]`:                    "not a path inside",
		`"op":"engine.load","files":[{"path":"a"},{"path":"a/b"}]`:        "not a path inside",
		`"op":"engine.load","folder":"."`:                                 "only weft serve",
		`"op":"engine.return","answer":{}`:                                "no question",
		`"op":"world.spawn","game":2,"name":"","components":5`:            "must be an object",
	} {
		if r := c.send("%s", fields); r.Code != "bad_request" || !strings.Contains(r.Error, want) {
			t.Errorf("{%s} gave %q [%s], want %q", fields, r.Error, r.Code, want)
		}
	}
	if r := c.send(`"op":"engine.hello","version":%d`, protocol.Version+1); r.Error == "" {
		t.Error("a later version was accepted")
	}
	c.until("line")
}

// Every request is made with handles that are live and stale, and with odd values, both from outside and inside a verb.
func TestNoRequestPanics(t *testing.T) {
	fields := []string{
		`"game":2`, `"project":1`, `"snapshot":1`, `"story":1`, `"index":-7`, `"hold":3`, `"entity":-1`, `"parent":9007199254740993`, `"entities":[0]`,
		`"seconds":-1e308`, `"speed":1e308`, `"x":0`, `"y":0`, `"values":[1]`, `"down":true`, `"headless":true`, `"mode":"all"`, `"part":"everything"`,
		`"options":{}`, `"settings":{"autoSeconds":1e300}`, `"opening":{"graph":"?"}`, `"mark":7`,
	}
	for _, insideVerb := range []bool{false, true} {
		for _, op := range publishedOps() {
			c := serve(t, "[act]\nHi.", `{"name":"act"}`)
			if insideVerb {
				c.until("line")
			}
			request := fmt.Sprintf(`"op":%q`, op)
			r := c.send("%s", request)
			for strings.Contains(r.Error, "needs the field") { // the server says what to add
				name := r.Error[strings.IndexByte(r.Error, '"'):]
				field := name + `:""`
				for _, known := range fields {
					if strings.HasPrefix(known, name) {
						field = known
					}
				}
				request += "," + field
				r = c.send("%s", request)
			}
			after := c.send(`"op":"engine.return","answer":{}`)
			if r.Code == "internal" || r.Code == "bad_request" || after.Code == "internal" {
				t.Errorf("{%s}: %s %s", request, r.Error, after.Error)
			}
		}
	}
}

var receivers = map[string][2]reflect.Type{
	"project": {reflect.TypeFor[protocol.Project](), reflect.TypeFor[*weft.Project]()},
	"game":    {reflect.TypeFor[protocol.Game](), reflect.TypeFor[*weft.Game]()},
	"story":   {reflect.TypeFor[protocol.Story](), reflect.TypeFor[*weft.Story]()},
	"world":   {reflect.TypeFor[protocol.World](), reflect.TypeFor[*weft.World]()},
}

func publishedOps() (ops []string) {
	for name, types := range receivers {
		for method := range types[0].Methods() {
			ops = append(ops, name+"."+strings.ToLower(method.Name[:1])+method.Name[1:])
		}
	}
	return ops
}

func TestTheProtocolHasAllOfThePublicAPI(t *testing.T) {
	otherwise := map[string]string{
		"game.Events": "each binding's own", "game.Story": "the same", "game.World": "the same", "game.Host": "the same",
		"game.Project": "the host has the handle", "story.Game": "the same", "story.ID": "the same",
		"game.StartScript": "start", "game.UpdateSeconds": "update", "game.SetDice": "roll", "story.Active": "waiting", "story.Local": "locals",
		"world.BindEach": "as Bind", "project.Files": "the host gave them", "game.Words": "for Weft's own players", "game.Started": "the same",
		"story.Answered": "the same", "world.InUse": "the same", "project.Interactive": "the same",
		"world.Len": "entities", "world.Bind": "it points into Go's memory; getAll and setAll stand in",
	}
	for name, types := range receivers {
		for method := range types[1].Methods() {
			if _, has := types[0].MethodByName(method.Name); !has && otherwise[name+"."+method.Name] == "" {
				t.Errorf("the protocol lacks %s.%s: add it to internal/protocol/requests.go", name, method.Name)
			}
		}
	}
	fieldsOtherwise := map[string]string{"Spans": "runs", "Host": "declareSaver", "PageStart": "game.page", "Offstage": "nothing draws it"}
	for public, described := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[weft.Event](): reflect.TypeFor[protocol.Event](), reflect.TypeFor[weft.Line](): reflect.TypeFor[protocol.Line](),
		reflect.TypeFor[weft.Option](): reflect.TypeFor[protocol.Option](), reflect.TypeFor[weft.Stage](): reflect.TypeFor[protocol.Stage](),
		reflect.TypeFor[weft.Input](): reflect.TypeFor[protocol.Input](), reflect.TypeFor[weft.Options](): reflect.TypeFor[protocol.GameOptions](),
	} {
		for field := range public.Fields() {
			if _, has := described.FieldByName(field.Name); !has && fieldsOtherwise[field.Name] == "" {
				t.Errorf("%s lacks the field %s", described, field.Name)
			}
		}
	}
}

func TestOnlyALineWithNothingElseIsCompact(t *testing.T) {
	s := NewServer(nil)
	for field := range reflect.TypeFor[protocol.Line]().Fields() {
		e := protocol.Event{Kind: protocol.EventLine}
		switch v := reflect.ValueOf(&e.Line).Elem().FieldByName(field.Name); v.Kind() {
		case reflect.String:
			v.SetString("given")
		case reflect.Bool:
			v.SetBool(true)
		default:
			v.Set(reflect.MakeSlice(field.Type, 1, 1))
		}
		if s.writeCompact(&e) && !strings.Contains(string(s.out.Buf), "given") {
			t.Errorf("the compact form loses %s", field.Name)
		}
	}
	if s.writeCompact(&protocol.Event{Kind: protocol.EventLine, Line: protocol.Line{Speaker: "a\x00b"}}) {
		t.Error("a zero byte in a speaker would be read as the end of a field")
	}
}

// A verb that one of these called could not reach the host, and would fail its story.
func TestRequestsThatGetNoWorkerRunNoScript(t *testing.T) {
	c := serve(t, "[timer t start 99 late]\n{ask()} [x = ask()] and [wait 1] on.\n{ask()}\n* [show_if ask()] A\n# late\nLate.", `{"name":"ask","query":true,"results":[{"name":"result","type":"any"}]}`)
	c.must(`"op":"game.setTextSpeed","game":2,"speed":5`)
	menus := 0
	for range 20 {
		for _, op := range []int{protocol.QuickGameUpdate, protocol.QuickStoryAdvance, protocol.QuickStoryWaiting, protocol.QuickStoryTyped, protocol.QuickStoryTimeLeft} {
			c.Quick(op, 2, 1, 0)
		}
		for r := c.must(`"op":"game.next","game":2`); r.Result != nil || r.Question != nil; {
			event, _ := r.Result.(map[string]any)
			if event["kind"] == "error" || event["kind"] == "warning" {
				t.Fatal(event)
			}
			if event["kind"] == "choices" {
				menus++
			}
			if r.Question != nil {
				r = c.must(`"op":"engine.return","answer":{"value":1}`)
			} else {
				r = c.must(`"op":"game.next","game":2`)
			}
		}
	}
	if menus == 0 {
		t.Error("the story did not reach its menu")
	}
}

func TestVerbsNestOnlySoDeep(t *testing.T) {
	c := serve(t, "{ask()}", `{"name":"ask","query":true,"results":[{"name":"result","type":"any"}]}`)
	depth := 0
	for failed := false; !failed; depth++ {
		game := c.must(`"op":"project.newGame","project":1`).Result
		c.must(`"op":"game.begin","game":%v`, game)
		for r := (reply{}); r.Question == nil && !failed; {
			r = c.must(`"op":"game.next","game":%v`, game)
			event, _ := r.Result.(map[string]any)
			failed = event["kind"] == "error"
		}
	}
	for range depth - 1 {
		if event := c.must(`"op":"engine.return","answer":{"value":"Yes."}`).Result.(map[string]any); event["text"] != "Yes." {
			t.Fatalf("got %v", event)
		}
	}
	if depth != maxQuestions+1 {
		t.Errorf("the verb failed at depth %d", depth)
	}
}

func TestAHoldFromBeforeALoadFinishesNothing(t *testing.T) {
	c := serve(t, "[walk]\nThere.", `{"name":"walk","holds":true,"asEvent":true}`)
	first := c.until("command")
	c.must(`"op":"game.load","game":2,"save":%q`, c.must(`"op":"game.save","game":2`).Result)
	second := c.must(`"op":"story.action","game":2,"story":1`).Result.(map[string]any)
	cancelled := c.until("cancel")
	told := c.must(`"op":"game.next","game":2`).Result.(map[string]any)
	if cancelled["hold"] != first["hold"] || told["kind"] != "command" || told["hold"] != second["hold"] {
		t.Fatalf("after %v came %v and %v", first, cancelled, told)
	}
	if r := c.send(`"op":"game.finish","game":2,"hold":%v`, first["hold"]); r.Code != "not_held" {
		t.Errorf("got %+v", r)
	}
	c.must(`"op":"game.finish","game":2,"hold":%v`, second["hold"])
	c.until("line")
}

func TestALanguageCanBeChosenAfterTheHostHasStoppedAnswering(t *testing.T) {
	c := serve(t, "Hi.")
	po := base64.StdEncoding.EncodeToString([]byte("msgid \"Hi.\"\nmsgstr \"Salut.\"\n"))
	r := c.must(`"op":"engine.load"`)
	for r.Result == nil {
		r = c.must(`"op":"engine.return","answer":{%s}`, map[string]string{
			".": `"names":["script.txt","locales/"]`, "locales": `"names":["fr.po"]`, "script.txt": `"bytes":"SGku"`, "locales/fr.po": `"bytes":"` + po + `"`,
		}[r.List+r.Read])
	}
	game := c.must(`"op":"project.newGame","project":%v`, r.Result).Result
	c.must(`"op":"game.setLanguage","game":%v,"code":"fr"`, game)
	c.must(`"op":"game.begin","game":%v`, game)
	var event map[string]any
	for event["kind"] != "line" {
		event = c.must(`"op":"game.next","game":%v`, game).Result.(map[string]any)
	}
	if event["text"] != "Salut." {
		t.Errorf("got %v", event)
	}
}

func TestLoadingAsksOnlyForWhatItReads(t *testing.T) {
	c := serve(t, "Hi.")
	var asked []string
	r := c.must(`"op":"engine.load"`)
	for r.Result == nil {
		asked = append(asked, r.List+r.Read)
		r = c.must(`"op":"engine.return","answer":{%s}`, map[string]string{
			".": `"names":["script.txt",".git/","assets/","../up"]`, "assets": `"names":["sea.png"]`, "script.txt": `"bytes":"SGku"`,
		}[r.List+r.Read])
	}
	file := c.must(`"op":"project.asset","project":%v,"command":"bg","name":"sea"`, r.Result).Result
	if got := strings.Join(asked, " "); got != ". assets script.txt" || file != "assets/sea.png" {
		t.Errorf("it asked for %q, and found %q", got, file)
	}
}

func TestAVerbIsCalledAgainWhenTheGameCanBeSaved(t *testing.T) {
	c := serve(t, "[checkpoint]\nHi.", `{"name":"checkpoint"}`)
	c.until("line")
	if r := c.send(`"op":"game.save","game":2`); r.Code != "busy" {
		t.Errorf("inside the verb, a save gave %q", r.Code)
	}
	if asked := c.must(`"op":"engine.return","answer":{"later":7}`).Question; asked["purpose"] != "later" || asked["later"] != 7.0 {
		t.Fatalf("the question is %v", asked)
	}
	c.must(`"op":"game.save","game":2`)
	if r := c.send(`"op":"game.reload","game":2,"project":1`); r.Code != "busy" {
		t.Errorf("a reload gave %q", r.Code)
	}
	c.must(`"op":"engine.return","answer":{"error":"the disk is full"}`)
	if warning := c.until("warning"); !strings.Contains(fmt.Sprint(warning), "the disk is full") {
		t.Errorf("the warning is %v", warning)
	}
}
