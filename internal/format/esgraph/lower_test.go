package esgraph_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
)

func lowered(t *testing.T, graph string) []ir.Instr {
	t.Helper()
	p, err := engine.Load(sketch.Folder("g.esgraph", "variables x number\nx = var.get name=x\nstart = event.start then>go\n"+graph), project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p.Code[1 : len(p.Code)-1]
}

// In the listings n0 is x, and * marks an instruction that costs a step.
func TestLowering(t *testing.T) {
	for _, c := range []struct{ name, graph, want string }{
		{"a result goes straight into its variable", "go = var.set name=x value<sum\nsum = math.add a=1 b<x.value", "*add n0 n0 1; leave"},
		{
			"a product and a sum are one instruction", "go = var.set name=x value<sum\nsum = math.add a<x.value b<times\ntimes = math.multiply a<x.value b=3",
			"*muladd n0 n0 n0 3; leave",
		},
		{
			"a loop tests at its foot", "go = flow.while cond<less body>step\nless = compare.less a<x.value b=9\nstep = var.set name=x value=9",
			"*jumpless n0 @5 9; *const n0 0x4022000000000000; *jumpless n0 @2 9; leave; leave",
		},
		{
			"a sequence needs no stack", "go = flow.sequence 0>a 1>b\na = var.set name=x value=0\nb = var.set name=x value=0",
			"*nop; *const n0 0x0; *const n0 0x0; leave",
		},
		{"unless a wire leads back into it", "go = flow.sequence 0>go 1>b\nb = var.set name=x value=0", "push @6; *push @4; jump @2; *const n0 0x0; pop"},
		{
			"a literal path is a column", "go = property.set path=Transform.position.y value<get.value\nget = property.get path=Transform.position.x",
			"*getcell n1 0; setcell n1 1; leave",
		},
	} {
		var listing []string
		for _, in := range lowered(t, c.graph) {
			listing = append(listing, strings.Repeat("*", int(in.Cost))+in.String())
		}
		if got := strings.Join(listing, "; "); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestADeepDiamondLowersToCodeOfItsOwnSize(t *testing.T) {
	const depth = 300
	graph := "n0 = math.random max=1\ngo = flow.sequence 0>set1\n"
	for i := 1; i <= depth; i++ {
		graph += fmt.Sprintf("n%d = math.max a<n%d b<n%[2]d\nset%[1]d = var.set name=x value<n%[1]d then>set%[3]d\n", i, i-1, i+1)
	}
	if size := len(lowered(t, graph)); size > 30*depth {
		t.Errorf("there are %d instructions", size)
	}
}

func TestAChainOfDataWiresHasALimit(t *testing.T) {
	for length, refused := range map[int]bool{lower.MaxChain: false, lower.MaxChain + 1: true} {
		var graph strings.Builder
		graph.WriteString("go = var.set name=x value<n1\n")
		for i := 1; i <= length; i++ {
			fmt.Fprintf(&graph, "n%d = math.abs a<n%d\n", i, i+1)
		}
		if got := slices.ContainsFunc(lowered(t, graph.String()), func(in ir.Instr) bool { return in.Op == ir.Raise }); got != refused {
			t.Errorf("a chain of %d is refused: %v", length, got)
		}
	}
}
