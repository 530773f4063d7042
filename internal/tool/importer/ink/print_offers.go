package ink

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/tool/importer/draft"
)

// The keys of a noted menu or call, beside those of its locals. No name has a space.
const (
	keyTarget  = "go to"
	keyReturns = "ink returns"
)

func field(whole draft.Expr, key string) draft.Expr { return draft.Index(whole, draft.Text(key)) }

// noteOf writes a map of a target and a flow's locals, with any further fields.
func noteOf(to *place, from *file, more ...draft.Expr) draft.Expr {
	fields := []draft.Expr{draft.Atom(draft.Text(keyTarget).Text + ": " + draft.Target(target(from, to)).Text)}
	for _, v := range to.flow.locals {
		fields = append(fields, draft.Atom(v.weft+": "+v.weft))
	}
	return draft.Map(append(fields, more...)...)
}

// offer writes what notes a menu for later, and steps past its options. It returns the label that has to follow them, if any.
func (p *printer) offer(s *step) (after *place) {
	var stack []draft.Expr
	if p.graph.ownStack {
		stack = []draft.Expr{draft.Atom(draft.Text(keyReturns).Text + ": " + p.library.Use("ink_returns"))}
	}
	p.write("[" + p.library.Use("ink_offers") + " += " + draft.List(noteOf(s.place, p.file, stack...)).Text + "]")
	if s.open {
		after = p.newLabel(s.flow, "on")
		p.write("-> " + after.label)
	} else {
		p.stop(s)
	}
	p.write("# " + s.place.label)
	return after
}

// thread writes the call of a thread.
func (p *printer) thread(call string) {
	if p.graph.ownStack {
		p.write("[" + p.library.Use("ink_forks") + " += [" + p.library.Use("ink_returns") + "]]")
	}
	if p.graph.countThreads {
		p.write("[" + p.library.Use("ink_threads") + " += 1]")
	}
	p.write(call)
	if p.graph.countThreads {
		p.write("[ink_threads -= 1]")
	}
	if p.graph.ownStack {
		p.write("[ink_returns = " + p.library.Call("ink_pop", draft.Atom("ink_forks")).Text + "]")
	}
}

func (t *transfer) bringsBack() bool { return strings.Contains(t.args, " into ") }

// stackedTransfer writes a call or return of a tunnel that is on ink_returns.
func (p *printer) stackedTransfer(s *step, to string) {
	stack := draft.Atom(p.library.Use("ink_returns"))
	top, pop := draft.Index(stack, draft.Atom("-1")), "["+p.library.Call("ink_pop", stack).Text+"]"
	args, _, _ := strings.Cut(s.args, " into ")
	switch {
	case s.kind == stepCall:
		back := p.newLabel(s.flow, "back")
		p.write("[ink_returns += " + draft.List(noteOf(back, p.file)).Text + "]")
		p.jump(to, args)
		p.write("# " + back.label)
		for _, v := range s.flow.locals {
			p.write("[" + v.weft + " = " + field(top, v.weft).Text + "]")
		}
		p.write(pop)
	case to == "":
		p.jump(field(top, keyTarget).Field(), "")
	default:
		p.write(pop)
		p.jump(to, args)
	}
}

func (s *story) printOffers(out *draft.Script) {
	out.Comments([]string{"", "Shows, as one menu, those that threads and conditions have noted."})
	out.Line("# " + offersNode)
	if s.graph.countThreads {
		out.Line("[if ink_threads > 0]")
		out.Indented(func() { out.Line("[return]") })
		out.Line("[endif]")
	}
	if s.graph.deferred != nil {
		noted, offer := s.names.Unique("noted"), draft.Atom(s.names.Unique("offer"))
		out.Line("[local " + noted + " = []]")
		out.Line("[" + noted + " = ink_offers] [ink_offers = []]")
		out.Line("[for " + offer.Text + " in " + noted + "]")
		for _, menu := range slices.Backward(s.graph.deferred) {
			to := fullTarget(menu.place)
			line := "* [show_if " + draft.Binary(field(offer, keyTarget), "==", draft.Target(to)).Text + "] [options " + to
			if s.graph.ownStack {
				line += " ink_returns=" + field(offer, keyReturns).Field()
			}
			for _, v := range menu.flow.locals {
				line += " " + v.weft + "=" + field(offer, v.weft).Field()
			}
			out.Indented(func() { out.Line(line + "]") })
		}
		out.Line("[endfor]")
	}
	out.Line("-> END")
}
