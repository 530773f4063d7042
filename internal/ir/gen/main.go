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
