package esgraph_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

const (
	steps, nesting, ticks = 40, 3, 5
	dt                    = 0.5
)

// pureKinds lists each kind with its output's type, then its inputs. The query "count" shows how often and in what order nodes are evaluated.
var pureKinds = []string{
	"math.add number a b", "math.subtract number a b", "math.multiply number a b", "math.divide number a b", "math.min number a b",
	"math.max number a b", "math.abs number a", "math.clamp number value min max", "math.lerp number a b t", "count number",
	"compare.equal bool a b", "compare.less bool a b", "compare.greater bool a b", "logic.and bool a:bool b:bool", "logic.or bool a:bool b:bool",
	"logic.not bool a:bool", "string.concat string a:string b:number",
}

var variableTypes = map[string]string{"a": "number", "b": "number", "on": "bool", "s": "string"}

// drawer makes a random graph whose wires all fit.
type drawer struct {
	*rand.Rand
	graph
	prefix  string
	outputs []input
}

func pick[T any](d *drawer, from ...T) T { return from[d.IntN(len(from))] }

func (d *drawer) add(kind string) *node {
	n := &node{id: fmt.Sprint(d.prefix, len(d.nodes)), kind: kind}
	d.nodes = append(d.nodes, n)
	return n
}

// feed gives a node an input. It favours the newest outputs, so that deep diamonds come about.
func (d *drawer) feed(n *node, port, kind string) {
	in := input{port: port, kind: kind, literal: value.OfNumber(pick(d, 0, 1, 2, 0.5, -3, 1e300))}
	for range 3 {
		if from := d.outputs[max(0, len(d.outputs)-1-int(d.ExpFloat64()*float64(1+d.IntN(8))))]; d.IntN(3) > 0 && verb.Type(from.kind).Feeds(verb.Type(kind)) {
			in.from, in.output = from.from, from.output
		}
	}
	n.inputs = append(n.inputs, in)
}

func drawGraph(r *rand.Rand, callable bool) *graph {
	d := &drawer{Rand: r, prefix: "m"}
	kinds := []string{"flow.branch", "flow.sequence", "flow.while", "var.set", "var.set", "debug.log", "debug.log", "graph.call"}
	if callable {
		d.prefix = "c"
		d.outputs = append(d.outputs, input{kind: "number", from: d.add("graph.input"), output: "x"})
		d.add("graph.output")
	} else {
		d.outputs, kinds = append(d.outputs, input{kind: "number", from: d.add("event.update"), output: "dt"}), append(kinds, "flow.delay")
		d.add(pick(d, "event.start", "event.update"))
	}
	for range 2 + d.IntN(12) {
		if n := d.add(pick(d, kinds...)); n.kind == "graph.call" {
			d.outputs = append(d.outputs, input{kind: "number", from: n, output: "y"})
		}
	}
	flow := slices.Clone(d.nodes)
	d.addPure()
	for i := range flow {
		d.wire(flow, i)
	}
	return &d.graph
}

func (d *drawer) addPure() {
	for _, name := range slices.Sorted(maps.Keys(variableTypes)) {
		n := d.add("var.get")
		n.name, d.outputs = name, append(d.outputs, input{kind: variableTypes[name], from: n, output: "value"})
	}
	for range d.IntN(40) {
		words := strings.Fields(pick(d, pureKinds...))
		n := d.add(words[0])
		for _, port := range verb.Ports(strings.Join(words[2:], " ")) {
			d.feed(n, port.Name, string(port.Type))
		}
		if n.kind == "string.concat" {
			n.inputs[1].kind = "string" // fed with no text, so that none doubles past the limit
		}
		d.outputs = append(d.outputs, input{kind: words[1], from: n, output: "result"})
	}
}

// wire gives an entry or exec node its input and its exec wires, which mostly lead on and sometimes back.
func (d *drawer) wire(flow []*node, i int) {
	n, pins := flow[i], []string{"then"}
	n.next = map[string]int{}
	switch n.kind {
	case "flow.branch":
		pins = []string{"true", "false"}
		d.feed(n, "cond", "bool")
	case "flow.while":
		pins = []string{"body", "done"}
		d.feed(n, "cond", "bool")
	case "flow.sequence":
		pins = []string{"0", "1", "2"}
	case "flow.delay":
		d.feed(n, "seconds", "number")
	case "var.set":
		n.name = pick(d, "a", "b", "on", "s")
		d.feed(n, "value", variableTypes[n.name])
	case "debug.log":
		d.feed(n, "message", "string")
	case "graph.call":
		d.feed(n, "x", "number")
	case "graph.output":
		pins = nil
		d.feed(n, "y", "number")
	}
	for _, pin := range pins {
		to := max(2, i+1) + d.IntN(3)
		if d.IntN(8) == 0 || to >= len(flow) {
			to = 1 + d.IntN(3*len(flow))
		}
		if to < len(flow) && !strings.HasPrefix(flow[to].kind, "event.") {
			n.next[pin] = to
		}
	}
}

func (g *graph) String() string {
	var text strings.Builder
	text.WriteString("variables a number\nvariables b number\nvariables on bool\nvariables s string\ninputs x number\noutputs y number\n")
	for _, n := range g.nodes {
		fmt.Fprintf(&text, "%s = %s count=3 graph=callee.esgraph name=%s", n.id, n.kind, n.name)
		for _, in := range n.inputs {
			if in.from == nil {
				fmt.Fprintf(&text, " %s=%g", in.port, in.literal.Float())
			} else {
				fmt.Fprintf(&text, " %s<%s.%s", in.port, in.from.id, in.output)
			}
		}
		for _, pin := range slices.Sorted(maps.Keys(n.next)) {
			fmt.Fprintf(&text, " %s>%s", pin, g.nodes[n.next[pin]].id)
		}
		text.WriteString("\n")
	}
	return text.String()
}

func describe(variables func(string) value.Value) string {
	return fmt.Sprint(variables("a"), variables("b"), variables("on"), variables("s"))
}

func onMachine(t *testing.T, main, callee *graph, debug bool) []string {
	var verbs weft.Registry
	counter := 0.0
	verbs.Query("count", func() float64 { counter++; return counter })
	p, err := engine.Load(sketch.Folder("main.esgraph", main.String(), "callee.esgraph", callee.String()), project.Options{Verbs: (*verb.Registry)(&verbs), Debug: debug})
	if err != nil {
		t.Fatal(err)
	}
	g := engine.New(p, engine.Options{Limits: project.Limits{Steps: steps, GraphDepth: nesting}})
	if err := g.SpawnGraph("main.esgraph"); err != nil {
		t.Fatal(err)
	}
	var events []string
	for range ticks {
		g.Tick(dt)
		for e := g.Next(); e != nil; e = g.Next() {
			if e.Problem != nil {
				e.Text = fmt.Sprint(e.Problem.Code, " at ", e.Node)
			}
			events = append(events, e.Text)
		}
	}
	return append(events, describe(g.Variables(0).Field))
}

func TestRandomGraphsRunAsTheEvaluatorDoes(t *testing.T) {
	halts := 0
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 1))
		e := &evaluator{main: drawGraph(r, false), callee: drawGraph(r, true), root: newFrame()}
		for tick := range ticks {
			e.tick(tick == 0, dt)
		}
		if e.halted {
			halts++
		}
		want := append(e.events, describe(func(name string) value.Value { return e.root.variables[name] }))
		if got := onMachine(t, e.main, e.callee, seed%4 == 0); !slices.Equal(got, want) {
			t.Fatalf("seed %d:\n got %q\nwant %q\n%v\n%v", seed, got, want, e.main, e.callee)
		}
	}
	if halts < 100 || halts > 300 {
		t.Errorf("%d graphs halted, so one kind of run is hardly tested", halts)
	}
}
