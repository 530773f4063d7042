package lower

import (
	"strings"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// maxColumns bounds the fields that are kept in columns. Further paths take the general way.
const maxColumns = 256

var binaryVerbs = map[string]ir.Op{
	"math.add": ir.Add, "math.subtract": ir.Sub, "math.multiply": ir.Mul, "math.divide": ir.Div, "math.min": ir.Min, "math.max": ir.Max,
	"math.random": ir.RollFloat, "compare.equal": ir.Equal, "compare.less": ir.Less, "logic.and": ir.And, "logic.or": ir.Or,
}

// CallVerb lowers a use of a verb, and returns its outputs. Args are not yet converted.
// Wanted has a bit for each output that is read; the others may be anything.
func (b *Builder) CallVerb(v *verb.Verb, args []ir.Val, wanted uint64) []ir.Val {
	if v.Builtin {
		if outs, ok := b.builtin(v, args, wanted); ok {
			return outs
		}
	}
	call := ir.VerbCall{Verb: v, Args: args, Column: ir.None, Converted: true}
	for i, arg := range args {
		kind := v.Params[i].Type.Kind()
		isSure := arg.Kind.Unboxed() || arg.IsConst // a tagged slot may hold null
		call.Converted = call.Converted && (kind == value.Any || isSure && arg.Kind == kind)
	}
	if v.Builtin && strings.HasPrefix(v.Name, "property.") {
		call.Property, call.Column = true, b.column(args[0])
	}
	for i, port := range v.Outputs {
		out := ir.Zero(port.Type.Kind())
		if i >= 64 || wanted>>i&1 != 0 {
			out = b.Temp(port.Type.Kind()).Val()
		}
		call.Outs = append(call.Outs, out)
	}
	b.Emit(ir.Instr{Op: ir.Verb, A: int32(len(b.VerbCalls))})
	b.VerbCalls = append(b.VerbCalls, call)
	b.spend(args...)
	return append([]ir.Val(nil), call.Outs...)
}

// column returns the column of a literal property path, or None.
func (b *Builder) column(path ir.Val) int32 {
	name := strings.TrimSpace(path.Const.String())
	_, known := b.interned[internKey{&b.Columns, name}]
	if !path.IsConst || !strings.Contains(name, ".") || !known && len(b.Columns) >= maxColumns {
		return ir.None
	}
	return b.Intern(&b.Columns, name)
}

// columnTakes reports whether SetCell can write a kind of value to a column. The first to ask decides between numbers and booleans.
func (b *Builder) columnTakes(column int32, kind value.Kind) bool {
	if column == ir.None || kind != value.Number && kind != value.Bool {
		return false
	}
	if b.ColumnKinds[column] == value.Any {
		b.ColumnKinds[column] = kind
	}
	return b.ColumnKinds[column] == kind
}

// scalar returns constant text as the number or boolean that prints as that text, and anything else as it is.
func scalar(v ir.Val) ir.Val {
	if v.IsConst && v.Kind == value.String {
		if parsed := source.Loose(v.Const.String()); parsed.Kind().Unboxed() && parsed.String() == v.Const.String() {
			return ir.Constant(parsed)
		}
	}
	return v
}

// builtin lowers the built-in verbs that have opcodes.
func (b *Builder) builtin(v *verb.Verb, args []ir.Val, wanted uint64) ([]ir.Val, bool) {
	const number = value.Number
	arg := func(i int) ir.Val { return b.Convert(args[i], v.Params[i].Type.Kind()) }
	self := func(i int) bool { return args[i].IsConst && args[i].Const.Float() == 0 }
	name := func(i int) string { return value.Convert(args[i].Const, value.String).String() }
	var out ir.Val
	switch op, binary := binaryVerbs[v.Name]; {
	case binary:
		out = b.Binary(op, v.Outputs[0].Type.Kind(), arg(0), arg(1))
	case v.Name == "compare.greater":
		x, y := arg(0), arg(1)
		out = b.Binary(ir.Less, value.Bool, y, x)
	case v.Name == "math.abs":
		out = b.Unary(ir.Abs, number, arg(0))
	case v.Name == "logic.not":
		out = b.Unary(ir.Not, value.Bool, arg(0))
	case v.Name == "math.clamp":
		out = b.Binary(ir.Min, number, b.Binary(ir.Max, number, arg(0), arg(1)), arg(2))
	case v.Name == "math.lerp":
		from := arg(0).Shared()
		out = b.Binary(ir.Add, number, from, b.Binary(ir.Mul, number, b.Binary(ir.Sub, number, arg(1), from), arg(2)))
	case v.Name == "string.concat":
		out = b.Apply(&ir.Concat, value.String, args[0], args[1])
	case v.Name == "entity.self":
		out = b.Def(number, ir.Instr{Op: ir.Self})
	case v.Name == "entity.byName" && args[0].IsConst:
		out = b.Def(number, ir.Instr{Op: ir.Named, B: b.ConstIndex(value.OfString(name(0)))})
	case v.Name == "input.down" && args[0].IsConst:
		out = b.Def(value.Bool, ir.Instr{Op: ir.Key, X: ir.KeyDown, B: b.Intern(&b.Keys, name(0))})
	case v.Name == "input.pressed" && args[0].IsConst:
		out = b.Def(value.Bool, ir.Instr{Op: ir.Key, X: ir.KeyPressed, B: b.Intern(&b.Keys, name(0))})
	case v.Name == "input.axis" && args[0].IsConst && args[1].IsConst:
		out = b.Def(number, ir.Instr{Op: ir.Axis, B: b.Intern(&b.Keys, name(0)), C: b.Intern(&b.Keys, name(1))})
	case v.Name == "global.get" && args[0].IsConst:
		out = b.Def(value.Any, ir.Instr{Op: ir.Shared, B: b.Global(name(0))})
	case v.Name == "global.set" && args[0].IsConst && b.Shared[b.Global(name(0))].Kind < value.List:
		slot := b.Global(name(0))
		b.Write(slot, b.Convert(args[1], b.Shared[slot].Kind))
		return nil, true
	case v.Name == "property.get" && wanted&2 == 0 && b.column(args[0]) != ir.None:
		if self(1) {
			out = b.Def(number, ir.Instr{Op: ir.GetCell, B: b.column(args[0])})
		} else {
			entity := b.Slot(arg(1))
			out = b.Def(number, ir.Instr{Op: ir.FieldOf, B: b.column(args[0]), C: entity.Index}, entity)
		}
		return []ir.Val{out, ir.Text("")}, true
	case v.Name == "property.set" && self(2) && b.columnTakes(b.column(args[0]), scalar(args[1]).Kind):
		b.Emit(ir.Instr{Op: ir.SetCell, A: b.Slot(scalar(args[1])).Index, B: b.column(args[0])})
		return nil, true
	default:
		return nil, false
	}
	return []ir.Val{out}, true
}
