package ink

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/tool/importer/draft"
)

// An ink list becomes a Weft list of its items' names, which is always kept in the order of their values.

func compareItems(a, b *item) int {
	return cmp.Or(cmp.Compare(a.value, b.value), strings.Compare(a.list.name, b.list.name))
}

func listOf(items []*item) draft.Expr {
	var names []draft.Expr
	for _, it := range slices.Compact(slices.SortedStableFunc(slices.Values(items), compareItems)) {
		names = append(names, draft.Text(it.weft))
	}
	return draft.List(names...)
}

// allOf returns the name of a list's every item.
func (s *speller) allOf(l *list) draft.Expr { return draft.Atom(s.library.Use(l.weft)) }

// itemNames returns a list as it is printed.
func (s *speller) itemNames(t valueType, value draft.Expr) draft.Expr {
	for _, l := range t.origins {
		if slices.ContainsFunc(l.items, func(it *item) bool { return it.weft != it.name }) {
			return s.library.Call("list_names", value)
		}
	}
	return value
}

// itemOrList writes one item as its text, which `in` and `-` take as well as a list.
func (s *speller) itemOrList(e *expr) draft.Expr {
	if len(e.items) == 1 {
		return draft.Text(e.items[0].weft)
	}
	return s.expr(e)
}

func (s *speller) listOperator(at draft.At, op string, a, b *expr) draft.Expr {
	byNumber := b.typ.only(isNumber) && (op == "+" || op == "-")
	unsure := !a.typ.only(isList) && !b.typ.only(isList) || b.typ.may(isList) && b.typ.may(isNumber)
	if unsure && op != "==" && op != "!=" && op != "^" && b.typ.may(^isNothing) {
		s.report.Differs(at, "one side of this is a list only at times, and Weft has to know which", "keep lists in variables that hold nothing else, and start those as ()")
	}
	x := s.expr(a)
	switch {
	case b.typ.only(isString) && op != "?" && op != "!?":
		return draft.Binary(s.printedValue(a, x), op, s.expr(b))
	case byNumber && op == "+":
		return s.library.Call("list_shift", x, s.expr(b))
	case byNumber:
		return s.library.Call("list_shift", x, draft.Negative(s.expr(b)))
	case a.typ.only(isList) && b.typ.only(isNumber): // ink finds the item of that value
		return draft.Binary(s.library.Call("list_value", x), op, s.expr(b))
	case op == "?" && b.items != nil:
		return draft.Binary(s.itemOrList(b), "in", x)
	case op == "!?" && b.items != nil:
		return draft.Binary(s.itemOrList(b), "not in", x)
	case op == "-":
		return draft.Binary(x, op, s.itemOrList(b))
	}
	y := s.expr(b)
	switch op {
	case "+":
		return s.library.Call("list_add", x, y)
	case "^":
		return draft.Call("common", x, y)
	case "?":
		return s.library.Call("list_has", x, y)
	case "!?":
		return draft.Not(s.library.Call("list_has", x, y))
	case ">":
		return s.library.Call("list_above", x, y)
	case "<":
		return s.library.Call("list_above", y, x)
	case ">=":
		return s.library.Call("list_from", x, y)
	case "<=":
		return s.library.Call("list_from", y, x)
	}
	return draft.Binary(x, op, y)
}

// itemAt writes Colours(2), or Colours().
func (s *speller) itemAt(e *expr) draft.Expr {
	if e.args == nil {
		return draft.List()
	}
	return s.library.Call("list_item", s.allOf(e.list), s.number(e.args[0]))
}

func (s *speller) listFunction(e *expr) draft.Expr {
	arg := e.args[0]
	switch e.text {
	case "LIST_COUNT":
		return draft.Call("length", s.expr(arg))
	case "LIST_ALL", "LIST_INVERT":
		return s.wholeList(e, arg)
	case "LIST_RANGE":
		least, most := s.expr(e.args[1]), s.expr(e.args[2])
		if e.args[1].typ.only(isList) {
			least = s.library.Call("list_value", s.library.Call("list_min", least))
		}
		if e.args[2].typ.only(isList) {
			most = s.library.Call("list_value", most)
		}
		return s.library.Call("list_range", s.expr(arg), least, most)
	}
	return s.library.Call(strings.ToLower(e.text), s.expr(arg))
}

// wholeList writes LIST_ALL or LIST_INVERT. In ink an empty list remembers which lists its items were of. Here its type has to tell.
func (s *speller) wholeList(e, arg *expr) draft.Expr {
	t, ifEmpty := arg.typ, draft.List()
	switch {
	case len(t.origins) == 1 && !t.may(isBlank) && e.text == "LIST_ALL" && !usesOf(arg).effects:
		return s.allOf(t.origins[0])
	case len(t.origins) == 1 && !t.may(isBlank):
		ifEmpty = s.allOf(t.origins[0])
	case !t.may(isEmptied) || t.origins == nil:
	case arg.op == opName && arg.variable != nil && arg.variable.list != nil:
		ifEmpty = s.allOf(arg.variable.list)
		if len(t.origins) > 1 {
			s.report.Warn(e.At, "this variable may hold items of other lists. While it is empty Weft takes it for its own list, and ink for those of its last items", "")
		}
	default:
		if len(t.origins) == 1 {
			ifEmpty = s.allOf(t.origins[0])
		}
		s.report.Differs(e.At, "in ink an empty list remembers which lists its last items were of, and here that cannot be told beforehand", "name the list itself, as in LIST_ALL(Colours)")
	}
	if e.text == "LIST_INVERT" && len(t.origins) == 1 && !t.may(isBlank) {
		return draft.Binary(ifEmpty, "-", s.expr(arg))
	}
	return s.library.Call(strings.ToLower(e.text), s.expr(arg), ifEmpty)
}

// printListTables writes what the library's functions need to know of the story's lists.
func (s *story) printListTables(out *draft.Script) {
	var items []*item
	var wholes []draft.Expr
	for _, l := range s.lists {
		items, wholes = append(items, l.items...), append(wholes, draft.Atom(l.weft))
	}
	slices.SortStableFunc(items, compareItems)
	out.Blank()
	if s.library.Uses(listOrder) {
		out.Line("[define " + listOrder + " = " + listOf(items).Text + "]")
	}
	if s.library.Uses(listValues) {
		values := make([]string, len(items))
		for i, it := range items {
			values[i] = draft.Text(it.weft).Text + ": " + strconv.Itoa(it.value)
		}
		out.Line("[define " + listValues + " = {" + strings.Join(values, ", ") + "}]")
	}
	if s.library.Uses(listLists) {
		out.Line("[define " + listLists + " = " + draft.List(wholes...).Text + "]")
	}
}
