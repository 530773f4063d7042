package dialogue

import (
	"maps"
	"slices"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// question is something that a script asks of a group. Each is answered by one function, however many places ask it.
type question uint8

const (
	whichIsBest question = iota
	whichIsFreshest
	howManyAreReady
	questions
)

// group is the storylets of one name, in all scripts.
type group struct {
	pool
	homes  []groupHome
	asked  [questions]bool
	result *ir.Var // of its functions
	home   groupHome
}

// groupHome is a script with storylets of a group, and the first of its nodes that could hold the group's functions.
type groupHome struct {
	script *Script
	first  int32
}

// groupKey returns what two spellings of a group's name have in common.
func groupKey(name string) string { return text.Fold(name) }

// declareStorylets adds the script's storylets to their groups.
func (s *Script) declareStorylets(b *lower.Builder) {
	for _, c := range s.storylets {
		key := groupKey(c.group.text)
		g := s.groups[key]
		if g == nil {
			g = &group{pool: pool{name: key}}
			s.groups[key] = g
			b.Groups = append(b.Groups, c.group.text)
		}
		c.pool, g.candidates = &g.pool, append(g.candidates, c)
		if len(g.homes) > 0 && g.homes[len(g.homes)-1].script == s {
			continue
		}
		g.homes = append(g.homes, groupHome{s, s.Unit.End})
		for _, word := range [questions]string{"pick", "pick fresh", "ready"} {
			name := word + "(" + key + ")"
			b.AddNode(ir.Node{Item: anchor.Item{Kind: anchor.Step, Text: name}, Name: name, Offset: c.group.at, InFunction: true, Lends: true})
		}
	}
}

// group finds a group. If there is none, it reports that.
func (l *lowering) group(name snippet) *group {
	g := l.groups[groupKey(name.text)]
	if g == nil {
		l.at(name)
		mend := l.b.Suggest(name.text, func() []string { return slices.Sorted(maps.Keys(l.groups)) })
		d := diag.Mended(diag.Errorf(diag.MissingNode, "there is no group of storylets %q", name.text), "put [storylet "+name.text+"] under a label")
		l.b.Report(len(name.text), diag.Mended(d, mend))
	}
	return g
}

// settle chooses the script whose frame a group's functions run in: if it can, one that is not known to be broken.
func (g *group) settle() {
	if g.result == nil {
		g.home = g.homes[max(0, slices.IndexFunc(g.homes, func(h groupHome) bool { return h.script.Unit.Broken == nil }))]
		g.result = &ir.Var{Name: "the result", Reg: g.home.script.Unit.Alloc(value.Any, value.Value{})}
	}
}

// ask lowers a call of one of a group's functions. It gives a count, or the target of a storylet, or null if none is ready.
func (l *lowering) ask(g *group, q question) ir.Val {
	g.settle()
	g.asked[q] = true
	b, answer := l.b, l.b.Temp(value.Any).Val()
	b.Emit(ir.Instr{Op: ir.Call, X: ir.OfFunction, A: int32(len(b.Calls))})
	b.Calls = append(b.Calls, ir.ScriptCall{
		Target:  ir.Target{Unit: g.home.script.Unit, Node: g.home.first + int32(q)},
		Results: []ir.Binding{{Name: g.result.Name, Val: answer, Local: g.result, Global: ir.None}},
	})
	return answer
}

// lowerGroups gives code to the functions that scripts have asked for. A storylet's own rules may ask for more.
func (c *Context) lowerGroups(b *lower.Builder) {
	keys := slices.Sorted(maps.Keys(c.groups))
	for _, key := range keys {
		if g := c.groups[key]; g.result == nil { // so that the mistakes in its rules are found
			g.settle()
			g.asked[whichIsBest] = true
		}
	}
	for more := true; more; {
		more = false
		for _, key := range keys {
			g := c.groups[key]
			for q := range questions {
				if g.asked[q] && b.Nodes[g.home.first+int32(q)].PC == 0 {
					g.home.script.lowering(b).answer(g, q)
					more = true
				}
			}
		}
	}
}

// answer lowers one of a group's functions.
func (l *lowering) answer(g *group, q question) {
	b := l.b
	b.Begin(l.Unit)
	debug := b.Debug
	b.Debug = false // it is no line that a writer could step to
	l.beginStep(g.home.first + int32(q))
	b.Debug = debug
	if q == howManyAreReady {
		count := b.Hold("", value.Number).Reg
		b.Set(count, ir.Number(0))
		for _, c := range g.candidates {
			skip := b.NewLabel()
			l.unlessReady(c, skip)
			b.Set(count, b.Binary(ir.Add, value.Number, count.Val(), ir.Number(1)))
			b.Bind(skip)
			b.Release()
		}
		b.Set(g.result.Reg, count.Val())
	} else {
		l.best(&g.pool, q == whichIsFreshest, func(i int) {
			if i >= 0 {
				b.Set(g.result.Reg, ir.Text(b.Spell(g.candidates[i].target())))
			}
		})
	}
	b.Emit(ir.Instr{Op: ir.Return, X: ir.OfFunction})
	b.Finish()
}

func (c *candidate) target() ir.Target { return ir.Target{Unit: c.script.Unit, Node: c.node.index} }

// pick lowers [pick group].
func (l *lowering) pick(c *command, p place) {
	name := c.word("group")
	if name.text == "" {
		l.fail(c.snippet, "write it like [pick road]", "pick needs the name of a group, written out")
		return
	}
	g := l.group(name)
	if g == nil {
		return
	}
	q, none := whichIsBest, l.b.NewLabel()
	if fresh := c.field("fresh"); fresh != nil && fresh.literal.Bool() {
		q = whichIsFreshest
	}
	l.at(c.snippet)
	chosen := l.ask(g, q)
	l.b.Branch(chosen, false, none)
	l.callStorylet(g, chosen, p)
	l.b.Bind(none)
	l.b.Release()
}

// callStorylet lowers the call of whichever of a group's storylets a slot names.
func (l *lowering) callStorylet(g *group, chosen ir.Val, p place) {
	l.computed(ir.Call, ir.ScriptCall{Computed: chosen.Reg}, g)
	l.b.Site(p.node, p.phase, p.batch, "pick "+g.name)
}

// function lowers the calls of ready and offered.
func (l *lowering) function(call *expr.Expr, _ lower.Label) (ir.Val, bool) {
	here := l.expression
	switch {
	case call.Name == "offered" && (l.offered == nil || len(call.Args) > 0):
		l.fail(here, "write it like * [show_if offered() < 3]", "offered() belongs in the rules of an option, and takes no value")
	case call.Name == "offered":
		return l.offered.Val(), true
	case call.Name != "ready":
		return ir.Val{}, false
	case len(call.Args) != 1 || call.Args[0].Kind != expr.Literal:
		l.fail(here, `write it like ready("road")`, "ready takes the name of a group, in quotes")
	default:
		if g := l.group(snippet{call.Args[0].Value.String(), here.at}); g != nil {
			return l.ask(g, howManyAreReady), true
		}
	}
	return ir.Number(0), true
}
