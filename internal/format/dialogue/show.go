package dialogue

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// maxFlow bounds the commands that one line's tags run, since a repeated tag is lowered again.
const maxFlow = 100_000

// line lowers a node's line, flow batches and menu, up to the wait for the player. It returns the line, if there is one.
func (l *lowering) line(n *node) int32 {
	if !n.spoken && len(n.choices) == 0 {
		return ir.None
	}
	b := l.b
	index := int32(len(b.Lines))
	b.Lines, b.Nodes[n.index].Line = append(b.Lines, ir.Line{}), index
	line := &b.Lines[index] // nothing else adds a line before this one is done
	line.Node, line.Silent, line.Auto, line.Delays, line.Eval = n.index, !n.spoken, n.auto, n.exitDelay > 0, b.Reentry()
	if n.spoken {
		said := snippet{n.text, n.textAt}
		l.speaker(line, n)
		l.phrase(&line.Text, said, ir.TextKey{Node: n.index}, &line.Args)
		line.Voice = b.Voices(line)
	}
	b.At(int(n.textAt))
	line.Show = b.Emit(ir.Instr{Op: ir.Show, A: index})
	lowered, tags := 0, line.Text.Source.Batches()
	l.noteUntagged(n, tags)
	for i, slot := range tags {
		p := place{n.index, ir.Flowing, int32(i)}
		b.At(int(n.textAt))
		b.Emit(ir.Instr{Op: ir.Type, A: p.batch})
		if slot < 1 || int(slot) > len(n.flow) {
			tag := snippet{"{@c" + strconv.Itoa(int(slot)) + "}", n.textAt}
			l.at(tag)
			b.Report(len(tag.text), diag.Mended(diag.Warnf(diag.MissingSlot, "%s has no batch to run", tag.text), `add one to "flow_commands", or remove the tag`))
		} else if lowered += len(n.flow[slot-1]); lowered > maxFlow {
			l.refuse(snippet{at: n.textAt}, diag.Errorf(diag.Limit, "the line's tags run more than %d commands", maxFlow))
			break
		} else {
			l.take(l.batch(n.flow[slot-1], p))
		}
	}
	if len(n.choices) > 0 {
		b.At(int(n.textAt))
		b.Emit(ir.Instr{Op: ir.Type, A: ir.WholeLine})
	}
	line.Menu = b.Here()
	line.Options = l.menu(n)
	b.At(int(n.textAt))
	line.Await = b.Emit(ir.Instr{Op: ir.Await, A: index})
	return index
}

// noteUntagged tells the checker of the first flow batch that no tag runs.
func (l *lowering) noteUntagged(n *node, tags []int32) {
	if len(n.flow) == 0 {
		return
	}
	tags = slices.Clone(tags)
	slices.SortFunc(tags, cmp.Compare)
	for i, batch := range n.flow {
		if _, tagged := slices.BinarySearch(tags, int32(i+1)); !tagged && len(batch) > 0 {
			l.b.At(int(batch[0].at))
			d := diag.Warnf(diag.Unused, "this batch never runs, because the text has no {@c%d}", i+1)
			l.b.Note(l.b.Locate(1, diag.Mended(d, "put the tag where it should run, or remove the batch")))
			l.b.At(int(n.textAt))
			return
		}
	}
}

func (l *lowering) speaker(line *ir.Line, n *node) {
	name := n.speaker
	if name == "" {
		return
	}
	if c := l.Characters[name]; c != nil {
		line.Character, name = c.ID, c.Name
	}
	line.Speaker = l.speakers[name]
	if line.Speaker != nil {
		return
	}
	line.Speaker = &ir.Phrase{Key: name}
	l.phrase(line.Speaker, snippet{name, n.offset}, ir.SpeakerKey(name), &line.Args)
	if len(line.Args) == 0 {
		if l.speakers == nil {
			l.speakers = map[string]*ir.Phrase{}
		}
		l.speakers[name] = line.Speaker
	}
}

// argName names the nth use of an expression in one text.
func argName(src string, n int) string {
	if n == 0 {
		return src
	}
	return src + " #" + strconv.Itoa(n+1)
}

// phrase parses a text and its translations, and lowers the evaluation of their arguments into args.
func (l *lowering) phrase(p *ir.Phrase, src snippet, key ir.TextKey, args *[]ir.Slot) {
	if len(src.text) > MaxLine {
		l.refuse(snippet{at: src.at}, diag.Mended(diag.Errorf(diag.Limit, "the text is longer than %d bytes", MaxLine), "split it"))
		return
	}
	p.Source.Plain = src.text
	if !text.IsPlain(src.text) || len(l.b.Languages) > 1 {
		l.template(p, src, key, args)
	}
}

func (l *lowering) template(p *ir.Phrase, src snippet, key ir.TextKey, args *[]ir.Slot) {
	prefix := ""
	if key.Node == ir.None {
		prefix = "speaker "
	}
	if l.uses == nil || len(l.uses) > 8 { // clearing a large map takes as long as filling it
		l.uses = map[string][]int32{}
	}
	uses := l.uses
	clear(uses)
	add := func(expression string, e *expr.Expr) int32 {
		b, failed := l.b, l.b.NewLabel()
		slot := b.Hold(prefix+argName(expression, len(uses[expression])), value.Any)
		if e.Kind != expr.Variable {
			b.Set(slot.Reg, ir.Zero(value.Any))
		}
		b.Set(slot.Reg, l.scope.Lower(e, failed))
		b.Bind(failed)
		b.Release()
		*args = append(*args, slot)
		uses[expression] = append(uses[expression], int32(len(*args)-1))
		return int32(len(*args) - 1)
	}
	var mistakes []text.Mistake
	p.Source, mistakes = text.Parse(src.text, func(expression string) int32 {
		return add(expression, l.parse(snippet{expression, int32(l.find(snippet{"{" + expression, src.at}))}))
	})
	mistakes = append(mistakes, l.unknownTags(&p.Source)...)
	l.doubtPlurals(p.Source.Parts, src)
	for _, m := range mistakes {
		l.refuse(snippet{m.Text, src.at}, l.mistake(&expr.Error{Message: m.Message, Mend: m.Mend}))
	}
	l.b.Translations(p, key, src.text, nil, func(language string, translation ir.Translation) *text.Template {
		return l.translation(&p.Source, src, language, translation, uses, add)
	})
}

// menu lowers the evaluation of a node's rules and option texts.
func (l *lowering) menu(n *node) []ir.Option {
	if len(n.choices) == 0 {
		return nil
	}
	b := l.b
	guards := make([]ir.Val, len(n.guards)+1)
	guards[0] = ir.Constant(value.OfBool(true))
	for i, g := range n.guards {
		guards[i+1] = b.Hold("", value.Bool).Val()
		l.test(guards[i+1].Reg, func(fails lower.Label) {
			b.Branch(guards[g.under], false, fails)
			if g.unless > 0 {
				b.Branch(guards[g.unless], true, fails)
			} else {
				l.unless(g.cond, fails)
			}
		})
	}
	options := make([]ir.Option, len(n.choices))
	for i, c := range n.choices {
		o, hidden := &options[i], b.NewLabel()
		*o = ir.Option{Node: c.index, Shown: ir.None, Disabled: ir.None, Once: ir.None}
		if c.once {
			o.Once = b.AddShared(ir.Var{Role: ir.OnceFlag, Node: c.index, Reg: ir.Reg{Kind: value.Bool}, Default: value.OfBool(false)})
		}
		if c.guard > 0 || c.showIf != nil {
			shown := b.HoldIn(c.index, "shown"+describeRules(n, c.guard, c.showIf), value.Bool, ir.HoldsValue)
			l.test(shown, func(fails lower.Label) {
				b.Branch(guards[c.guard], false, fails)
				for _, cond := range c.showIf {
					l.unless(cond, fails)
				}
			})
			o.Shown = shown.Index
			b.Branch(shown.Val(), false, hidden)
		}
		if c.disableIf != nil {
			disabled := b.HoldIn(c.index, "disabled"+describeRules(n, 0, c.disableIf), value.Bool, ir.HoldsValue)
			done := b.NewLabel()
			for _, cond := range c.disableIf {
				l.test(disabled, func(fails lower.Label) { l.unless(cond, fails) })
				b.Branch(disabled.Val(), true, done)
			}
			b.Bind(done)
			o.Disabled = disabled.Index
		}
		l.phrase(&o.Text, c.text, ir.TextKey{Node: c.index}, &o.Args)
		b.Bind(hidden)
	}
	return options
}

// test sets a slot to whether the code that check lowers runs to its end.
func (l *lowering) test(result ir.Reg, check func(fails lower.Label)) {
	fails := l.b.NewLabel()
	l.b.Set(result, ir.Zero(value.Bool))
	check(fails)
	l.b.Set(result, ir.Constant(value.OfBool(true)))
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

// unknownTags returns the tags of a text that mean nothing in this project, and takes them out.
func (l *lowering) unknownTags(t *text.Template) (mistakes []text.Mistake) {
	text.Each(t.Parts, func(part *text.Part) {
		if part.Kind >= text.If || (part.Kind == text.Open || part.Kind == text.Close) && !text.IsBuiltinStyle(part.Name) {
			tag := t.Plain[part.At:][:text.Closing(t.Plain[part.At:])+1]
			mistakes = append(mistakes, text.Mistake{Text: tag, At: int(part.At), Message: "there is no tag " + tag, Mend: text.MendTag})
			*part = text.Part{}
		}
	})
	return mistakes
}
