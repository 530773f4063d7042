// Gen writes the arithmetic of the machine and of the lanes from [ir.Formulas]. It runs in the folder of package ir.
package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/weft/weft/internal/ir"
)

// The lines of the machine's loop between which its generated cases stand.
const (
	begins = "// The cases from here on are generated from ir.Formulas.\n"
	ends   = "// The generated cases end here.\n"
)

func main() {
	files, err := generate(".")
	if err != nil {
		log.Fatal(err)
	}
	for name, code := range files {
		if err := os.WriteFile(name, code, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns each file as it should be, given the folder of package ir.
func generate(folder string) (map[string][]byte, error) {
	names, err := opcodeNames(filepath.Join(folder, "op.go"))
	if err != nil {
		return nil, err
	}
	loopFile := filepath.Join(folder, "../vm/loop.go")
	loop, err := os.ReadFile(loopFile)
	if err != nil {
		return nil, err
	}
	head, rest, _ := strings.Cut(string(loop), begins)
	_, tail, found := strings.Cut(rest, ends)
	if !found {
		return nil, errors.New(loopFile + " lacks the lines that its generated cases go between")
	}
	files := map[string][]byte{
		loopFile: []byte(head + begins + machineCases(names) + ends + tail),
		filepath.Join(folder, "../lanes/kernels.gen.go"): []byte(kernels(names)),
	}
	for name, code := range files {
		files[name], err = format.Source(code)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return files, nil
}

// opcodeNames returns the Go names of the opcodes that the machine runs, in order.
func opcodeNames(file string) ([]string, error) {
	parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, 0)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, decl := range parsed.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.CONST && group.Specs[0].(*ast.ValueSpec).Names[0].Name == "Nop" {
			for _, spec := range group.Specs {
				names = append(names, spec.(*ast.ValueSpec).Names[0].Name)
			}
		}
	}
	return names, nil
}

// storage says how a formula's operands are kept.
type storage struct {
	slot    func(operand int) string // the Go for an operand that is a slot
	k       string                   // and for a K that is none
	keys    string
	numbers bool // they are kept as numbers, not as bits
}

var assignment = regexp.MustCompile(`([$#])A = ([^;}]+)`)

// spell returns an opcode's formula as Go.
func spell(op ir.Op, s storage) string {
	toBits, toNumber := "%s", "num(%s)"
	if s.numbers {
		toBits, toNumber = "bits(%s)", "%s"
	}
	code := assignment.ReplaceAllStringFunc(ir.Formulas[op], func(statement string) string {
		result := strings.TrimSpace(statement[len("$A = "):])
		switch isNumber := statement[0] == '#'; {
		case isNumber && !s.numbers:
			result = "bits(" + result + ")"
		case !isNumber && s.numbers:
			result = "num(" + result + ")"
		}
		return "@A = " + result
	})
	pairs := []string{"$keys", s.keys}
	for i, letter := range []string{"A", "B", "C", "K"} {
		operand := s.k
		if use := op.Uses()[i]; code != "" && (use == ir.ReadsN || use == ir.WritesN) {
			operand = s.slot(i)
		}
		asBits := fmt.Sprintf(toBits, operand)
		pairs = append(pairs, "@"+letter, operand, "$"+letter, asBits, "#"+letter, fmt.Sprintf(toNumber, operand), "%"+letter, "int64("+asBits+")")
	}
	return strings.NewReplacer(pairs...).Replace(code)
}

func jumps(op ir.Op) bool { return op.Uses()[2] == ir.JumpsTo }

func machineCases(names []string) string {
	var out strings.Builder
	slot := func(operand int) string { return "n[" + [...]string{"a(in)", "b(in)", "c(in)", "in.K"}[operand] + "]" }
	for op, name := range names {
		code := spell(ir.Op(op), storage{slot: slot, k: "in.K", keys: "m.Cells.Keys"})
		if code == "" {
			continue
		}
		if jumps(ir.Op(op)) {
			code = "if " + code + " {\npc = int(c(in))\n}"
		}
		fmt.Fprintf(&out, "case ir.%s:\n%s\ncontinue\n", name, code)
	}
	return out.String()
}

const kernelsHead = `// Code generated from ir.Formulas. DO NOT EDIT.

package lanes

import (
	"math"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

`

// kernels writes a function for each formula, so that each loop has the processor's registers to itself.
func kernels(names []string) string {
	var functions, computes, tests strings.Builder
	for op, name := range names {
		var setUp []string
		slot := func(operand int) string {
			if ir.Op(op).Uses()[operand] == ir.WritesN {
				setUp = append(setUp, "out := o.out\n_ = out[0]")
				return "out[i]"
			}
			v := string("abck"[operand])
			setUp = append(setUp, fmt.Sprintf("%s := o.reads[%d]\n_ = %[1]s[0]", v, operand))
			return v + "[i]"
		}
		code := spell(ir.Op(op), storage{slot: slot, k: "constant", keys: "o.keys", numbers: true})
		if code == "" {
			continue
		}
		if strings.Contains(code, "constant") {
			setUp = append(setUp, "constant := in.Float()")
		}
		in := "in"
		if !strings.Contains(code+strings.Join(setUp, ""), "in.") {
			in = "_"
		}
		if jumps(ir.Op(op)) {
			fmt.Fprintf(&tests, "ir.%s: test%[1]s,\n", name)
			fmt.Fprintf(&functions, "func test%s(%s *ir.Instr, o *operands, lanes []uint8) (taken uint8) {\n%s\nfor _, i := range lanes {\nvar jumps uint8\nif %s {\njumps = 1\n}\no.jumps[i] = jumps\ntaken += jumps\n}\nreturn taken\n}\n\n", name, in, strings.Join(setUp, "\n"), code)
		} else {
			fmt.Fprintf(&computes, "ir.%s: compute%[1]s,\n", name)
			fmt.Fprintf(&functions, "func compute%s(%s *ir.Instr, o *operands, lanes []uint8) {\n%s\nfor _, i := range lanes {\n%s\n}\n}\n\n", name, in, strings.Join(setUp, "\n"), code)
		}
	}
	return kernelsHead +
		"// computes holds, by opcode, the function that sets o.out in some lanes.\nvar computes = [ir.Ops]func(*ir.Instr, *operands, []uint8){\n" + computes.String() + "}\n\n" +
		"// tests holds, by opcode, the function that sets o.jumps in some lanes, and counts those that jump.\nvar tests = [ir.Ops]func(*ir.Instr, *operands, []uint8) uint8{\n" + tests.String() + "}\n\n" +
		functions.String()
}
