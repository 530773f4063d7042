package dialogue

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// maxFlow bounds the commands that one line's tags run, since a repeated tag is lowered again.
const maxFlow = 100_000

// line lowers a node's line, flow batches and menu, up to the wait for the player. It returns those that there are.
func (l *lowering) line(n *node) (*ir.Line, *menu) {
	if !n.spoken && len(n.choices) == 0 {
		return nil, nil
	}
	b := l.b
	index := int32(len(b.Lines))
	b.Lines, b.Nodes[n.index].Line = slices.Grow(b.Lines, 1)[:index+1], index
	line := &b.Lines[index] // nothing else adds a line before this one is done
	line.Node, line.Silent, line.Auto, line.Delays = n.index, !n.spoken, n.auto, n.exitDelay > 0
	p := l.newPlan(n.index)
	if n.spoken {
		l.words(p, line, n)
	} else {
		line.Eval = b.Reentry()
	}
	b.At(int(n.textAt))
	line.Show = b.Emit(ir.Instr{Op: ir.Show, A: index})
	if line.Text.Source.Parts != nil || n.flow != nil {
		l.flow(p, n, line.Text.Source.Batches())
	}
	for i := range n.exit {
		n.exit[i].guard = p.guard(p.within(n.exit[i].inText))
	}
	var m *menu
	if len(n.choices) > 0 {
		b.At(int(n.textAt))
		b.Emit(ir.Instr{Op: ir.Type, A: ir.WholeLine})
	}
	line.Menu = b.Here()
	if len(n.choices) > 0 {
		m = l.menu(n)
		m.describe(line)
	}
	b.At(int(n.textAt))
	line.Await = b.Emit(ir.Instr{Op: ir.Await, A: index})
	return line, m
}

// describe gives a line its options.
func (m *menu) describe(line *ir.Line) {
	if len(m.options) > 0 {
		line.Options = m.options
	}
	if m.rows != nil {
		line.Extend().Rows = m.rows.Index
	}
	for _, c := range m.node.choices {
		if c.fallback || c.from != nil {
			extra := line.Extend()
			extra.Unworded = append(extra.Unworded, c.index)
		}
	}
}

// words lowers the working out of a line's speaker, text and tags.
func (l *lowering) words(p *plan, line *ir.Line, n *node) {
	b := l.b
	if n.says != nil {
		p.node, line.Extend().Says = n.says.index, n.says.index
	}
	l.speaker(p, line, n)
	ofSpeaker := len(p.args)
	l.phrase(p, &line.Text, written{snippet{n.text, n.textAt}, n.joints}, ir.TextKey{Node: p.node}, "")
	ofText := len(p.args)
	if len(p.wordings) > 0 {
		line.Extend().Wordings = l.statedWordings(p, text.WhenSaid)
	}
	if n.tags != nil {
		line.Extend().Tags = l.tags(p, n.tags)
	}
	carried := func(i int) bool { return n.says != nil && i >= ofSpeaker && i < ofText && p.args[i].place == "" }
	var own lower.Label
	for i := range p.args {
		if carried(i) {
			p.args[i].slot = ir.Slot{Name: p.args[i].name, Reg: l.carry(i - ofSpeaker).Reg, Node: n.index}
			own = b.NewLabel()
		}
	}
	line.Args = l.holdArguments(p)
	if own != 0 { // the menu has worked these out, and only a save from before an edit lacks them
		b.Jump(own)
	}
	line.Eval = b.Reentry()
	for i := range p.args {
		if carried(i) {
			l.evaluate(p, i)
		}
	}
	if own != 0 {
		b.Bind(own)
	}
	for i := range p.args {
		if p.args[i].place == text.InMenu {
			b.Set(p.args[i].slot.Reg, ir.Zero(value.Any))
		} else if !carried(i) {
			l.evaluate(p, i)
		}
	}
	if line.Text.Source.Varies || line.Text.Other != nil {
		line.Text = placed(line.Text, text.WhenSaid)
	}
	b.Joins = b.Joins || line.Text.Source.Varies && count(line.Text.Source.Parts, text.Join) > 0
	b.Voices(line)
}

// flow lowers the batches that a line's tags run.
func (l *lowering) flow(p *plan, n *node, tags []int32) {
	b, lowered := l.b, 0
	l.noteUntagged(n, tags)
	for i, slot := range tags {
		at, skip := place{n.index, ir.Flowing, int32(i)}, b.NewLabel()
		b.At(int(n.textAt))
		l.unlessTaken(p.guard(p.batches[i]), skip)
		b.Emit(ir.Instr{Op: ir.Type, A: at.batch})
		if slot < 1 || int(slot) > len(n.flow) {
			tag := snippet{"{@c" + strconv.Itoa(int(slot)) + "}", n.textAt}
			l.at(tag)
			b.Report(len(tag.text), diag.Mended(diag.Warnf(diag.MissingSlot, "%s has no batch to run", tag.text), `add one to "flow_commands", or remove the tag`))
		} else {
			lowered += len(n.flow[slot-1])
			if lowered <= maxFlow {
				l.take(l.batch(n.flow[slot-1], at))
			}
		}
		b.Bind(skip)
	}
	if lowered > maxFlow {
		l.refuse(snippet{at: n.textAt}, diag.Errorf(diag.Limit, "the line's tags run more than %d commands", maxFlow))
	}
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

func (l *lowering) speaker(p *plan, line *ir.Line, n *node) {
	if n.speaker == "" {
		return
	}
	actor := l.b.Nodes[n.index].Speaker
	line.Speaker = l.speakers[actor]
	if line.Speaker != nil {
		return
	}
	who := &ir.Speaker{Written: n.speaker}
	if c := l.Characters[n.speaker]; c != nil {
		who.Character, who.Written = c.ID, c.Name
	}
	l.phrase(p, &who.Phrase, written{snippet: snippet{who.Written, n.offset}}, ir.SpeakerKey(who.Written), "speaker ")
	line.Speaker = who
	if len(p.args) == 0 {
		l.speakers[actor] = who
	}
}
