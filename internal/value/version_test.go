package value

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

// drawItem returns a number or a text, which repeat, or now and then a list that holds them one or two deep.
func drawItem(r *rand.Rand) Value {
	item := OfNumber(float64(r.IntN(200)))
	if r.IntN(3) == 0 {
		item = OfString(item.String())
	}
	for r.IntN(60) == 0 {
		item = Seal(OfList(item))
	}
	return item
}

// earlier returns the last of so many versions, or now and then one before it.
func earlier(r *rand.Rand, versions int) int {
	if r.IntN(20) == 0 {
		return versions - 1 - r.IntN(min(versions, 5))
	}
	return versions - 1
}

// shrinks reports whether the change with a number is a removal. Collections grow and shrink by turns.
func shrinks(r *rand.Rand, n int) bool { return r.IntN(10) < []int{1, 4, 7}[n/400%3] }

// Each version is made from an earlier one, and none may change afterwards.
func TestVersionsOfAnObjectShareStorageUnseen(t *testing.T) {
	type entry struct{ key, item Value }
	for seed := range uint64(3) {
		r := rand.New(rand.NewPCG(seed, 2))
		versions, models := []Value{Seal(New(Object, 0))}, [][]entry{nil}
		for n := range 2400 {
			from := earlier(r, len(versions))
			object, model := versions[from], slices.Clone(models[from])
			k, item := OfString(strconv.Itoa(r.IntN(400))), drawItem(r)
			i := slices.IndexFunc(model, func(e entry) bool { return e.key.Equal(k) })
			if got, has := object.Get(k); has != (i >= 0) || has && !got.Equal(model[i].item) {
				t.Fatalf("seed %d: version %d has %v under %v", seed, from, got, k)
			}
			switch {
			case shrinks(r, n) && len(model) > 0:
				i = r.IntN(len(model))
				object, model = Remove(object, model[i].key), slices.Delete(model, i, i+1)
			case i < 0:
				object, model = With(object, k, item), append(model, entry{k, item})
			default:
				object, model[i].item = With(object, k, item), item
			}
			versions, models = append(versions, Seal(object)), append(models, model)
		}
		for n, v := range versions {
			var ranged []entry
			for k, item := range v.All() {
				ranged = append(ranged, entry{k, item})
			}
			keys, items := Entries(v)
			same := func(a, b entry) bool { return a.key.Equal(b.key) && Same(a.item, b.item) }
			if !slices.EqualFunc(ranged, models[n], same) || len(keys) != len(ranged) || v.Len() != len(ranged) || BulkOf(v) != BulkOf(OfList(items...)) {
				t.Fatalf("seed %d: version %d differs from its model", seed, n)
			}
		}
	}
}

func TestVersionsOfAListShareStorageUnseen(t *testing.T) {
	for seed := range uint64(6) {
		r := rand.New(rand.NewPCG(seed, 4))
		versions, models := []Value{Seal(OfList())}, [][]Value{nil}
		for n := range 2400 {
			from := earlier(r, len(versions))
			list, model, item := versions[from], slices.Clone(models[from]), drawItem(r)
			switch {
			case shrinks(r, n) && len(model) > 0:
				i := []int{0, len(model) - 1, r.IntN(len(model))}[r.IntN(1+int(seed)%3)] // with some seeds, only a queue
				list, model = RemoveAt(list, int64(i)), slices.Delete(model, i, i+1)
			case len(model) > 0 && seed >= 3 && r.IntN(4) == 0:
				i := r.IntN(len(model))
				list, model[i] = SetAt(list, int64(i), item), item
			default:
				list, model = Append(list, item), append(model, item)
			}
			if i := r.IntN(len(model) + 1); !list.At(i).Equal(append(slices.Clip(model), Value{})[i]) {
				t.Fatalf("seed %d: item %d of version %d is %v", seed, i, n, list.At(i))
			}
			if x := drawItem(r); r.IntN(4) == 0 && Index(list, x) != slices.IndexFunc(model, x.Equal) {
				t.Fatalf("seed %d: version %d has %v at %d", seed, n, x, Index(list, x))
			}
			versions, models = append(versions, Freeze(list)), append(models, model)
		}
		for n, v := range versions {
			for i, item := range v.All() {
				if !Same(item, models[n][i.Int()]) {
					t.Fatalf("seed %d: item %v of version %d is %v", seed, i, n, item)
				}
			}
			if want := OfList(models[n]...); !v.Equal(want) || BulkOf(v) != BulkOf(want) {
				t.Fatalf("seed %d: version %d differs from its model", seed, n)
			}
		}
	}
}

func TestRemovingFromALargeCollectionSharesItsStorage(t *testing.T) {
	list, object := New(List, 0), New(Object, 0)
	for i := range 1000 {
		list, object = Append(list, OfInt(int64(i))), SetField(object, strconv.Itoa(i), OfInt(1))
	}
	if !SharesStorage(list, RemoveAt(Freeze(list), 500)) || !SharesStorage(object, Remove(Freeze(object), OfString("500"))) {
		t.Error("a removal has made a copy")
	}
}

func TestAVersionKnowsTheKindsOfItsItems(t *testing.T) {
	numbers := Zero(List)
	for i := range 1000 {
		numbers = Extend(numbers, OfInt(int64(i)))
	}
	added, replaced := Extend(numbers, OfString("a")), SetAt(numbers, 5, OfString("a"))
	for i, c := range []struct {
		list Value
		want bool
	}{{numbers, true}, {added, false}, {replaced, false}, {RemoveAt(added, 0), false}, {RemoveAt(added, 1000), true}, {SetAt(replaced, 5, OfInt(1)), true}} {
		if HoldsOnly(c.list, Int) != c.want || HoldsOnly(c.list, String) {
			t.Errorf("list %d is judged wrongly", i)
		}
	}
}

func TestIndexGoesByEqual(t *testing.T) {
	list := OfList(OfString("3"), OfBool(true), OfNumber(0), OfInt(3), OfNumber(3), OfNumber(1), Value{}, OfList(OfInt(1)), OfInt(1<<60+1))
	for _, x := range append(slices.Clone(Elements(list)), OfInt(0), OfInt(1), OfInt(1<<60), OfNumber(1<<60), OfString(""), OfList(OfNumber(1))) {
		if got, want := Index(list, x), slices.IndexFunc(Elements(list), x.Equal); got != want {
			t.Errorf("%v is at %d, want %d", x, got, want)
		}
	}
}
