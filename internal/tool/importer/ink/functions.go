package ink

import (
	"slices"
	"strings"
)

// function is what is known of an ink function. One that prints nothing becomes a Weft function.
// One that prints words into a line becomes a Weft function that returns them, and one that prints lines becomes a passage.
type function struct {
	result valueType
	weft   string
	out    *variable // the local that holds the result of a passage

	sites   []site
	prints  bool
	passage bool
	inText  bool // it is called where no passage can be: in a string or an option
}

// site is a call of a function.
type site struct {
	from    *flow
	use     use
	inText  bool
	ownLine bool // in a line of logic
}

type use uint8

const (
	forValue use = iota
	inLine
	asLine // all of a line, or a line of logic
)

func (f *flow) isPassage() bool { return f.function == nil || f.function.passage }

// findSites notes the calls in some content.
func findSites(from *flow, content []node, inText bool) {
	for i, n := range content {
		var whole *expr
		how := inLine
		switch n := n.(type) {
		case *insert:
			whole = n.value
			if (i == 0 || is[newline](content[i-1]) || is[remark](content[i-1])) && i+1 < len(content) && is[newline](content[i+1]) {
				how = asLine
			}
		case *logic:
			if n.op == "" {
				whole, how = n.value, asLine
			}
		case *choice:
			findSites(from, n.start, true)
			findSites(from, n.only, true)
			findSites(from, n.inner, inText)
			for _, test := range n.tests {
				findCalls(test, site{from: from, inText: true})
			}
			continue
		}
		children(n, func(inner []node) { findSites(from, inner, inText || is[*tag](n)) }, func(e *expr) {
			if e == whole {
				findCalls(e, site{from, how, inText, is[*logic](n)})
			} else {
				findCalls(e, site{from, forValue, inText, is[*logic](n)})
			}
		})
	}
}

func findCalls(e *expr, at site) {
	for _, f := range e.callees() {
		f.function.sites = append(f.function.sites, at)
	}
	at.use = forValue
	for _, arg := range e.args {
		findCalls(arg, at)
	}
	findSites(at.from, e.content, true)
}

// printsItself reports whether content shows anything, apart from what the functions that it calls do.
func printsItself(content []node) bool {
	for _, n := range content {
		found := false
		switch n := n.(type) {
		case words:
			found = strings.Trim(string(n), spaces) != ""
		case glue, *tag:
			found = true
		case *insert:
			found = n.value.typ.may(^isNothing)
		default:
			children(n, func(inner []node) { found = found || printsItself(inner) }, func(*expr) {})
		}
		if found {
			return true
		}
	}
	return false
}

func (s *story) classifyFunctions() {
	var functions []*flow
	for _, f := range s.flows {
		findSites(f, f.content, false)
		if f.function != nil {
			f.function.prints, functions = printsItself(f.content), append(functions, f)
		}
	}
	// spread applies a rule to every call of every function until it changes nothing.
	spread := func(rule func(callee, caller *function, at site) *bool) {
		for changed := true; changed; {
			changed = false
			for _, f := range functions {
				for _, at := range f.function.sites {
					if fact := rule(f.function, at.from.function, at); fact != nil && !*fact {
						*fact, changed = true, true
					}
				}
			}
		}
	}
	spread(func(callee, caller *function, at site) *bool {
		if callee.prints && caller != nil && !at.inText {
			return &caller.prints
		}
		return nil
	})
	spread(func(callee, caller *function, at site) *bool {
		if at.inText || caller != nil && caller.inText {
			return &callee.inText
		}
		return nil
	})
	for _, f := range functions {
		f.function.passage = f.function.prints && !f.function.inText && printsLines(f)
	}
	spread(func(callee, caller *function, _ site) *bool {
		if callee.passage && caller != nil {
			return &caller.passage
		}
		return nil
	})
}

// printsLines reports whether a function that prints does more than give words to the line that calls it.
func printsLines(f *flow) bool {
	sites := f.function.sites
	switch {
	case slices.ContainsFunc(sites, func(at site) bool { return at.use == forValue || at.use == asLine && f.function.result.may(^isNothing) }),
		!slices.ContainsFunc(sites, func(at site) bool { return at.use != asLine || at.from.function != nil && at.from != f }),
		contains(f.content, is[*tag]), gluedAtEdge(f.content, slices.All), gluedAtEdge(f.content, slices.Backward):
		return true
	}
	return !contains(f.content, is[glue]) && mostLines(f.content) > 1
}

// gluedAtEdge reports whether the first, or the last, thing that content prints can be glue.
func gluedAtEdge[S ~func(func(int, node) bool)](content []node, order func([]node) S) bool {
	for _, n := range order(content) {
		if !printsItself([]node{n}) {
			continue
		}
		found := is[glue](n)
		children(n, func(inner []node) { found = found || gluedAtEdge(inner, order) }, func(*expr) {})
		return found
	}
	return false
}

// mostLines returns how many lines content can print.
func mostLines(content []node) int {
	done, open := 0, 0
	for _, n := range content {
		switch n.(type) {
		case newline:
			done, open = done+open, 0
		case *conditional, *sequence:
			most := 0
			children(n, func(inner []node) { most = max(most, mostLines(inner)) }, func(*expr) {})
			open = max(open, most)
		default:
			if printsItself([]node{n}) || contains([]node{n}, callsPrinter) {
				open = max(open, 1)
			}
		}
	}
	return done + open
}

func callsPrinter(n node) bool {
	return is[*expr](n) && slices.ContainsFunc(n.(*expr).callees(), func(f *flow) bool { return f.function.prints })
}

func callsPassage(n node) bool {
	return is[*expr](n) && slices.ContainsFunc(n.(*expr).callees(), (*flow).isPassage)
}

// uses is what some content reads and changes, through the functions that it calls too.
type uses struct {
	reads   map[any]bool // variables, and the places that it counts
	writes  map[*variable]bool
	effects bool // it changes something, so that it matters how often it is worked out
	draws   bool
}

func usesOf(content ...node) *uses {
	u := &uses{reads: map[any]bool{}, writes: map[*variable]bool{}}
	seen := map[*flow]bool{}
	var visit func(n node)
	visit = func(n node) {
		u.note(n)
		if e, ok := n.(*expr); ok {
			for _, f := range e.callees() {
				if !seen[f] {
					seen[f] = true
					walk(f.content, visit)
				}
			}
		}
	}
	walk(content, visit)
	return u
}

// changes reports whether one thing writes what another reads. The first may be nil.
func (u *uses) changes(other *uses) bool {
	if u != nil {
		for v := range u.writes {
			if other.reads[v] {
				return true
			}
		}
	}
	return false
}

// isStill reports whether an expression may be worked out any number of times.
func isStill(e *expr) bool {
	u := usesOf(e)
	return !u.effects && !u.draws
}

func (u *uses) note(n node) {
	for _, p := range countsRead(n) {
		u.reads[p] = true
	}
	switch n := n.(type) {
	case *sequence:
		u.effects = true
	case *logic:
		if n.variable != nil && n.variable.global {
			u.writes[n.variable], u.effects = true, true
		}
	case *expr:
		u.noteExpr(n)
	}
}

func (u *uses) noteExpr(e *expr) {
	if e.variable != nil {
		u.reads[e.variable] = true
	}
	if e.op != opCall {
		return
	}
	_, builtin := builtins[e.text]
	u.draws = u.draws || e.text == "RANDOM" || e.text == "LIST_RANDOM"
	u.effects = u.effects || e.text == "SEED_RANDOM" || !builtin && e.list == nil && e.place == nil && e.variable == nil
	for _, f := range e.callees() {
		for i, param := range f.params {
			if v := e.args[i].variable; param.ref && v != nil {
				u.writes[v], u.effects = true, true
			}
		}
	}
}

// findAliases finds the globals that each ref parameter of a passage may stand for. Weft has ref only for functions.
// A passage gets a copy, and the name of the global that it writes each change through to.
func (s *story) findAliases() {
	type binding struct{ param, arg *variable }
	var bindings []binding
	bind := func(params []*variable, args []*expr) {
		for i, param := range params[:min(len(params), len(args))] {
			if param.ref && args[i].variable != nil {
				bindings = append(bindings, binding{param, args[i].variable})
			}
		}
	}
	for _, f := range s.flows {
		walk(f.content, func(n node) {
			switch n := n.(type) {
			case *divert:
				for _, to := range n.targets() {
					bind(to.parameters(), n.args)
				}
			case *expr:
				for _, callee := range n.callees() {
					if callee.isPassage() {
						bind(callee.params, n.args)
					}
				}
			}
		})
	}
	for changed := true; changed; {
		changed = false
		for _, b := range bindings {
			more, before := b.arg.aliases, len(b.param.aliases)
			if b.arg.global {
				more = []*variable{b.arg}
			}
			b.param.aliases, s.aliased = union(b.param.aliases, more), union(s.aliased, more)
			changed = changed || len(b.param.aliases) > before
		}
	}
	for _, f := range s.flows {
		for _, param := range f.params {
			if param.aliases != nil {
				param.alias = &variable{name: param.name + "_is", typ: valueType{kinds: isString}}
				f.locals = append(f.locals, param.alias)
			}
		}
	}
}
