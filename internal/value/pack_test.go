package value

import (
	"math/rand/v2"
	"strconv"
	"testing"
)

// drawData returns the same data for the same seed, with or without a packer. There are few keys and values, so that they repeat.
func drawData(r *rand.Rand, p *Packer, depth int) Value {
	size := []int{0, 1, 2, 2, 3, 25}[r.IntN(6)]
	switch kind := r.IntN(6); {
	case depth == 0 || kind == 0:
		return []Value{{}, OfBool(true), OfNumber(1), OfNumber(r.Float64()), p.String(""), p.String("a")}[r.IntN(6)]
	case kind == 1:
		draft := p.Draft(List, size)
		for range size {
			draft = Append(draft, drawData(r, p, depth-1))
		}
		return p.Pack(draft)
	}
	draft := p.Draft(Object, 0)
	for range size {
		draft = p.Put(draft, strconv.Itoa(r.IntN(2*size)), drawData(r, p, depth-1))
	}
	if r.IntN(9) == 0 {
		draft = Remove(draft, OfString("1"))
	}
	return p.Set(p.Pack(draft), strconv.Itoa(r.IntN(3)), drawData(r, p, 0))
}

func TestPackedDataIsAsOrdinaryData(t *testing.T) {
	p := NewPacker(1000)
	var packed, plain []Value
	for seed := range uint64(2000) {
		packed = append(packed, drawData(rand.New(rand.NewPCG(seed, 1)), p, 2))
		plain = append(plain, drawData(rand.New(rand.NewPCG(seed, 1)), nil, 2))
	}
	for i, v := range packed {
		if v.Kind() == Object { // a change to one leaves it, and its neighbours in the table, as they are
			if got, want := Remove(SetField(v, "0", v), OfString("2")), Remove(SetField(plain[i], "0", v), OfString("2")); got.String() != want.String() {
				t.Fatalf("changed, %v is %v", v, got)
			}
		}
	}
	for i, v := range packed {
		if v.String() != plain[i].String() || !v.Equal(plain[i]) || BulkOf(v) != BulkOf(plain[i]) {
			t.Fatalf("got %v, want %v", v, plain[i])
		}
		if before := max(0, i-1); v.Equal(packed[before]) != plain[i].Equal(plain[before]) {
			t.Fatalf("%v and %v are compared wrongly", v, packed[before])
		}
		if place, writable := Reach(v, []string{"0"}); place != nil && (writable || !Same(*place, v.Field("0"))) {
			t.Fatalf("Reach goes astray in %v", v)
		}
	}
}

func TestEqualObjectsArePackedOnce(t *testing.T) {
	p := NewPacker(1000)
	point := func(x float64) Value { return p.Set(p.Set(Value{}, "x", OfNumber(x)), "name", p.String("a")) }
	if a, b := point(1), point(1); !Same(a, b) || Same(a, point(2)) {
		t.Error("equal objects should be one, and others not")
	}
}
