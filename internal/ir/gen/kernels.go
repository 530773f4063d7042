package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/weft/weft/internal/ir"
)

const kernelsHead = `// Code generated from ir.Formulas. DO NOT EDIT.

package lanes

import (
	"math"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

`

// sense ends the formula of a jump whose X says which answer makes it jump.
const sense = " == (in.X != 0)"

// kernels writes a function for each formula, so that each loop has the processor's registers to itself.
// Those of integers are left out, since no graph has any, and so is Move, for which lanes have a quicker way.
func kernels(names []string) string {
	var functions, computes, tests strings.Builder
	for i, name := range names {
		switch op := ir.Op(i); {
		case ir.Formulas[op] == "" || strings.Contains(name, "Int") || op == ir.Move:
		case jumps(op):
			fmt.Fprintf(&tests, "ir.%s: test%[1]s,\n", name)
			functions.WriteString(testKernel(op, name))
		default:
			fmt.Fprintf(&computes, "ir.%s: compute%[1]s,\n", name)
			functions.WriteString(computeKernel(op, name))
		}
	}
	return kernelsHead +
		"var computes = [ir.Ops]compute{\n" + computes.String() + "}\n\n" +
		"var tests = [ir.Ops]test{\n" + tests.String() + "}\n\n" +
		functions.String()
}

// inLane returns a formula as Go for one lane. The slots that it reads are x, y and z, in their order.
func inLane(op ir.Op, lane string) string {
	slot := func(operand int) string {
		uses := op.Uses()
		if uses[operand] == ir.WritesN {
			return "out[" + lane + "]"
		}
		earlier := strings.Count(string(uses[:operand]), string(ir.ReadsN))
		return string("xyz"[earlier]) + "[" + lane + "]"
	}
	return spell(op, storage{slot: slot, k: "constant", keys: "keys", numbers: true})
}

// parameter returns a parameter's name if some code uses it, and else a blank.
func parameter(name, code string) string {
	if regexp.MustCompile(`\b` + name + `\b`).MatchString(code) {
		return name
	}
	return "_"
}

// checked returns a use of each vector that some code indexes, so that its loop needs no check for nil.
func checked(code string) string {
	var out strings.Builder
	for _, vector := range []string{"out", "x", "y", "z"} {
		if parameter(vector, code) == vector {
			fmt.Fprintf(&out, "_ = %s[0]\n", vector)
		}
	}
	return out.String()
}

func computeKernel(op ir.Op, name string) string {
	code := inLane(op, "i")
	body := "for _, i := range g.lanes() {\n" + code + "\n}\n"
	if parameter("x", code) == "x" { // one that reads no slot has one result, and is never given a dense group
		var four []string
		for _, lane := range []string{"i", "i+1", "i+2", "i+3"} {
			four = append(four, scoped(inLane(op, lane)))
		}
		body = "if g.dense {\nfor i, end := 0, min(int(g.count), width); i < end; i += 4 {\n" + strings.Join(four, "\n") + "\n}\nreturn\n}\n" + body
	}
	vectors := "out, " + parameter("x", code) + ", " + parameter("y", code) + ", " + parameter("z", code)
	return fmt.Sprintf("func compute%s(%s *ir.Instr, %s float64, %s *vector, g *group, %s []uint8) {\n%s%s}\n\n",
		name, parameter("in", code), parameter("constant", code), vectors, parameter("keys", code), checked(code), body)
}

// scoped puts code that declares a variable in a block.
func scoped(code string) string {
	if strings.Contains(code, ":=") && !strings.HasPrefix(code, "if ") {
		return "{\n" + code + "\n}"
	}
	return code
}

func testKernel(op ir.Op, name string) string {
	code, hasSense := strings.CutSuffix(inLane(op, "i"), sense)
	heldJump := "true"
	if hasSense {
		heldJump = "in.X != 0"
	}
	return fmt.Sprintf(`func test%s(%s *ir.Instr, %s float64, x, %s *vector, g, held *group) bool {
		%s_ = held.list[0]
		var moved int
		for at, i := range g.lanes() {
			var holds int
			if %s {
				holds = 1
			}
			held.list[uint8(moved)], g.list[uint8(at-moved)] = i, i
			moved += holds
		}
		g.count, held.count = g.count-uint8(moved), uint8(moved)
		return %s
	}

	`, name, parameter("in", heldJump), parameter("constant", code), parameter("y", code), checked(code), code, heldJump)
}
