package vm_test

import (
	"math"
	"testing"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/vm"
)

// compute lowers an expression of one integer, and runs it.
func compute(x int64, build func(b *lower.Builder, x ir.Val) ir.Val) int64 {
	b, u := lower.NewBuilder(nil), &ir.Unit{}
	b.Declare(u)
	in, out, node := u.Alloc(value.Int, value.OfInt(x)), u.Alloc(value.Int, value.Value{}), b.AddNode(ir.Node{})
	b.Begin(u)
	b.BeginNode(node)
	b.Set(out, build(b, in.Val()))
	b.Emit(ir.Instr{Op: ir.End})
	b.Finish()
	m := vm.Machine{Env: new(vm.Env), Code: b.Code, Slots: &state.Slots{N: u.N}, PC: b.Nodes[node].PC, Budget: 1}
	m.Run()
	return int64(u.N[out.Index])
}

func TestTheQuickFormsOfIntegerOperationsAreExact(t *testing.T) {
	edges := []int64{math.MinInt64, -1 << 32, -7, -1, 0, 1, 2, 3, 7, 9973, 1<<31 - 1, 1 << 31, 1<<31 + 1, 1<<32 - 1, 1 << 32, math.MaxInt64}
	truth := map[bool]int64{true: 1}
	for _, x := range edges {
		for _, k := range edges {
			constant := ir.Constant(value.OfInt(k))
			check := func(name string, want int64, build func(b *lower.Builder, x ir.Val) ir.Val) {
				if got := compute(x, build); got != want {
					t.Errorf("%s is %d, want %d, for x = %d and k = %d", name, got, want, x, k)
				}
			}
			right := func(op ir.Op, result value.Kind) func(*lower.Builder, ir.Val) ir.Val {
				return func(b *lower.Builder, x ir.Val) ir.Val { return b.Binary(op, result, x, constant) }
			}
			check("x - k", x-k, right(ir.IntSub, value.Int))
			check("x < k", truth[x < k], right(ir.IntLess, value.Bool))
			check("x <= k", truth[x <= k], right(ir.IntLessEq, value.Bool))
			check("k <= x", truth[k <= x], func(b *lower.Builder, x ir.Val) ir.Val { return b.Binary(ir.IntLessEq, value.Bool, constant, x) })
			times := func(b *lower.Builder, x ir.Val) ir.Val { return b.Binary(ir.IntMul, value.Int, x, constant) }
			check("x*k + x", x*k+x, func(b *lower.Builder, x ir.Val) ir.Val { return b.Binary(ir.IntAdd, value.Int, times(b, x), x) })
			check("x - x*k", x-x*k, func(b *lower.Builder, x ir.Val) ir.Val { return b.Binary(ir.IntSub, value.Int, x, times(b, x)) })
			check("x*k - x", x*k-x, func(b *lower.Builder, x ir.Val) ir.Val { return b.Binary(ir.IntSub, value.Int, times(b, x), x) })
			if k == 0 {
				continue
			}
			check("x / k", x/k, right(ir.IntDiv, value.Int))
			check("x % k", x%k, right(ir.IntMod, value.Int))
		}
	}
}
