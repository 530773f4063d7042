package esgraph_test

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/weft/weft/internal/value"
)

// This file is a second, obvious reading of how graphs run: it walks the nodes, and shares no code with the machine.

type node struct {
	id, kind string
	name     string         // of a variable
	inputs   []input        // in declared order
	next     map[string]int // by exec pin
}

// input is a wire from a node's output, or else a literal.
type input struct {
	port, kind string
	from       *node
	output     string
	literal    value.Value
}

type graph struct {
	nodes []*node
}

type timer struct {
	at   *node
	left float64
}

type frame struct {
	variables map[string]value.Value
	stored    map[string]value.Value // by node and output
	children  map[*node]*frame
	timers    []timer
}

func newFrame() *frame {
	return &frame{variables: map[string]value.Value{"a": value.OfNumber(0), "b": value.OfNumber(0), "on": value.OfBool(false), "s": value.OfString("")},
		stored: map[string]value.Value{}, children: map[*node]*frame{}}
}

type evaluator struct {
	main, callee *graph
	root         *frame
	events       []string
	budget       int
	counter      float64
	halted       bool
}

func (e *evaluator) tick(first bool, dt float64) {
	e.budget = steps
	if first {
		e.fire("event.start")
	}
	var due []*node
	for i := range e.root.timers {
		e.root.timers[i].left -= dt
		if e.root.timers[i].left <= 0 {
			due = append(due, e.root.timers[i].at)
		}
	}
	e.root.timers = slices.DeleteFunc(e.root.timers, func(t timer) bool { return t.left <= 0 })
	for _, n := range due {
		e.walk(e.main, e.root, n, 0)
	}
	e.fire("event.update")
}

func (e *evaluator) fire(kind string) {
	for _, n := range e.main.nodes {
		if n.kind == kind {
			e.root.stored[n.id+".dt"] = value.OfNumber(dt)
			e.walk(e.main, e.root, n, 0)
		}
	}
}

func (e *evaluator) halt(code string, n *node) {
	e.events, e.halted = append(e.events, code+" at "+n.id), true
}

func (e *evaluator) walk(g *graph, f *frame, from *node, depth int) {
	var stack []*node
	push := func(n *node, pin string) {
		if to, wired := n.next[pin]; wired {
			stack = append(stack, g.nodes[to])
		}
	}
	for push(from, "then"); len(stack) > 0 && !e.halted; {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		e.budget--
		if e.budget < 0 {
			e.halt("step_budget", n)
			return
		}
		known := map[*node]value.Value{}
		read := func() value.Value { return e.read(f, n.inputs[0], known) }
		switch n.kind {
		case "flow.branch":
			push(n, strconv.FormatBool(read().Bool()))
		case "flow.sequence":
			push(n, "2")
			push(n, "1")
			push(n, "0")
		case "flow.while":
			if read().Bool() {
				stack = append(stack, n)
				push(n, "body")
			} else {
				push(n, "done")
			}
		case "flow.delay":
			if slices.ContainsFunc(f.timers, func(t timer) bool { return t.at == n }) {
				break
			}
			if seconds := read().Float(); seconds > 0 {
				f.timers = append(f.timers, timer{n, seconds})
			} else {
				push(n, "then")
			}
		case "var.set":
			f.variables[n.name] = read()
			push(n, "then")
		case "debug.log":
			e.events = append(e.events, read().String())
			push(n, "then")
		case "graph.output":
			f.stored["output"] = read()
		case "graph.call":
			if depth == nesting {
				e.halt("call_depth", n)
				return
			}
			child := cmp.Or(f.children[n], newFrame())
			f.children[n], child.stored["c0.x"] = child, read()
			e.walk(e.callee, child, e.callee.nodes[0], depth+1)
			f.stored[n.id+".y"] = child.stored["output"]
			push(n, "then")
		}
	}
}

func (e *evaluator) read(f *frame, in input, known map[*node]value.Value) value.Value {
	v := in.literal
	if n := in.from; n != nil && n.next != nil {
		v = value.Convert(f.stored[n.id+"."+in.output], value.Number)
	} else if n != nil {
		if _, done := known[n]; !done {
			var args []value.Value
			for _, from := range n.inputs {
				args = append(args, e.read(f, from, known))
			}
			known[n] = e.evaluate(f, n, append(args, value.Value{}, value.Value{}, value.Value{}))
		}
		v = known[n]
	}
	return value.Convert(v, map[string]value.Kind{"number": value.Number, "bool": value.Bool, "string": value.String}[in.kind])
}

func (e *evaluator) evaluate(f *frame, n *node, args []value.Value) value.Value {
	a, b, c := args[0].Float(), args[1].Float(), args[2].Float()
	numbers := map[string]float64{
		"math.add": a + b, "math.subtract": a - b, "math.multiply": a * b, "math.divide": a / b, "math.min": min(a, b), "math.max": max(a, b),
		"math.abs": math.Abs(a), "math.clamp": min(max(a, b), c), "math.lerp": a + float64((b-a)*c),
	}
	truths := map[string]bool{
		"compare.equal": a == b, "compare.less": a < b, "compare.greater": a > b,
		"logic.and": a != 0 && b != 0, "logic.or": a != 0 || b != 0, "logic.not": a == 0,
	}
	if truth, ok := truths[n.kind]; ok {
		return value.OfBool(truth)
	}
	switch {
	case n.kind == "var.get":
		return f.variables[n.name]
	case n.kind == "string.concat":
		return value.OfString(args[0].String() + args[1].String())
	case n.kind == "count":
		e.counter++
		return value.OfNumber(e.counter)
	case n.kind == "math.divide" && b == 0:
		return value.OfNumber(0)
	}
	return value.OfNumber(numbers[n.kind])
}
