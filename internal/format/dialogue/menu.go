package dialogue

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// menu is the options of one node, with those that it gathers, while their rules and texts are lowered.
type menu struct {
	node      *node
	options   []ir.Option
	offers    []offer // for each of those
	fallbacks []offer
	rows      *ir.Reg // if it has a loop: see [ir.LineExtra]
	fell      *ir.Reg // likewise: which of the fallbacks in loops was the first to be ready, from 1
	gathered  int     // options from passages and storylets, so far
}

// offer is an option as one menu has it. It says what must be handed to the option's own code.
type offer struct {
	*choice
	script  *Script
	through *choice   // the [options] line of the menu's own node by which it was gathered from another passage, or nil
	bound   []binding // what its loops and [options] lines set
	carried []ir.Val  // for the script's carry slots
	ready   ir.Val    // of a fallback: whether its rules hold
	looped  bool      // it is a fallback in a loop, and is ready if the menu's fell says so
}

// binding is a variable that is set when an option is picked. Until then the rules and texts read its slot in the variable's place.
type binding struct {
	name   string
	slot   ir.Reg
	script *Script // that names it
}

// setting is where in a menu some options stand.
type setting struct {
	*lowering
	shown, disabled ir.Val
	bound           []binding
	through         *choice
	passages        []*node // that are being gathered
	looping         bool
}

var (
	yes = ir.Constant(value.OfBool(true))
	no  = ir.Constant(value.OfBool(false))
)

// menu lowers the evaluation of a node's rules and option texts.
func (l *lowering) menu(n *node) *menu {
	b := l.b
	m := &menu{node: n, options: make([]ir.Option, 0, len(n.choices)), offers: make([]offer, 0, len(n.choices))}
	loops, counts := l.survey(n, map[*node]bool{})
	if loops {
		rows := b.Hold("", value.Any).Reg
		m.rows = &rows
		b.Set(rows, ir.Zero(value.List))
		fell := b.Hold("", value.Number).Reg
		m.fell = &fell
		b.Set(fell, ir.Number(0))
	}
	if counts {
		count := b.Hold("", value.Number).Reg
		l.offered = &count
		b.Set(count, ir.Number(0))
	}
	m.all(setting{lowering: l, shown: yes, disabled: no}, n)
	l.offered = nil
	if loops {
		b.List(n.index, ir.Slot{Name: m.nameRows(b), Reg: *m.rows, Node: n.index})
	}
	return m
}

// survey reports whether a menu, with what it gathers, has a loop, and whether it may call offered.
func (l *lowering) survey(n *node, seen map[*node]bool) (loops, counts bool) {
	asks := func(cond snippet) bool { return strings.Contains(cond.text, "offered") }
	for _, g := range n.guards {
		loops, counts = loops || g.loop != nil, counts || asks(g.cond)
	}
	for _, c := range n.choices {
		counts = counts || slices.ContainsFunc(c.showIf, asks) || slices.ContainsFunc(c.disableIf, asks)
		if c.from == nil {
			continue
		}
		if s, passage := l.passage(c.from.name.text); passage != nil && !seen[passage] {
			seen[passage] = true
			innerLoops, innerCounts := l.borrow(s).survey(passage, seen)
			loops, counts = loops || innerLoops, counts || innerCounts
		}
	}
	return loops, counts
}

// nameRows names the slot of rows by their layout, so that a save's rows are used only while that is the same.
func (m *menu) nameRows(b *lower.Builder) string {
	sum := uint32(0)
	for _, o := range m.options {
		sum = anchor.Mix(anchor.Mix(sum, anchor.Hash(b.Nodes[o.Node].Text)), uint32(len(o.Row)))
		for _, arg := range o.Args {
			sum = anchor.Mix(sum, anchor.Hash(arg.Name))
		}
	}
	return "rows " + strconv.FormatUint(uint64(sum), 16)
}

// optionLoop is a [for] of options whose body is being lowered.
type optionLoop struct {
	end         int // of its options
	again, done lower.Label
	outer       setting
}

// all lowers the options of a node, each after the guards that begin before it.
func (m *menu) all(s setting, n *node) {
	guards := append(make([]ir.Val, 0, len(n.guards)+1), s.shown)
	var loops []optionLoop
	for i, c := range n.choices {
		for len(guards) <= len(n.guards) && n.guards[len(guards)-1].first <= i {
			g := &n.guards[len(guards)-1]
			switch {
			case g.loop == nil:
				guards = append(guards, s.guard(g, guards))
			case g.end > i:
				loops = append(loops, s.enterLoop(g, guards[g.under]))
				guards = append(guards, yes)
			default: // it has no options
				guards = append(guards, no)
			}
		}
		at := s
		at.shown = guards[c.guard]
		m.choice(at, n, c)
		for len(loops) > 0 && loops[len(loops)-1].end == i+1 {
			last := loops[len(loops)-1]
			s.b.Jump(last.again)
			s.b.Bind(last.done)
			s, loops = last.outer, loops[:len(loops)-1]
		}
	}
}

func (s *setting) guard(g *guard, guards []ir.Val) ir.Val {
	holds := s.b.Hold("", value.Bool).Reg
	s.test(holds, func(fails lower.Label) {
		s.b.Branch(guards[g.under], false, fails)
		if g.unless > 0 {
			s.b.Branch(guards[g.unless], true, fails)
		} else {
			s.unless(g.cond, fails)
		}
	})
	return holds.Val()
}

// enterLoop lowers the start of a loop of options, and makes s the setting inside it.
func (s *setting) enterLoop(g *guard, runs ir.Val) optionLoop {
	b := s.b
	open := optionLoop{end: g.end, again: b.NewLabel(), done: b.NewLabel(), outer: *s}
	lp := loop{item: g.loop.item, list: g.loop.list, items: b.Hold("", value.Any).Reg, passed: b.Hold("", value.Int).Reg}
	b.Branch(runs, false, open.done)
	s.openLoop(&lp)
	b.Bind(open.again)
	b.Charge()
	size := b.Def(value.Int, ir.Instr{Op: ir.Len, B: lp.items.Index})
	b.Branch(b.Binary(ir.IntLess, value.Bool, lp.passed.Val(), size), false, open.done)
	item := b.Hold("", value.Any).Reg
	b.Set(item, b.Def(value.Any, ir.Instr{Op: ir.ItemV, B: lp.items.Index, C: lp.passed.Index}))
	b.Set(lp.passed, b.Binary(ir.IntAdd, value.Int, lp.passed.Val(), ir.Integer(1)))
	b.Release()
	*s = s.in(s.Script)
	s.looping = true
	s.bind(lp.item.text, item)
	return open
}

// in returns the setting for what is written in a script, with a scope that names can be bound in.
func (s *setting) in(script *Script) setting {
	inner := *s
	inner.lowering = s.borrow(script)
	if script == s.Script && s.scope.Private != nil {
		inner.scope.Private = maps.Clone(s.scope.Private)
		return inner
	}
	home := s.home
	inner.scope.Private = map[string]*ir.Var{}
	inner.local = func(name string, _ snippet) *ir.Var {
		v := *script.Unit.Var(name)
		if script != home { // it is not running, so its locals have their first values
			v.Reg = home.Unit.Alloc(v.Kind, v.Default)
		}
		return &v
	}
	return inner
}

func (s *setting) bind(name string, slot ir.Reg) {
	s.scope.Private[name] = &ir.Var{Name: name, Reg: slot}
	if local := s.Unit.Var(name); local != nil {
		local.Implied = true
	}
	s.bound = append(slices.Clip(s.bound), binding{name, slot, s.Script})
}

// choice lowers one line of a menu.
func (m *menu) choice(s setting, n *node, c *choice) {
	b, hidden := s.b, s.b.NewLabel()
	var slots []ir.Slot
	if c.guard > 0 || c.showIf != nil || !s.shown.IsConst {
		shown := b.Hold("shown"+describeRules(n, c.guard, c.showIf), value.Bool)
		s.test(shown.Reg, func(fails lower.Label) {
			b.Branch(s.shown, false, fails)
			for _, cond := range c.showIf {
				s.unless(cond, fails)
			}
		})
		s.shown, slots = shown.Val(), append(slots, shown)
		if c.from == nil { // else each of the options that it gathers must hide itself
			b.Branch(s.shown, false, hidden)
		}
	}
	if c.disableIf != nil || !s.disabled.IsConst {
		disabled, done := b.Hold("disabled"+describeRules(n, 0, c.disableIf), value.Bool), b.NewLabel()
		if !s.disabled.IsConst || c.from != nil {
			b.Set(disabled.Reg, s.disabled)
			b.Branch(disabled.Val(), true, done)
			b.Branch(s.shown, false, done)
		}
		for _, cond := range c.disableIf {
			s.test(disabled.Reg, func(fails lower.Label) { s.unless(cond, fails) })
			b.Branch(disabled.Val(), true, done)
		}
		b.Bind(done)
		s.disabled, slots = disabled.Val(), append(slots, disabled)
	}
	switch {
	case c.from != nil:
		m.gather(s, c)
	case c.fallback:
		m.fallback(s, c, slots)
	case s.through == nil:
		b.List(c.index, slots...)
		m.option(s, c, c, ir.Option{})
	default:
		m.option(s, c, c, ir.Option{Gathered: true, Slots: slots})
	}
	b.Bind(hidden)
}

func slotOf(flag ir.Val) int32 {
	if flag.IsConst {
		return ir.None
	}
	return flag.Index
}

// option lowers the texts of an option that is shown, and adds it to the menu. Worded is c itself, or a storylet's title.
func (m *menu) option(s setting, c, worded *choice, o ir.Option) {
	b := s.b
	o.Node, o.Shown, o.Disabled, o.Once, o.Spoken = worded.index, slotOf(s.shown), slotOf(s.disabled), s.onceFlag(worded), worded.spoken
	p := s.newPlan(worded.index)
	s.phrase(p, &o.Text, worded.text, ir.TextKey{Node: worded.index}, "")
	o.Text, o.Wordings = placed(o.Text, text.InMenu), s.statedWordings(p, text.InMenu)
	ofText := len(p.args)
	o.Tags = s.tags(p, c.tags)
	ofTags := len(p.args)
	if c.reason.text != "" {
		o.Reason = &ir.Reason{Written: c.reason.text, Node: c.index}
		s.phrase(p, &o.Reason.Phrase, written{snippet: c.reason}, ir.ReasonKey(c.index), "reason ")
	}
	o.Args = s.holdArguments(p)
	for i := range p.args {
		switch a := &p.args[i]; {
		case a.place == text.WhenSaid:
			b.Set(a.slot.Reg, ir.Zero(value.Any))
		case i >= ofTags: // of its reason
			enabled := b.NewLabel()
			b.Set(a.slot.Reg, ir.Zero(value.Any))
			b.Branch(s.disabled, false, enabled)
			s.evaluate(p, i)
			b.Bind(enabled)
		default:
			s.evaluate(p, i)
		}
	}
	out := offer{choice: c, script: s.Script, through: s.through, bound: s.bound}
	if worded == c && c.carries(p) {
		for _, arg := range o.Args[:ofText] {
			out.carried = append(out.carried, arg.Val())
		}
	}
	for i, bound := range s.bound {
		o.Slots = append(o.Slots, ir.Slot{Name: "with " + strconv.Itoa(i+1) + " " + bound.name, Reg: bound.slot})
	}
	s.count(&o)
	m.addRow(s, &o)
	m.options, m.offers = append(m.options, o), append(m.offers, out)
}

// carries notes which wording each of an option's commands stands in. It reports whether the option
// needs the arguments of its text once it is picked: to say it, or to know which of those commands run.
func (c *choice) carries(p *plan) bool {
	needs := c.spoken
	for i := range c.commands {
		c.commands[i].under = p.within(c.commands[i].inText)
		needs = needs || c.commands[i].under.Is != 0
	}
	return needs
}

// onceFlag returns the shared slot that says whether an option with [once] has been picked, or None.
func (l *lowering) onceFlag(c *choice) int32 {
	if !c.once {
		return ir.None
	}
	return l.remember(ir.OnceFlag, c.index, "", value.OfBool(false))
}

// count adds an option that is shown to what offered gives.
func (l *lowering) count(o *ir.Option) {
	if l.offered == nil {
		return
	}
	b, spent := l.b, l.b.NewLabel()
	if o.Once != ir.None {
		b.Branch(b.Read(o.Once), true, spent)
	}
	b.Set(*l.offered, b.Binary(ir.Add, value.Number, l.offered.Val(), ir.Number(1)))
	b.Bind(spent)
}

// addRow lowers adding an option that is shown to the rows, if the menu has them.
func (m *menu) addRow(s setting, o *ir.Option) {
	if m.rows == nil {
		return
	}
	for _, arg := range o.Args {
		o.Row = append(o.Row, arg.Reg)
	}
	for _, bound := range s.bound {
		o.Row = append(o.Row, bound.slot)
	}
	for _, flag := range [...]ir.Val{s.shown, s.disabled} {
		if !flag.IsConst {
			o.Row = append(o.Row, flag.Reg)
		}
	}
	b, full := s.b, s.b.NewLabel()
	row := ir.Constant(value.OfList(value.OfNumber(float64(len(m.options)))))
	for _, slot := range o.Row {
		row = b.Operate(ir.Extended, row, slot.Val(), full)
	}
	b.Set(*m.rows, b.Operate(ir.Extended, m.rows.Val(), row, full))
	b.Bind(full)
	b.Release()
}

func (m *menu) fallback(s setting, c *choice, slots []ir.Slot) {
	if s.looping {
		s.bound, slots = m.noteFallback(s, c), []ir.Slot{{Name: "first", Reg: *m.fell}}
	}
	for _, bound := range s.bound {
		slots = append(slots, ir.Slot{Name: "with " + bound.name, Reg: bound.slot})
	}
	for i, slot := range slots {
		slot.Name = "fallback " + strconv.Itoa(len(m.fallbacks)+1) + "." + strconv.Itoa(i+1) + " " + slot.Name
		s.b.List(m.node.index, slot)
	}
	m.fallbacks = append(m.fallbacks, offer{choice: c, script: s.Script, through: s.through, bound: s.bound, ready: s.shown, looped: s.looping})
}

// noteFallback lowers keeping a fallback in a loop, if it is the first there to be ready. It returns what was bound on that round.
func (m *menu) noteFallback(s setting, c *choice) []binding {
	b, skip := s.b, s.b.NewLabel()
	b.Branch(b.Binary(ir.Less, value.Bool, ir.Number(0), m.fell.Val()), true, skip)
	b.Branch(s.shown, false, skip)
	if once := s.onceFlag(c); once != ir.None {
		b.Branch(b.Read(once), true, skip)
	}
	b.Set(*m.fell, ir.Number(float64(len(m.fallbacks)+1)))
	kept := slices.Clone(s.bound)
	for i := range kept {
		kept[i].slot = b.Hold("", value.Any).Reg
		b.Set(kept[i].slot, s.bound[i].slot.Val())
	}
	b.Bind(skip)
	b.Release()
	return kept
}

// test sets a slot to whether the code that check lowers runs to its end.
func (l *lowering) test(result ir.Reg, check func(fails lower.Label)) {
	fails := l.b.NewLabel()
	l.b.Set(result, no)
	check(fails)
	l.b.Set(result, yes)
	l.b.Bind(fails)
}

// describeRules spells out an option's conditions, so that a save's answer is used only while they are the same.
func describeRules(n *node, guard int, conds []snippet) string {
	s := ""
	for depth := 0; guard > 0 && depth < 8; depth++ {
		g := n.guards[guard-1]
		s += " if " + g.cond.text
		if g.unless > 0 {
			s += "not " + n.guards[g.unless-1].cond.text
		}
		guard = g.under
	}
	for _, cond := range conds {
		s += " if " + cond.text
	}
	return s
}
