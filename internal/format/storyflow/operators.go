package storyflow

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

func (l *lowering) operands(n *node, t string) (x, y ir.Val) {
	x = l.input(n, t, "1", "value1")
	return x, l.input(n, t, "2", "value2")
}

func addOperatorNodes() {
	opcode := func(name, t string, op ir.Op, result value.Kind, swapped bool) {
		specs[name] = data(result, func(l *lowering, n *node) ir.Val {
			x, y := l.operands(n, t)
			if swapped {
				x, y = y, x
			}
			return l.b.Binary(op, result, x, y)
		})
	}
	for _, row := range []struct {
		name       string
		ints, real ir.Op
		compares   bool
		swapped    bool
	}{
		{name: "plus", ints: ir.IntAdd, real: ir.Add}, {name: "minus", ints: ir.IntSub, real: ir.Sub},
		{name: "multiply", ints: ir.IntMul, real: ir.Mul}, {name: "divide", ints: ir.IntDiv, real: ir.Div},
		{name: "modulo", ints: ir.IntMod, real: ir.Mod},
		{"lessThan", ir.IntLess, ir.Less, true, false}, {"lessThanOrEqual", ir.IntLessEq, ir.LessEq, true, false},
		{"greaterThan", ir.IntLess, ir.Less, true, true}, {"greaterThanOrEqual", ir.IntLessEq, ir.LessEq, true, true},
	} {
		ints, reals := value.Int, value.Number
		if row.compares {
			ints, reals = value.Bool, value.Bool
		}
		opcode(row.name, "integer", row.ints, ints, row.swapped)
		opcode(row.name+"Float", "float", row.real, reals, row.swapped)
	}
	opcode("andBool", "boolean", ir.And, value.Bool, false)
	opcode("orBool", "boolean", ir.Or, value.Bool, false)
	opcode("equalBool", "boolean", ir.IntEqual, value.Bool, false)
	opcode("equalInt", "integer", ir.IntEqual, value.Bool, false)

	function := func(name, t string, f *ir.Func, result value.Kind) {
		specs[name] = data(result, func(l *lowering, n *node) ir.Val {
			x, y := l.operands(n, t)
			return l.b.Apply(f, result, x, y)
		})
	}
	function("equalFloat", "float", &equal, value.Bool)
	function("equalString", "string", &equal, value.Bool)
	function("equalEnum", "enum", &equal, value.Bool)
	function("containsString", "string", &contains, value.Bool)
	function("concatenateString", "string", &ir.Concat, value.String)

	for name, row := range map[string]struct {
		t  string
		op ir.Op
	}{"random": {"integer", ir.Roll}, "randomFloat": {"float", ir.RollFloat}} {
		kind := kindOf(row.t)
		specs[name] = data(kind, func(l *lowering, n *node) ir.Val {
			x, y := l.operands(n, row.t)
			return l.keptRoll(n, kind, func() ir.Val { return l.b.Binary(row.op, kind, x, y) })
		})
		specs[name].random = true
	}
}

// keptRoll returns a random node's value, rolling only if something has happened since it last did.
func (l *lowering) keptRoll(n *node, kind value.Kind, roll func() ir.Val) ir.Val {
	kept, done := l.keepAs(n, ir.Slot{Name: "roll", Reg: ir.Reg{Kind: kind}, Passing: true}, value.Value{}), l.b.NewLabel()
	when := l.keepAs(n, ir.Slot{Name: "rolled", Reg: ir.Reg{Kind: value.Int}, Holds: ir.HoldsEpoch, Passing: true}, value.Value{})
	l.b.Branch(l.b.Binary(ir.IntEqual, value.Bool, when.Val(), l.epoch), true, done)
	l.b.Set(when, l.epoch) // first, so that the slot never holds a roll that counts as stale
	l.b.Set(kept, roll())
	l.b.Bind(done)
	return kept.Val()
}

func addConversionNodes() {
	for name, row := range map[string]struct {
		from string
		to   value.Kind
		f    *ir.Func // nil to convert as a port does
	}{
		"booleanToInt": {"boolean", value.Int, nil}, "booleanToFloat": {"boolean", value.Number, nil},
		"intToBoolean": {"integer", value.Bool, nil}, "floatToBoolean": {"float", value.Bool, nil},
		"intToFloat": {"integer", value.Number, nil}, "floatToInt": {"float", value.Int, nil},
		"intToString": {"integer", value.String, nil}, "enumToString": {"enum", value.String, nil},
		"floatToString": {"float", value.String, &asText},
		"stringToInt":   {"string", value.Int, &leadingInt}, "stringToFloat": {"string", value.Number, &leadingFloat},
		"toUpperCase": {"string", value.String, &upperCase}, "toLowerCase": {"string", value.String, &lowerCase},
		"lengthString": {"string", value.Int, &length},
		"intToEnum":    {"integer", value.Int, nil}, "stringToEnum": {"string", value.String, nil},
	} {
		specs[name] = data(row.to, func(l *lowering, n *node) ir.Val {
			x := l.input(n, row.from, "*", "value")
			if row.f != nil {
				return l.b.Apply(row.f, row.to, x)
			}
			return l.b.Convert(x, row.to)
		})
		specs[name].enum = strings.HasSuffix(name, "ToEnum")
	}
	specs["notBool"] = data(value.Bool, func(l *lowering, n *node) ir.Val {
		return l.b.Unary(ir.Not, value.Bool, l.input(n, "boolean", "*", "value"))
	})
}

// toEnum fits an index or a name to the values of the node that is being fed.
func (l *lowering) toEnum(n, fed *node, x ir.Val) ir.Val {
	var choices []string
	if v := l.declared(fed); v != nil {
		choices = v.Choices
	} else if field := l.b.Records.Find(l.character(fed, "characterId", "characterPath")).Field(fed.field("variable").Str()); field != nil {
		choices = field.Choices
	}
	for _, from := range [...]*node{fed, n} {
		if len(choices) == 0 {
			choices = from.field("enumValues").Strings()
		}
	}
	if len(choices) == 0 || len(n.in) == 0 && !n.field("value").Given() {
		return ir.Text("")
	}
	list := value.New(value.List, len(choices))
	for _, choice := range choices {
		list = value.Append(list, value.OfString(choice))
	}
	return l.b.Apply(&fitEnum, value.String, x, ir.Constant(list))
}

// same is StoryFlow's equality, which lets floats differ by one part in a million.
func same(a, b value.Value) bool {
	if a.Kind() == value.Number {
		x, y := a.Float(), b.Float()
		return x == y || math.Abs(x-y) <= 1e-6*max(math.Abs(x), math.Abs(y))
	}
	return a.Equal(b)
}

func ofText(f func(string) value.Value) ir.Func {
	return ir.Func{Linear: true, Run: func(a, _, _ value.Value) value.Value { return f(a.String()) }}
}

// leading returns the sign and digits at the start of trimmed text, with a fraction and exponent if real is set.
func leading(s string, fraction bool) string {
	s = strings.TrimSpace(s)
	digits := func(i int, signed bool) int {
		if signed && i < len(s) && (s[i] == '+' || s[i] == '-') {
			i++
		}
		return len(s) - len(strings.TrimLeft(s[i:], "0123456789"))
	}
	end := digits(0, true)
	if fraction && strings.HasPrefix(s[end:], ".") {
		end = digits(end+1, false)
	}
	if fraction && end < len(s) && s[end]|0x20 == 'e' {
		if past := digits(end+1, true); s[past-1] >= '0' && s[past-1] <= '9' {
			end = past
		}
	}
	return s[:end]
}

var (
	equal     = ir.Func{Run: func(a, b, _ value.Value) value.Value { return value.OfBool(same(a, b)) }}
	contains  = ir.Func{Linear: true, Run: func(a, b, _ value.Value) value.Value { return value.OfBool(strings.Contains(a.String(), b.String())) }}
	asText    = ofText(value.OfString)
	upperCase = ofText(func(s string) value.Value { return value.OfString(strings.ToUpper(strings.ReplaceAll(s, "ß", "SS"))) })
	lowerCase = ofText(func(s string) value.Value { return value.OfString(strings.ToLower(s)) })
	length    = ofText(func(s string) value.Value {
		units := 0
		for _, r := range s {
			units += utf16.RuneLen(r)
		}
		return value.OfInt(int64(units))
	})
	leadingInt = ofText(func(s string) value.Value {
		i, _ := strconv.ParseInt(leading(s, false), 10, 64) // 0 if there is none, and the nearest if it is too large
		return value.OfInt(i)
	})
	leadingFloat = ofText(func(s string) value.Value {
		f, _ := value.ParseNumber(leading(s, true))
		return value.OfNumber(f)
	})
	fitEnum = ir.Func{Run: func(x, choices, _ value.Value) value.Value {
		if x.Kind() == value.Int {
			return choices.At(int(min(max(x.Int(), 0), int64(choices.Len()-1))))
		}
		return choices.At(int(max(0, indexOf.Run(choices, x, x).Int())))
	}}
)
