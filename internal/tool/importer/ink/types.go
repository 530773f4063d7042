package ink

import (
	"slices"
	"strings"
)

// kinds is a set of the kinds of value that something may hold.
type kinds uint16

const (
	isInt      kinds = 1 << iota
	isFloat          // with decimals, as far as can be told
	isRound          // a float written like 2.0, which inkjs takes for an int
	isQuotient       // beside isFloat: its decimals may never end
	isBool
	isString
	isTarget
	isNothing // what a function with no return gives
	isForeign // beside isInt: the game gives it, so it may be anything
	hasItems
	isEmptied // an empty list that remembers which lists its items were of
	isBlank   // an empty list that does not

	isNumber = isInt | isFloat | isRound | isQuotient
	isList   = hasItems | isEmptied | isBlank
)

// valueType is what a variable or expression may hold, anywhere in the story.
// ink's operators go by the types that they meet, and Weft has a word for each meaning.
type valueType struct {
	kinds   kinds
	origins []*list
	targets []*place
}

func (t valueType) may(k kinds) bool { return t.kinds&k != 0 }

// only reports whether every value is of those kinds, and there is one.
func (t valueType) only(k kinds) bool { return t.may(k) && !t.may(^(k | isNothing | isForeign)) }

func union[T comparable](a, b []T) []T {
	if len(a) == 0 {
		return b
	}
	for _, x := range b {
		if !slices.Contains(a, x) {
			a = append(slices.Clip(a), x)
		}
	}
	return a
}

func (t valueType) or(u valueType) valueType {
	return valueType{t.kinds | u.kinds, union(t.origins, u.origins), union(t.targets, u.targets)}
}

// inference widens the types of variables until every assignment and argument fits.
type inference struct {
	*story
	changed bool
}

func (s *story) inferTypes() {
	in := &inference{story: s, changed: true}
	for in.changed {
		in.changed = false
		for _, d := range s.declarations {
			in.declaration(d)
		}
		for _, f := range s.flows {
			in.content(f, f.content)
		}
	}
}

func (in *inference) widen(t *valueType, u valueType) {
	wider := t.or(u)
	in.changed = in.changed || wider.kinds != t.kinds || len(wider.origins) != len(t.origins) || len(wider.targets) != len(t.targets)
	*t = wider
}

func (in *inference) declaration(d *declaration) {
	if d.value != nil {
		in.widen(&d.variable.typ, in.expr(in.top, d.value))
		return
	}
	in.widen(&d.variable.typ, valueType{kinds: hasItems | isEmptied, origins: []*list{d.variable.list}})
}

func (in *inference) content(f *flow, content []node) {
	for _, n := range content {
		children(n, func(inner []node) { in.content(f, inner) }, func(e *expr) { in.expr(f, e) })
		switch n := n.(type) {
		case *logic:
			in.logic(f, n)
		case *divert:
			for _, to := range n.targets() {
				in.pass(to.parameters(), n.args)
			}
		}
	}
}

// targets returns the places that a divert may lead to.
func (d *divert) targets() []*place {
	switch {
	case d.variable != nil:
		return d.variable.typ.targets
	case d.to != nil:
		return []*place{d.to}
	}
	return nil
}

// callees returns the story's functions that a call may reach.
func (e *expr) callees() []*flow {
	if e.op != opCall {
		return nil
	}
	if e.place != nil {
		return []*flow{e.place.flow}
	}
	var all []*flow
	if e.variable != nil {
		for _, p := range e.variable.typ.targets {
			if p.isFlow() && p.flow.function != nil && len(p.flow.params) == len(e.args) {
				all = append(all, p.flow)
			}
		}
	}
	return all
}

func (in *inference) pass(params []*variable, args []*expr) {
	for i, param := range params[:min(len(params), len(args))] {
		in.widen(&param.typ, args[i].typ)
		if param.ref && args[i].variable != nil {
			in.assign(args[i].variable, param.written)
		}
	}
}

func (in *inference) assign(v *variable, t valueType) {
	in.widen(&v.written, t)
	in.widen(&v.typ, t)
}

func (in *inference) logic(f *flow, l *logic) {
	switch op, change := l.change(); {
	case l.op == "return" && l.value != nil:
		in.widen(&f.function.result, l.value.typ)
	case l.variable == nil:
	case op != "":
		in.assign(l.variable, added(op, l.variable.typ, change.typ))
	case l.op == "=" && l.value.typ.may(isBlank): // the variable keeps the lists that it knew
		t := l.value.typ
		t.kinds = t.kinds&^isBlank | isEmptied
		in.assign(l.variable, t)
	default:
		in.assign(l.variable, l.value.typ)
	}
}

// change returns "+" or "-" and the amount, if an assignment adds to its variable or takes from it.
func (l *logic) change() (op string, amount *expr) {
	switch v := l.value; {
	case l.op == "+=" || l.op == "-=":
		return l.op[:1], v
	case l.op == "=" && (v.op == "+" || v.op == "-") && v.args[0].op == opName && v.args[0].variable == l.variable:
		return v.op, v.args[1]
	}
	return "", nil
}

// added returns what a change can bring to a variable. It leaves out what the variable had,
// so that a function such as pop(ref list) does not mix up the types of all that are passed to it.
func added(op string, had, amount valueType) valueType {
	var t valueType
	if had.may(isList) && (op == "-" || amount.may(isNumber)) {
		t.kinds = isEmptied
	}
	if amount.may(isList) && op == "+" {
		t.kinds, t.origins = t.kinds|amount.kinds&hasItems, amount.origins
	}
	if had.may(isNumber|isBool) && amount.may(isNumber|isBool) {
		t.kinds |= arithmetic(valueType{kinds: isInt}, amount)
		if had.only(isFloat | isRound | isQuotient) {
			t.kinds &^= isInt
		}
	}
	t.kinds |= amount.kinds & isString
	return t
}

func arithmetic(a, b valueType) kinds {
	if !a.may(isNumber|isBool) || !b.may(isNumber|isBool) {
		return 0
	}
	k := (a.kinds | b.kinds) & (isFloat | isQuotient)
	const whole = isInt | isBool
	if a.may(whole) && b.may(whole) {
		k |= isInt
	}
	if a.may(isRound) && b.may(whole|isRound) || b.may(isRound) && a.may(whole) {
		k |= isRound
	}
	return k
}

func (in *inference) expr(f *flow, e *expr) valueType {
	for _, arg := range e.args {
		in.expr(f, arg)
	}
	in.content(f, e.content)
	e.typ = in.typeOf(e)
	return e.typ
}

func (in *inference) typeOf(e *expr) valueType {
	switch e.op {
	case opNumber:
		_, decimals, isDecimal := strings.Cut(e.text, ".")
		switch {
		case !isDecimal:
			return valueType{kinds: isInt}
		case strings.Trim(decimals, "0") == "":
			return valueType{kinds: isRound}
		}
		return valueType{kinds: isFloat}
	case opString:
		return valueType{kinds: isString}
	case opTarget:
		if e.place == nil {
			return valueType{kinds: isTarget}
		}
		return valueType{kinds: isTarget, targets: []*place{e.place}}
	case opName, opList:
		return typeOfName(e)
	case opCall:
		return in.typeOfCall(e)
	case opNegate:
		return valueType{kinds: arithmetic(valueType{kinds: isInt}, e.args[0].typ)}
	case "+", "-", "*", "/", "%", "^":
		return typeOfOperator(e.op, e.args[0].typ, e.args[1].typ)
	}
	return valueType{kinds: isBool}
}

func typeOfName(e *expr) valueType {
	switch {
	case e.variable != nil:
		return e.variable.typ
	case e.place != nil:
		return valueType{kinds: isInt}
	case e.items == nil:
		return valueType{kinds: isBlank}
	}
	t := valueType{kinds: hasItems}
	for _, it := range e.items {
		t.origins = union(t.origins, []*list{it.list})
	}
	return t
}

func typeOfOperator(op string, a, b valueType) valueType {
	t := valueType{kinds: arithmetic(a, b)}
	switch {
	case op == "/" && t.may(isFloat|isRound):
		t.kinds |= isQuotient
	case op == "+" && (a.may(isString) || b.may(isString)):
		t.kinds |= isString
	}
	switch {
	case !a.may(isList):
	case op == "^" || b.may(isNumber):
		t = t.or(valueType{kinds: hasItems | isBlank, origins: a.origins})
	case op == "+":
		t = t.or(valueType{kinds: (a.kinds | b.kinds) & hasItems, origins: union(a.origins, b.origins)})
		if b.may(isEmptied | isBlank) {
			t.kinds |= a.kinds & isList
		}
	case op == "-":
		t = t.or(valueType{kinds: a.kinds&isList | isEmptied, origins: a.origins})
	}
	return t
}

func (in *inference) typeOfCall(e *expr) valueType {
	if e.list != nil && e.args == nil {
		return valueType{kinds: isEmptied, origins: []*list{e.list}}
	}
	if e.list != nil {
		return valueType{kinds: hasItems | isBlank, origins: []*list{e.list}}
	}
	if _, ok := builtins[e.text]; ok {
		return typeOfBuiltin(e)
	}
	if e.place == nil && e.variable == nil {
		return valueType{kinds: isInt | isForeign}
	}
	t := valueType{kinds: isNothing}
	for _, f := range e.callees() {
		in.pass(f.params, e.args)
		t = t.or(f.function.result)
	}
	return t
}

func typeOfBuiltin(e *expr) valueType {
	switch e.text {
	case "SEED_RANDOM":
		return valueType{kinds: isNothing}
	case "MIN", "MAX":
		return valueType{kinds: arithmetic(e.args[0].typ, e.args[1].typ)}
	case "FLOOR", "CEILING":
		return valueType{kinds: arithmetic(valueType{kinds: isInt}, e.args[0].typ) &^ isQuotient}
	case "POW":
		return valueType{kinds: arithmetic(e.args[0].typ, e.args[1].typ)}
	case "FLOAT":
		return valueType{kinds: isFloat | e.args[0].typ.kinds&isQuotient}
	case "LIST_MIN", "LIST_MAX", "LIST_RANDOM", "LIST_ALL", "LIST_INVERT":
		return valueType{kinds: hasItems | isBlank, origins: e.args[0].typ.origins}
	case "LIST_RANGE":
		return valueType{kinds: isList, origins: e.args[0].typ.origins}
	}
	return valueType{kinds: isInt}
}
