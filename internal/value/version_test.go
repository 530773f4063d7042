package value

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

// Each version is made from any earlier one, and none may change afterwards.
func TestVersionsOfAnObjectShareStorageUnseen(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	versions, models := []Value{Seal(New(Object, 0))}, []Value{Freeze(New(Object, 0))}
	for n := range 1500 {
		from := len(versions) - 1
		if r.IntN(20) == 0 {
			from -= r.IntN(min(from+1, 5))
		}
		k, item := OfString(strconv.Itoa(r.IntN(n/2+1))), OfNumber(float64(n))
		if r.IntN(10) == 0 {
			item = Seal(OfList(item))
		}
		next, model := With(versions[from], k, item), Put(clone(models[from]), k, item)
		if r.IntN(100) == 0 {
			next, model = Seal(Remove(next, k)), Remove(model, k)
		}
		versions, models = append(versions, next), append(models, Freeze(model))
	}
	for i, v := range versions {
		if !models[i].Equal(v) || i%50 == 0 && v.String() != models[i].String() || BulkOf(v) != BulkOf(models[i]) {
			t.Fatalf("version %d differs from its model", i)
		}
	}
}

func TestVersionsOfAListShareStorageUnseen(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	versions, models := []Value{Seal(OfList())}, [][]Value{nil}
	for n := range 3000 {
		from := len(versions) - 1 - r.IntN(min(len(versions), 1+r.IntN(40)/38))
		list, model, item := versions[from], slices.Clone(models[from]), OfNumber(float64(n))
		switch i := r.IntN(len(model) + 1); {
		case i == len(model) || r.IntN(8) == 0:
			list, model = Append(list, item), append(model, item)
		case r.IntN(50) == 0:
			list, model = RemoveAt(list, int64(i)), slices.Delete(model, i, i+1)
		default:
			list, model[i] = SetAt(list, int64(i), item), item
		}
		if i := r.IntN(len(model) + 1); i < len(model) && !list.At(i).Equal(model[i]) {
			t.Fatalf("item %d of version %d is %v, want %v", i, n, list.At(i), model[i])
		}
		versions, models = append(versions, Freeze(list)), append(models, model)
	}
	for i, v := range versions {
		if want := OfList(models[i]...); !v.Equal(want) || BulkOf(v) != BulkOf(want) {
			t.Fatalf("version %d differs from its model", i)
		}
	}
}
