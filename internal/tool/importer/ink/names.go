package ink

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/tool/importer/draft"
)

// Names that the support script declares besides the library's.
const (
	listOrder  = "list_order"
	listValues = "list_values"
	listLists  = "list_lists"
	getAliased = "ink_get"
	setAliased = "ink_set"
	offersNode = "offers" // the label that shows the menus on offer
)

// name gives everything its name in Weft. It keeps the writer's wherever it can.
func (s *story) name() {
	s.support = s.project.NewScript("from_ink")
	s.names.Reserve(append(s.library.Names(), listOrder, listValues, listLists, getAliased, setAliased)...)
	for _, d := range s.declarations {
		d.variable.weft = s.names.Variable(d.name)
	}
	for _, f := range s.flows {
		if f.function == nil {
			continue
		}
		name := draft.Identifier(f.name)
		if slices.Contains(draft.ReservedFunctions, strings.ToLower(name)) {
			name += "_"
		}
		f.function.weft = s.names.Unique(name)
	}
	for _, l := range s.lists {
		l.weft = s.names.Unique("all_" + l.name)
		for _, it := range l.items {
			it.weft = it.name
			if len(s.items[it.name]) > 1 {
				it.weft = l.name + "." + it.name
			}
		}
	}
	s.nameLabels()
}

// nameLabels keeps a label's own name if its file has no other of that name, and else puts its knot or stitch before it.
func (s *story) nameLabels() {
	type inFile struct {
		file *file
		name string
	}
	count := map[inFile]int{}
	for _, p := range s.places {
		count[inFile{p.flow.file, strings.ToLower(p.name)}]++
	}
	for _, f := range s.files {
		s.labels[f] = new(draft.Names)
	}
	isKnot := func(p *place) bool { return p.isFlow() && p.flow.parent == nil }
	for _, knots := range [...]bool{true, false} {
		for _, p := range s.places {
			name := p.name
			switch {
			case isKnot(p) != knots:
				continue
			case knots || count[inFile{p.flow.file, strings.ToLower(name)}] == 1:
			case p.isFlow():
				name = p.flow.parent.name + "." + name
			case p.flow != s.top:
				name = p.flow.name + "." + name
			}
			if name == "NEXT" {
				name += "_"
			}
			p.label = s.labels[p.flow.file].Unique(name)
		}
	}
}

// newLabel returns a place that the import adds to a flow.
func (s *story) newLabel(f *flow, what string) *place {
	return &place{At: f.At, flow: f, label: s.labels[f.file].Unique(cmp.Or(f.label, "top") + "." + what)}
}

// target spells a place for a script.
func target(from *file, p *place) string {
	if from == p.flow.file {
		return p.label
	}
	return fullTarget(p)
}

// fullTarget spells a place with its script, which gives a call or jump fresh locals.
func fullTarget(p *place) string { return p.flow.file.script.Name + "#" + p.label }

// localName names a local. It may not hide a global, and since a script's flows share their locals, those of one name must start alike.
func (s *story) localName(f *flow, v *variable) string {
	if v.weft != "" {
		return v.weft
	}
	name := draft.Identifier(v.name)
	for s.names.Has(name) || slices.ContainsFunc(f.locals, func(other *variable) bool { return other.weft == name }) ||
		f.isPassage() && cmp.Or(f.file.locals[name], v.start()) != v.start() {
		name += "_"
	}
	if f.isPassage() {
		f.file.locals[name] = v.start()
	}
	v.weft = name
	return name
}

// start returns the value that a local is declared with.
func (v *variable) start() string {
	switch {
	case v.typ.only(isList):
		return "[]"
	case v.typ.only(isBool):
		return "false"
	case v.typ.only(isString | isTarget):
		return `""`
	}
	return "0"
}

// containers returns a stitch and its knot, or a knot.
func (f *flow) containers() []*flow {
	if f.parent != nil {
		return []*flow{f, f.parent}
	}
	return []*flow{f}
}

// markEntries makes the visits of knots and stitches come out as ink counts them: each time that the story comes in from outside,
// at whatever point. Weft counts each time that a label is passed. So a divert from inside leads past the label,
// and one from outside to an inner point gets a label of its own, which is counted too.
func (s *story) markEntries() {
	for _, f := range s.flows {
		walk(f.content, func(n node) {
			for _, p := range countsRead(n) {
				p.counted = true
			}
		})
	}
	for _, d := range s.diverts {
		for _, to := range d.targets() {
			to.entered = true
			s.markEntry(d, to)
		}
	}
}

// countsRead returns the places whose visits or turns an expression reads by itself.
func countsRead(n node) []*place {
	switch e, _ := n.(*expr); {
	case e == nil:
	case e.op == opName && e.place != nil:
		return []*place{e.place}
	case e.op == opCall && (e.text == "READ_COUNT" || e.text == "TURNS_SINCE"):
		return e.args[0].typ.targets
	}
	return nil
}

func (s *story) markEntry(d *divert, to *place) {
	for _, entered := range to.flow.containers() {
		inside, atStart := slices.Contains(d.from.containers(), entered), to == &entered.place
		switch {
		case !entered.counted || inside != atStart:
		case d.variable != nil && len(d.targets()) > 1:
			d.miscounts = entered
		case inside && entered.again == nil:
			entered.again = s.newLabel(entered, "again")
		case !inside:
			if d.mark == nil {
				d.mark = s.newLabel(d.from, "to_"+to.name)
				d.mark.counted = true
			}
			entered.marks = append(entered.marks, d.mark)
		}
	}
}

// landing returns the label that a divert from a flow leads to.
func (p *place) landing(from *flow) *place {
	if p.again != nil && slices.Contains(from.containers(), p.flow) {
		return p.again
	}
	return p
}
