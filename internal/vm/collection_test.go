package vm_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/vm"
)

// A few items are added and cut one by one, and more by copying. Both must give the same list, and leave the earlier ones.
func TestCuttingAndJoiningALargeList(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	number := func(n int) value.Value { return value.OfNumber(float64(n)) }
	lists, models := []value.Value{value.Zero(value.List)}, [][]value.Value{nil}
	for n := range 1000 {
		model, op, operand := slices.Clone(models[n]), ir.Minus, number(r.IntN(300))
		switch kind := r.IntN(3); {
		case kind == 0 || len(model) < 100:
			added := make([]value.Value, r.IntN(14))
			for i := range added {
				added[i] = number(r.IntN(300))
			}
			op, operand, model = ir.Plus, value.OfList(added...), append(model, added...)
		case kind == 1:
			from, to := r.IntN(6), len(model)-r.IntN(6)
			op, operand, model = ir.Slice, value.OfList(number(from), number(to)), model[from:to]
		case slices.ContainsFunc(model, operand.Equal):
			i := slices.IndexFunc(model, operand.Equal)
			model = slices.Delete(model, i, i+1)
		}
		list, fault := vm.Fold(op, lists[n], operand)
		if fault != "" {
			t.Fatal(fault)
		}
		lists, models = append(lists, list), append(models, model)
	}
	for n, list := range lists {
		if want := value.OfList(models[n]...); !list.Equal(want) {
			t.Fatalf("version %d is %v, want %v", n, list, want)
		}
	}
}
