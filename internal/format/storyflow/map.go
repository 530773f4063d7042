package storyflow

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

func column(keys bool) ir.Func {
	return ir.Func{Linear: true, Run: func(m, _, _ value.Value) value.Value {
		list := value.New(value.List, m.Len())
		for k, v := range m.All() {
			if keys {
				v = k
			}
			list = value.Append(list, v)
		}
		return list
	}}
}

var (
	keysOf, valuesOf = column(true), column(false)
	entryOf          = ir.Func{Run: func(m, k, _ value.Value) value.Value { v, _ := m.Get(k); return v }}
	hasKey           = ir.Func{Run: func(m, k, _ value.Value) value.Value { _, ok := m.Get(k); return value.OfBool(ok) }}
	putEntry         = ir.Func{Run: func(m, k, v value.Value) value.Value { return value.Put(m, value.Written(k), value.Written(v)) }}
	removeKey        = ir.Func{Run: func(m, k, _ value.Value) value.Value { return value.Remove(m, k) }}
	aliasOf          = ir.Func{Run: func(m, _, _ value.Value) value.Value { return value.Alias(m) }}
)

// mapWire returns the wire into the map input with that tag, whatever its key and value types say.
func (n *node) mapWire(tag string) *wire {
	for i := range n.in {
		if pin := n.in[i].pin; strings.HasPrefix(pin, "map-") && strings.HasSuffix(pin, "-"+tag) {
			return &n.in[i]
		}
	}
	return nil
}

func (n *node) keyType() string   { return n.field("keyType").Str() }
func (n *node) valueType() string { return n.field("valueType").Str() }

// onlyLooks reports whether a node reads a map without keeping or changing it.
func (n *node) onlyLooks() bool {
	return slices.Contains([]string{"getMapValue", "hasMapKey", "mapSize", "mapKeys", "mapValues", "forEachMap"}, n.kind)
}

func (l *lowering) mapInput(n *node, tag string) ir.Val {
	return l.b.Slot(l.collection(n, n.mapWire(tag), value.Map)).Shared()
}

// mapEntry returns the value under a key, and whether there is one.
func (l *lowering) mapEntry(n *node) []ir.Val {
	m := l.mapInput(n, "1")
	key := l.b.Tagged(l.input(n, n.keyType(), "2", "key")).Shared()
	return []ir.Val{l.b.Convert(l.b.Apply(&entryOf, value.Any, m, key), kindOf(n.valueType())), l.b.Apply(&hasKey, value.Bool, m, key)}
}

// mapVariable returns the node of the variable that a chain of changes starts from, or nil.
func (l *lowering) mapVariable(n *node) *node {
	if root, ok := l.roots[n.number]; ok {
		return root
	}
	l.roots[n.number] = nil // a chain that is a cycle starts nowhere
	var root *node
	if w := n.mapWire("2"); w != nil && w.node >= 0 {
		switch from := &l.nodes[w.node]; from.kind {
		case "getMap", "setMap":
			root = from
		case "setMapValue", "removeMapKey", "clearMap":
			root = l.mapVariable(from)
		}
	}
	l.roots[n.number] = root
	return root
}

func changeMap(change *ir.Func, inputs int) *spec {
	f := &ir.Func{Run: change.Run, Linear: change.Linear, Effects: ir.Steers} // it changes the map for all who hold it
	return &spec{
		data: func(l *lowering, n *node, _ string) ir.Val {
			if root := l.mapVariable(n); root != nil {
				return variablePlace(l, root).read()
			}
			return l.keep(n, "map", value.Map).Val()
		},
		step: func(l *lowering, n *node) {
			m := l.mapInput(n, "2")
			args := []ir.Val{m}
			if inputs > 0 {
				args = append(args, l.input(n, n.keyType(), "3", "key"))
			}
			if inputs > 1 {
				args = append(args, l.input(n, n.valueType(), "4", "value"))
			}
			l.b.Emit(ir.Instr{Op: ir.Mutate, A: m.Index})
			l.b.Apply(f, value.Map, args...)
			if root := l.mapVariable(n); root == nil {
				l.b.Set(l.keep(n, "map", value.Map), l.b.Apply(&aliasOf, value.Map, m))
			} else if v := l.declared(root); v != nil && v.Kind == value.Map {
				l.announce(root, m)
			}
			l.reroll()
			l.goOn(n, "1")
		},
	}
}

// announce tells the host, and the history, that the map in a variable has changed.
func (l *lowering) announce(variable *node, m ir.Val) {
	if variable.field("isGlobal").True() {
		l.b.Emit(ir.Instr{Op: ir.Store, X: 1, A: l.declared(variable).Index, B: m.Index})
	} else {
		l.b.Wrote(l.locals[variable.field("variable").Str()])
	}
}

func addMapNodes() {
	specs["getMap"] = reader(always(value.Map), variablePlace)
	specs["setMap"] = writer(specs["getMap"], func(l *lowering, n *node) (ir.Val, bool) {
		return l.b.Apply(&aliasOf, value.Map, l.mapInput(n, "2")), n.mapWire("2") != nil
	})
	specs["getMapValue"] = data(value.Any, nil) // see mapEntry
	specs["getMapValue"].kinds = func(_ *lowering, n *node) []value.Kind { return []value.Kind{kindOf(n.valueType()), value.Bool} }
	specs["hasMapKey"] = data(value.Bool, func(l *lowering, n *node) ir.Val { return l.mapEntry(n)[1] })
	specs["mapSize"] = data(value.Int, func(l *lowering, n *node) ir.Val { return l.size(l.mapInput(n, "1")) })
	for name, f := range map[string]*ir.Func{"mapKeys": &keysOf, "mapValues": &valuesOf} {
		specs[name] = data(value.List, func(l *lowering, n *node) ir.Val { return l.b.Apply(f, value.List, l.mapInput(n, "1")) })
	}
	specs["setMapValue"], specs["removeMapKey"], specs["clearMap"] = changeMap(&putEntry, 2), changeMap(&removeKey, 1), changeMap(&emptied, 0)
	specs["forEachMap"] = &spec{
		step: func(l *lowering, n *node) {
			m := l.mapInput(n, "map")
			l.b.Assign(l.keep(n, "values", value.List), l.b.Apply(&valuesOf, value.List, m))
			l.loopOver(n, l.b.Apply(&keysOf, value.List, m))
		},
		data: func(l *lowering, n *node, pin string) ir.Val {
			list, t := "values", n.valueType()
			if strings.HasSuffix(pin, "-key") {
				list, t = "items", n.keyType()
			}
			return l.item(kindOf(t), l.keep(n, list, value.List).Val(), l.loopIndex(n).Val())
		},
	}
}
