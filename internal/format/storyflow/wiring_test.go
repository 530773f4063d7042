package storyflow_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/weft/weft"
)

// term is a data node, and the value that it should have at present.
type term struct {
	node  *node
	value func() int64
}

// arithmetic is a random script of integer nodes that share their inputs, beside the same work in Go.
type arithmetic struct {
	*rand.Rand
	vars   []variable
	values []int64
	terms  []term
}

func (a *arithmetic) term() term { return a.terms[len(a.terms)-1-a.IntN(min(len(a.terms), 12))] }

func (a *arithmetic) grow() {
	x, y := a.term(), a.term()
	if a.IntN(3) == 0 {
		y = a.terms[a.IntN(len(a.vars))]
	}
	ops := []struct {
		kind string
		f    func(x, y int64) int64
	}{
		{"plus", func(x, y int64) int64 { return x + y }}, {"minus", func(x, y int64) int64 { return x - y }}, {"multiply", func(x, y int64) int64 { return x * y }},
		{"divide", unlessZero(func(x, y int64) int64 { return x / y })}, {"modulo", unlessZero(func(x, y int64) int64 { return x % y })},
	}
	op := ops[a.IntN(len(ops))]
	made := n(op.kind).in("integer-1", x.node)
	if k := int64(a.IntN(9) - 3); a.IntN(3) == 0 {
		made, y.value = made.with("value2", k), func() int64 { return k }
	} else {
		made.in("integer-2", y.node)
	}
	a.terms = append(a.terms, term{made, func() int64 { return op.f(x.value(), y.value()) }})
}

func unlessZero(f func(x, y int64) int64) func(x, y int64) int64 {
	return func(x, y int64) int64 {
		if y == 0 {
			return 0
		}
		return f(x, y)
	}
}

func TestSharedDataNodesAgreeWithPlainEvaluation(t *testing.T) {
	for seed := range uint64(150) {
		a := &arithmetic{Rand: rand.New(rand.NewPCG(seed, 1))}
		for i := range 4 {
			a.values = append(a.values, int64(a.IntN(50)-10))
			a.vars = append(a.vars, local("v"+strconv.Itoa(i), "integer", a.values[i], "global", i < 2))
			a.terms = append(a.terms, term{a.vars[i].get(), func() int64 { return a.values[i] }})
		}
		last, want := n("branch", "value", true), []string(nil)
		first, pin := last, "true"
		for range 12 {
			for range a.IntN(int(2 + seed%8)) {
				a.grow()
			}
			i, x, y := a.IntN(4), a.term(), a.term()
			line := say("{v0} {v1} {v2} {v3}")
			last.on(pin, when(n("lessThan").in("integer-1", x.node).in("integer-2", y.node)).
				on("true", a.vars[i].from(x.node), line).on("false", a.vars[i].from(y.node), line))
			a.values[i], last, pin = min(x.value(), y.value()), line, ""
			want = append(want, fmt.Sprint(a.values[0], a.values[1], a.values[2], a.values[3]))
		}
		e := exportOf(steps(first).locals(a.vars[2:]...), a.vars[:2]...)
		load(t, e, nil, weft.Options{Headless: true, Changes: seed%2 == 0}).start("").shows(want...)
	}
}

func TestDeepAndDiamondWiring(t *testing.T) {
	one := global("one", "integer", 1)
	deep, diamond := one.get(), one.get()
	for range 2000 {
		deep = n("plus", "value2", 1).in("integer-1", deep)
	}
	for range 60 {
		diamond = n("plus").in("integer-1", diamond).in("integer-2", diamond)
	}
	gives(t, deep, "integer", "2001", one)
	gives(t, diamond, "integer", strconv.Itoa(1<<60), one)
}
