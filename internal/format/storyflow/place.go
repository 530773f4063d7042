package storyflow

import (
	"cmp"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// place is a variable as a node names it: a local, a global, or a field of a character or data asset.
type place struct {
	read  func() ir.Val
	write func(ir.Val)
	// change replaces a list with what f makes of it, in place where it can, and returns that.
	change func(f func(ir.Val) ir.Val) ir.Val
}

// byCopy completes a place whose lists cannot be changed in place.
func (l *lowering) byCopy(read func() ir.Val, write func(ir.Val)) *place {
	return &place{read, write, func(f func(ir.Val) ir.Val) ir.Val {
		changed := f(l.frozen(read())).Shared()
		write(changed)
		return changed
	}}
}

// frozen returns a list that changing leaves its other holders alone.
func (l *lowering) frozen(list ir.Val) ir.Val {
	kept := l.b.Temp(value.List)
	l.b.Assign(kept, list)
	return kept.Val()
}

// nowhere is the place of something that is not there: reads give zero and writes do nothing.
func (l *lowering) nowhere(n *node, d *diag.Diagnostic) *place {
	l.report(n, d)
	return l.byCopy(func() ir.Val { return ir.Zero(value.Any) }, func(ir.Val) {})
}

// declared returns the local or global that a node names, or nil.
func (l *lowering) declared(n *node) *ir.Var {
	id := n.field("variable").Str()
	if n.field("isGlobal").True() {
		if slot, ok := l.globals[id]; ok {
			return &l.b.Shared[slot]
		}
	} else if i, ok := l.locals[id]; ok {
		return &l.Unit.Vars[i]
	}
	return nil
}

func variablePlace(l *lowering, n *node) *place {
	b, v := l.b, l.declared(n)
	if v == nil {
		d := diag.Warnf(diag.Eval, "the node names a variable %q that is not declared", n.field("variable").Str())
		p := l.nowhere(n, diag.Mended(d, "choose its variable again"))
		if strings.HasPrefix(n.kind, "get") { // to the checker it is like any other name that is read and never set
			noted := diag.As(d, diag.Warning)
			noted.Code, b.Findings[len(b.Findings)-1] = diag.NeverSet, noted
		}
		return p
	}
	reg := v.Reg
	if n.field("isGlobal").True() {
		p := l.byCopy(func() ir.Val { return b.Read(reg.Index) }, func(x ir.Val) { b.Write(reg.Index, b.Convert(x, reg.Kind)) })
		if reg.Kind == value.List {
			p.change = l.changeShared(reg.Index)
		}
		return p
	}
	local := l.locals[n.field("variable").Str()]
	p := l.byCopy(reg.Val, func(x ir.Val) {
		b.Assign(reg, x)
		b.Wrote(local)
	})
	if reg.Kind == value.List {
		p.change = func(f func(ir.Val) ir.Val) ir.Val {
			b.Set(reg, f(reg.Val()))
			b.Wrote(local)
			return reg.Val()
		}
	}
	return p
}

// changeShared is the change of a place that is a list in a shared slot.
func (l *lowering) changeShared(slot int32) func(func(ir.Val) ir.Val) ir.Val {
	return func(f func(ir.Val) ir.Val) ir.Val {
		changed := f(l.b.Def(value.List, ir.Instr{Op: ir.Own, B: slot})).Shared()
		l.b.Emit(ir.Instr{Op: ir.Store, X: 1, A: slot, B: changed.Index})
		return changed
	}
}

func reader(kind func(*lowering, *node) value.Kind, where func(*lowering, *node) *place) *spec {
	return &spec{
		place: where,
		data:  func(l *lowering, n *node, _ string) ir.Val { return l.b.Convert(where(l, n).read(), kind(l, n)) },
		kinds: func(l *lowering, n *node) []value.Kind { return []value.Kind{kind(l, n)} },
	}
}

// writer adds a step to a reader. Source returns what to write, and false to write nothing.
func writer(get *spec, source func(*lowering, *node) (ir.Val, bool)) *spec {
	set := *get
	set.step = func(l *lowering, n *node) {
		if v, ok := source(l, n); ok {
			get.place(l, n).write(v)
		}
		l.reroll()
		l.goOn(n, "1")
	}
	return &set
}

func always(kind value.Kind) func(*lowering, *node) value.Kind {
	return func(*lowering, *node) value.Kind { return kind }
}

func addVariableNodes(x, t string) {
	if t == "dataAsset" {
		x += "Ref"
	}
	specs["get"+x], specs["get"+x+"Array"] = reader(always(kindOf(t)), variablePlace), reader(always(value.List), variablePlace)
	specs["set"+x] = writer(specs["get"+x], func(l *lowering, n *node) (ir.Val, bool) { return l.input(n, t, "*", "value"), true })
	specs["set"+x+"Array"] = writer(specs["get"+x+"Array"], func(l *lowering, n *node) (ir.Val, bool) {
		w := n.wireInto(t + "-array-*")
		return l.collection(n, w, value.List), w != nil
	})
}

// fieldPlace is the place of a field of a record that is named at run time.
func (l *lowering) fieldPlace(record ir.Val, access ir.Access) *place {
	b, index := l.b, uint64(len(l.b.Accesses))
	b.Accesses, record = append(b.Accesses, access), b.Tagged(record).Shared()
	return l.byCopy(
		func() ir.Val { return b.Def(value.Any, ir.Instr{Op: ir.Field, B: record.Index, K: index}) },
		func(x ir.Val) { b.Emit(ir.Instr{Op: ir.SetField, A: b.Tagged(x).Index, B: record.Index, K: index}) })
}

// character returns the path of the character that a node names by id or by path.
func (l *lowering) character(n *node, idKey, pathKey string) string {
	if r := l.b.Records.Find(n.field(idKey).Str()); r != nil {
		return r.Name
	}
	return n.field(pathKey).Str()
}

// recordInput returns the record that a wire names. A step evaluates the wire only when control is there:
// as data, it is read through the record that it last used.
func (l *lowering) recordInput(n *node, w *wire) ir.Val {
	if n.spec.step == nil {
		return l.b.Convert(l.wired(n, w), value.String)
	}
	last := l.keep(n, "record", value.String)
	if l.current == n && !l.reading {
		l.reading = true
		l.b.Assign(last, l.wired(n, w))
		l.reading = false
	}
	return last.Val()
}

func (l *lowering) characterAccess(n *node) ir.Access {
	name := cmp.Or(n.field("variable").Str(), n.field("variableName").Str())
	return ir.Access{Kind: ir.OfCharacter, Name: name, Default: l.character(n, "characterId", "characterPath")}
}

// statedKind returns the kind that a character or asset node says its variable has.
func statedKind(_ *lowering, n *node) value.Kind { return shape(n.json, "variableType").Kind }

// storedKind is statedKind for reading a character. The plugins go by the stored value there, so an array is one whether or not the node says so.
func storedKind(l *lowering, n *node) value.Kind {
	stated, access := statedKind(l, n), l.characterAccess(n)
	switch field := l.b.Records.Find(access.Default).Field(access.Name); {
	case stated >= value.List:
		return stated
	case n.wireInto("character-character-input") != nil:
		return value.Any
	case field != nil && field.Kind == value.List:
		return value.List
	}
	return stated
}

func characterPlace(l *lowering, n *node) *place {
	b, access := l.b, l.characterAccess(n)
	path := access.Default
	if w := n.wireInto("character-character-input"); w != nil {
		return l.fieldPlace(l.recordInput(n, w), access)
	}
	field := b.Records.Find(path).Field(access.Name)
	if field == nil {
		return l.nowhere(n, access.Missing(path))
	}
	p := l.byCopy(func() ir.Val { return b.Read(field.Index) }, func(x ir.Val) { b.Write(field.Index, b.CopyOf(b.Convert(x, field.Kind))) })
	if field.Kind == value.List && field.Choices == nil && field.Element == shape(n.json, "variableType").Element { // else each item must be fitted
		p.change = l.changeShared(field.Index)
	}
	return p
}

func (l *lowering) assetInput(n *node) ir.Val {
	if w := n.wireInto("dataAsset-asset"); w != nil {
		return l.recordInput(n, w)
	}
	return ir.Text(n.field("assetId").Str())
}

func assetPlace(l *lowering, n *node) *place {
	access := ir.Access{Kind: ir.OfAsset, ID: n.field("variableId").Str(), Name: n.field("variable").Str(), Want: shape(n.json, "variableType")}
	return l.fieldPlace(l.assetInput(n), access)
}

// typedInput returns the wire with that tag that has a character or asset node's type.
func typedInput(n *node, tag string) *wire {
	switch v := shape(n.json, "variableType"); v.Kind {
	case value.Map:
		return n.mapWire(tag)
	case value.List:
		return n.wireInto(v.Type + "-array-" + tag)
	default:
		return n.wireInto(v.Type + "-" + tag)
	}
}

func addRecordNodes() {
	get := func(kind func(*lowering, *node) value.Kind, where func(*lowering, *node) *place) *spec {
		s := reader(kind, where)
		read := s.data
		s.data = func(l *lowering, n *node, pin string) ir.Val {
			if l.held[n.number] { // a map comes as a copy, which a reader that only looks cannot tell
				return l.b.CopyOf(read(l, n, pin))
			}
			return read(l, n, pin)
		}
		return s
	}
	specs["getCharacterVar"], specs["getDataAssetVariable"] = get(storedKind, characterPlace), get(statedKind, assetPlace)
	specs["setCharacterVar"] = writer(specs["getCharacterVar"], func(l *lowering, n *node) (ir.Val, bool) {
		if statedKind(l, n) < value.List {
			return l.input(n, cmp.Or(n.field("variableType").Str(), "string"), "input", "value"), true
		}
		w := typedInput(n, "input")
		return l.collection(n, w, statedKind(l, n)), w != nil
	})
	specs["setDataAssetVariable"] = writer(specs["getDataAssetVariable"], func(l *lowering, n *node) (ir.Val, bool) {
		w := typedInput(n, "2")
		if w == nil {
			l.report(n, diag.Warnf(diag.BadWire, "no value of the variable's type is wired in, so nothing is written"))
		}
		return l.collection(n, w, statedKind(l, n)), w != nil
	})
	specs["getDataAsset"] = data(value.String, func(_ *lowering, n *node) ir.Val { return ir.Text(n.field("assetId").Str()) })
	specs["getDataAssetVariableNames"] = data(value.List, func(l *lowering, n *node) ir.Val {
		return l.b.Convert(l.fieldPlace(l.assetInput(n), ir.Access{Kind: ir.FieldNames}).read(), value.List)
	})
}
