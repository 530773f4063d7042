package host

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// gives compares a request's result with JSON whose keys are sorted.
func (c client) gives(want, fields string, args ...any) {
	c.Helper()
	if got, _ := json.Marshal(c.must(fields, args...).Result); string(got) != want {
		c.Errorf("{%s} gave %s, want %s", fields, got, want)
	}
}

func TestAHostLearnsOfTheMediaThatComeNext(t *testing.T) {
	c := client{t, NewServer(nil)}
	t.Cleanup(c.Close)
	script := "[bg pier] One.\n" + strings.Repeat("On.\n", 80) + "# far\nTwo.\n[sfx bell] Last."
	c.must(`"op":"engine.load","files":[{"path":"script.txt","text":%q},{"path":"assets/bg/pier.png"}]`, script)
	c.must(`"op":"project.newGame","project":1`)
	c.gives(`[{"command":"bg","file":"assets/bg/pier.png","name":"pier"}]`, `"op":"game.upcoming","game":2`)
	story := c.must(`"op":"game.start","game":2,"target":"script#far"`).Result
	c.until("line")
	c.gives(`[{"command":"sfx","file":"","name":"bell"}]`, `"op":"story.upcoming","game":2,"story":%v`, story)
}

func TestAHostListsTheCommandsOfAProject(t *testing.T) {
	serve(t, "Hi.").gives(`[]`, `"op":"project.commands","project":1`)
	serve(t, "[quest id=well step={1 + n}] [confetti] Hi.").gives(
		`[{"args":{"id":"well","step":null},"name":"quest"},{"args":{},"name":"confetti"}]`, `"op":"project.commands","project":1`)
}

func TestAHostLearnsOfEachNewEntityOnce(t *testing.T) {
	c := serve(t, "Hi.")
	spawn := func(component string) int64 {
		return int64(c.must(`"op":"world.spawn","game":2,"name":"","components":{%q:{}}`, component).Result.(float64))
	}
	const since = `"op":"world.spawnedWith","game":2,"component":"Sprite","mark":%d`
	first := spawn("Sprite")
	spawn("Body")
	c.gives(fmt.Sprintf(`{"entities":[%d],"mark":2}`, first), since, 0)
	c.gives(`{"entities":[],"mark":2}`, since, 2)
	c.gives(fmt.Sprintf(`{"entities":[%d],"mark":3}`, spawn("Sprite")), since, 2)
	if r := c.send(since, -1); r.Code != "bad_request" {
		t.Errorf("a negative mark gave %+v", r)
	}
}
