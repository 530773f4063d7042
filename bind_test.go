package weft_test

import (
	"math"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
)

type boundItem struct {
	Count int
	own   string
}

type boundPack struct {
	Items  []boundItem
	Coins  map[string]int
	Worn   *boundItem
	Colour [2]uint8
	Size   struct{ W, H float64 }
}

func bindPack(t *testing.T, files ...string) (*host, weft.Entity, *boundPack) {
	h := newHost(t, nil, weft.Options{}, files...)
	pack := &boundPack{Items: []boundItem{{1, "kept"}}, Worn: &boundItem{Count: 2}}
	e, err := h.World().Spawn("e", weft.Components{"Pack": map[string]any{"items": []map[string]int{{"count": 99}}}})
	h.ok(err)
	h.ok(h.World().Bind(e, "Pack", pack))
	return h, e, pack
}

func TestPathsLeadIntoBoundSlicesMapsAndPointers(t *testing.T) {
	h, e, pack := bindPack(t, "g.esgraph", `
		tick = event.update then>add
		add = property.set path=Pack.items.0.count value<sum
		sum = math.add a<have.value b<worn.value
		have = property.get path=Pack.items.0.count
		worn = property.get path=Pack.worn.count`)
	w := h.World()
	h.ok(w.AddComponent(e, "ScriptGraphAgent", map[string]string{"graph": "g.esgraph"}))
	h.after(16)
	pack.Worn = &boundItem{Count: 10}
	h.after(16)
	same(t, "the item", pack.Items[0], boundItem{13, "kept"})
	h.ok(w.Set(e, "Pack.coins.gold", 4))
	h.ok(w.Set(e, "Pack.worn.count", 5))
	h.ok(w.Set(e, "Pack.colour", []int{6, 7}))
	h.ok(w.Set(e, "Pack.size", map[string]int{"w": 8}))
	same(t, "the Go fields", [...]int{pack.Coins["gold"], pack.Worn.Count, int(pack.Colour[1]), int(pack.Size.W)}, [...]int{4, 5, 7, 8})
}

func TestAnObjectOfBoundFieldsCanBeRead(t *testing.T) {
	h, e, pack := bindPack(t)
	pack.Size.H = 3
	same(t, "the object", h.World().Get(e, "Pack.size").String(), `{"h":3,"w":0}`)
}

func TestAWriteThatIsNotMadeIsAnError(t *testing.T) {
	h, e, pack := bindPack(t)
	w := h.World()
	h.ok(w.AddComponent(e, "Transform", nil))
	for path, v := range map[string]any{
		"Pack.colour.0": 256, "Pack.colour": []int{1, -1}, "Pack.items.1.count": 1, "Pack.items": []any{"x"}, "Pack.size": 1,
		"Transform.position.q": 1, "Transform.position.x": math.NaN(), "Transform": nil,
	} {
		if w.Set(e, path, v) == nil {
			t.Errorf("%s took %v", path, v)
		}
	}
	same(t, "the colour", pack.Colour, [2]uint8{})
	same(t, "the item", pack.Items[0], boundItem{1, "kept"})
}

func TestAComponentThatCouldDoNothingIsRefused(t *testing.T) {
	h, e, _ := bindPack(t)
	w := h.World()
	_, err := w.Spawn("door", weft.Components{"ScriptGraphAgent": "door.esgraph"})
	for i, err := range []error{
		err, w.AddComponent(e, "Bag", []int{1}), w.AddComponent(e, "a.b", nil), w.AddComponent(e, "Transform", struct{ Position [3]int }{}),
		w.Bind(e, "ScriptGraphAgent", &struct{ Graph string }{}),
	} {
		if err == nil {
			t.Errorf("call %d gave no error", i)
		}
	}
}

func TestAddingAComponentEndsItsBinding(t *testing.T) {
	h, e, _ := bindPack(t)
	h.ok(h.World().AddComponent(e, "Pack", map[string]any{"worn": "hat"}))
	same(t, "the component", h.World().Get(e, "Pack").String(), `{"worn":"hat"}`)
}

func TestABindingNeverPassesToAnotherEntity(t *testing.T) {
	other := newHost(t, nil, weft.Options{})
	stranger := other.spawn("stranger", "")
	save, err := other.Save()
	other.ok(err)

	h, e, _ := bindPack(t)
	same(t, "the handle in the other playthrough", stranger, e)
	h.ok(h.Load(save))
	same(t, "the stranger's pack", h.World().Get(stranger, "Pack").String(), "")
}

func TestABindingLastsThroughAReload(t *testing.T) {
	h, e, pack := bindPack(t)
	edited, err := weft.Load(sketch.Folder(), nil)
	h.ok(err)
	next, err := h.Reload(edited)
	h.ok(err)
	h.ok(next.World().Set(e, "Pack.size.w", 4))
	same(t, "the Go field", pack.Size.W, 4)
}

type place struct{ Position struct{ X, Y float64 } }

func at(x float64) weft.Components {
	return weft.Components{"Transform": map[string]any{"position": map[string]float64{"x": x, "y": 5}}}
}

func TestBindKeepsTheValuesThatTheComponentHad(t *testing.T) {
	h := newHost(t, nil, weft.Options{})
	e, err := h.World().Spawn("e", at(160))
	h.ok(err)
	var mine place
	mine.Position.Y = 9
	h.ok(h.World().Bind(e, "Transform", &mine))
	same(t, "the position", [2]float64{mine.Position.X, mine.Position.Y}, [2]float64{160, 9})

	mine.Position.X = 0
	later, fresh := newHost(t, nil, weft.Options{}), place{}
	later.ok(later.Load(h.saved()))
	later.ok(later.World().Bind(e, "Transform", &fresh))
	same(t, "the position in another run", fresh, mine)
}

func TestBindEachFollowsSpawnsLoadsAndRestores(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "spark.esprefab", sketch.Prefab("spark", ""),
		"g.esgraph", "start = event.start then>make\nmake = entity.spawn prefab=spark.esprefab x=7")
	w, places := h.World(), map[string]*place{}
	_, err := w.Spawn("first", at(1))
	h.ok(err)
	h.ok(w.BindEach("Transform", func(w *weft.World, e weft.Entity) any {
		places[w.Name(e)] = new(place)
		return places[w.Name(e)]
	}))
	h.spawn("maker", "g.esgraph")
	h.after(16)
	same(t, "the places", [2]float64{places["first"].Position.X, places["spark"].Position.X}, [2]float64{1, 7})

	places["first"].Position.X = 2
	save := h.saved()
	places["first"].Position.X = 3
	snapshot, err := h.Snapshot()
	h.ok(err)
	w.Despawn(w.Find("first"))
	h.ok(h.Load(save))
	same(t, "the loaded place", places["first"].Position.X, 2)
	h.ok(h.Restore(snapshot))
	same(t, "the restored place", places["first"].Position.X, 3)
	h.ok(w.Set(w.Find("first"), "Transform.position.x", 4))
	same(t, "the place that was set", places["first"].Position.X, 4)
}

func TestAGraphWritesBoundNumbersOfEveryType(t *testing.T) {
	type hitPoints int16
	h := newHost(t, nil, weft.Options{}, "g.esgraph", `
		tick = event.update then>a
		a = property.set path=Body.hp value<sum then>b
		b = property.set path=Body.speed value<sum
		sum = math.add a<get.value b=20000.5
		get = property.get path=Body.hp`)
	var body struct {
		HP    hitPoints
		Speed float32
	}
	e := h.spawn("e", "g.esgraph")
	h.ok(h.World().Bind(e, "Body", &body))
	h.after(16)
	h.after(16, "warning eval e")
	same(t, "the body", [2]float32{float32(body.HP), body.Speed}, [2]float32{20001, 40001.5})
	h.World().Despawn(e)
	h.after(16)
	h.spawn("next", "g.esgraph")
	body.HP = 0
	h.after(16)
	same(t, "the body of an entity that is gone", body.HP, 0)
}
