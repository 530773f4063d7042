package sketch

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// author writes small random stories whose variables stay in a small range, so that brute force can finish them.
type author struct {
	*rand.Rand
	lines  int
	labels int
	at     int  // the passage being written
	onward bool // targets lead only down the script, and conditions are few, so that variables soon stop mattering
	extras bool // inputs, host queries and wide draws
}

func (a *author) one(of ...string) string { return of[a.IntN(len(of))] }

func (a *author) variable() string { return a.one("a", "b", "c", "x") }

func (a *author) label() string {
	if a.onward {
		return fmt.Sprint("l", a.at+1+a.IntN(a.labels-a.at))
	}
	return fmt.Sprint("l", a.IntN(a.labels))
}

func (a *author) target() string {
	if a.onward {
		return a.one(a.label(), a.label(), "NEXT")
	}
	return a.one(a.label(), a.label(), a.label(), a.label(), a.label(), "END", "other", "other#l0", "script#"+a.label(), a.one("gone", a.label(), a.label()))
}

func (a *author) condition() string {
	v := a.variable()
	conditions := []string{v, "not " + v, v + " == 1", v + " > " + a.variable(), v + " and " + a.variable(), "random(1, 2) == 1",
		fmt.Sprintf(`visits("%s") > %d`, a.label(), a.IntN(3)), "2 / " + v + " > 1", `word == "yes"`}
	if a.extras {
		conditions = append(conditions, "lucky()", "random(1, 500) == 77")
	}
	return a.one(conditions...)
}

func (a *author) assignment() string {
	v := a.variable()
	return "[" + a.one(v+" = 1", v+" = 0", v+" = "+a.variable(), v+" = ("+v+" + 1) % 3", v+" = random(0, 2)", v+" = min("+a.variable()+" + 1, 2)",
		`word = "yes"`, "shown += 1", a.one(v+` = "yes"`, v+" = 2", v+" = 2")) + "]"
}

func (a *author) command() string {
	commands := []string{a.assignment(), a.assignment(), "[call " + a.label() + "]", "[call other x={" + a.variable() + "} into " + a.variable() + "=x]",
		"[timer t start 2 " + a.one(a.label(), a.label(), "NEXT", "END", "other") + "]", a.one("[timer t stop]", "[timer t pause]", "[timer t resume]", "[wait 1]"),
		"[jump_if " + a.condition() + " -> " + a.target() + "]"}
	if a.extras {
		commands = append(commands, "[input word Word? default=no]")
	}
	return a.one(commands...)
}

func (a *author) line() string {
	a.lines++
	return fmt.Sprint("Line ", a.lines, a.one(".", ".", " {shown}.", " {a}."))
}

func (a *author) passage(out *strings.Builder) {
	for range a.IntN(4) {
		switch a.IntN(6) {
		case 0:
			fmt.Fprintf(out, "[if %s]\n  %s\n[endif]\n", a.condition(), a.line())
		case 1:
			fmt.Fprintf(out, "%s %s more\n", a.line(), a.command())
		case 2:
			fmt.Fprintln(out, a.line())
		default:
			fmt.Fprintln(out, a.command())
		}
	}
	if a.IntN(5) > 0 {
		fmt.Fprintln(out, a.one(a.line(), a.line(), a.line()+" [exit: set_flag "+strings.Trim(a.assignment(), "[]")+"]", a.assignment()))
		for range 1 + a.IntN(3) {
			rule := a.one("", "", "[once]", "[show_if "+a.condition()+"]", "[disable_if "+a.condition()+"]")
			if a.onward {
				rule = a.assignment()
			}
			fmt.Fprintln(out, "*", rule, a.line(), a.one("", a.command()), a.one("", "-> "+a.target(), "-> "+a.target()))
		}
	}
	fmt.Fprintln(out, a.one("", "", "[return]", "-> "+a.target(), "-> "+a.target()+" if "+a.condition()))
}

func (a *author) script() string {
	var out strings.Builder
	out.WriteString("[local x = 0]\n")
	for a.at = range a.labels {
		fmt.Fprintf(&out, "# l%d\n", a.at)
		a.passage(&out)
	}
	fmt.Fprintf(&out, "# l%d\n%s {%s}\n", a.labels, a.line(), a.one("1", "2 / "+a.variable()))
	return out.String()
}

const smallLimits = `"limits": {"call_depth": 2, "story_steps": 300}`

// RandomDialogue returns the files of a small dialogue project, for [Folder].
func RandomDialogue(seed uint64) []string {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 1)), extras: seed%5 == 0, onward: seed%2 == 0}
	a.labels = 2 + a.IntN(3)
	settings := `{"verbs": {"lucky": {"pure": true, "outputs": {"result": "bool"}}}, ` + smallLimits + `}`
	return []string{"weft.json", settings, "script.txt", a.script(), "other.txt", a.script()}
}

// Flow is a StoryFlow script being made up.
// Flow is a StoryFlow script being put together.
type Flow struct {
	*author
	nodes object
	wires []object
	steps int
}

// NewFlow returns a script with only its start node, "0".
func NewFlow() *Flow { return &Flow{nodes: object{"0": object{"type": "start"}}} }

// JSON returns the script's file.
func (s *Flow) JSON() string { return JSON(object{"nodes": s.nodes, "connections": s.wires}) }

// Add adds a node, and returns its id.
func (s *Flow) Add(kind string, fields object) string {
	id := fmt.Sprint("d", len(s.nodes))
	fields["type"], s.nodes[id] = kind, fields
	return id
}

// Wire joins an output of one node to an input of another.
func (s *Flow) Wire(from, out, to, in string) {
	s.wires = append(s.wires, object{"source": from, "target": to, "sourceHandle": "source-" + from + "-" + out, "targetHandle": "target-" + to + "-" + in})
}

// lead wires a control pin to some step, or now and then to none.
func (s *Flow) lead(from, pin string) {
	to := 1 + s.IntN(s.steps)
	if s.onward {
		to = s.at + 1 + s.IntN(2)
	}
	if s.IntN(6) > 0 && to <= s.steps {
		s.Wire(from, pin, fmt.Sprint(to), "0")
	}
}

func (s *Flow) place(names ...string) object {
	name := s.one(names...)
	return object{"variable": name, "isGlobal": name[0] == 'g'}
}

func (s *Flow) feedMap(to, tag string) {
	s.Wire(s.Add("getMap", s.place("gm", "m")), "map-string-integer-", to, "map-string-integer-"+tag)
}

func (s *Flow) feedInteger(to, tag string) {
	var from string
	switch s.IntN(5) {
	case 0:
		from = s.Add("random", object{"value1": 0, "value2": 1})
	case 1:
		from = s.Add("mapSize", object{"keyType": "string", "valueType": "integer"})
		s.feedMap(from, "1")
	default:
		from = s.Add("getInt", s.place("g1", "g2", "n"))
	}
	s.Wire(from, "integer-", to, "integer-"+tag)
}

func (s *Flow) feedCondition(to, tag string) {
	test := s.Add("equalInt", object{"value2": s.IntN(2)})
	s.feedInteger(test, "1")
	s.Wire(test, "boolean-", to, "boolean-"+tag)
}

func (s *Flow) step(id string) {
	n := object{"keyType": "string", "valueType": "integer"}
	with := func(kind string, fields object, pins ...string) {
		for key, v := range fields {
			n[key] = v
		}
		n["type"] = kind
		for _, pin := range pins {
			s.lead(id, pin)
		}
	}
	s.nodes[id] = n
	switch s.IntN(14) {
	case 0:
		with("end", nil)
	case 1, 2:
		with("branch", nil, "true", "false")
		s.feedCondition(id, "condition")
	case 3, 4:
		with("setInt", s.place("g1", "g2", "n"), "1")
		if s.IntN(2) == 0 {
			s.feedInteger(id, "")
		}
		n["value"] = 1
	case 5:
		port := []object{{"id": "p", "name": "n", "type": "integer"}}
		with("runScript", object{"script": "other.json", "scriptInterface": object{"parameters": port, "outputs": port}}, "output")
		s.feedInteger(id, "param-p")
		test := s.Add("equalInt", object{"value2": 1})
		s.Wire(id, "integer-out-p", test, "integer-1")
	case 6:
		with("randomBranch", object{"options": []object{{"id": "r1"}, {"id": "r2", "weight": 0}, {"id": "r3"}}}, "r1", "r2", "r3")
	case 7:
		with("forEachIntLoop", nil, "loopBody", "completed")
		s.Wire(s.Add("getIntArray", s.place("glist")), "integer-array-", id, "integer-array-")
	case 8:
		with("setMapValue", object{"key": s.one("k", "j"), "value": 1}, "1")
		if s.IntN(2) == 0 {
			with("setMap", s.place("gm", "m"))
		}
		s.feedMap(id, "2")
	default:
		var options []object
		for i := range s.IntN(4) {
			option := fmt.Sprint("o", i)
			options = append(options, object{"id": option, "text": s.line(), "onceOnly": s.IntN(3) == 0})
			s.lead(id, option)
			if s.IntN(3) == 0 {
				s.feedCondition(id, option)
			}
		}
		with("dialogue", object{"text": s.line(), "choices": options}, "")
	}
}

func (a *author) flowScript() string {
	s := &Flow{author: a, nodes: object{"0": object{"type": "start"}}, steps: 5 + a.IntN(10)}
	s.Wire("0", "", "1", "0")
	for i := range s.steps {
		s.at = i + 1
		s.step(fmt.Sprint(s.at))
	}
	variables := object{"n": object{"name": "n", "type": "integer", "isInput": true, "isOutput": true}, "m": mapVariable("m")}
	return JSON(object{"nodes": s.nodes, "connections": s.wires, "variables": variables})
}

func mapVariable(name string) object {
	return object{"name": name, "type": "map", "keyType": "string", "valueType": "integer"}
}

// RandomStoryFlow returns the files of a small StoryFlow export, for [Folder].
func RandomStoryFlow(seed uint64) []string {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 2)), onward: seed%2 == 0}
	globals := object{
		"g1": object{"name": "g1", "type": "integer"}, "g2": object{"name": "g2", "type": "integer"}, "gm": mapVariable("gm"),
		"glist": object{"name": "glist", "type": "integer", "isArray": true, "value": []int{0, 1}},
	}
	return []string{"weft.json", "{" + smallLimits + "}", "project.json", `{"startupScript": "main.json"}`,
		"global-variables.json", JSON(object{"variables": globals}), "main.json", a.flowScript(), "other.json", a.flowScript()}
}
