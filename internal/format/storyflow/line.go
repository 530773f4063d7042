package storyflow

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// present lowers a command for the host: "bg", "audio" or "tag".
func (l *lowering) present(command string, v ir.Val, loop bool) {
	c := ir.Presented{Type: command, Quiet: true, Args: value.SetField(value.Value{}, "value", v.Const)}
	if command == "audio" {
		c.Args = value.SetField(c.Args, "loop", value.OfBool(loop))
	}
	value.Freeze(c.Args)
	if !v.IsConst {
		c.Dynamic = []ir.Binding{{Name: "value", Val: v}}
	}
	l.b.Emit(ir.Instr{Op: ir.Command, A: int32(len(l.b.Commands))})
	l.b.Commands = append(l.b.Commands, c)
}

func (l *lowering) background(n *node, _ string) ir.Val {
	if n.wireInto("image-*") == nil {
		return l.input(n, "image", "*", "value")
	}
	return l.keep(n, "image", value.String).Val()
}

func (l *lowering) setBackground(n *node) {
	image := l.input(n, "image", "*", "value").Shared()
	l.present("bg", image, false)
	if l.read[n.number] {
		l.b.Assign(l.keep(n, "image", value.String), image)
	}
	l.goOn(n, "output")
}

func (l *lowering) playAudio(n *node) {
	l.present("audio", l.input(n, "audio", "*", "value"), n.field("audioLoop").True())
	l.goOn(n, "output")
}

// media lowers a line's image or audio, which comes from a field or a wire.
func (l *lowering) media(n *node, t, command string) {
	tag := "\x00" // no wire has it
	if n.field(t + "UseVarInput").True() {
		tag = "*"
	}
	if n.field(t).Str() != "" || n.wireInto(t+"-"+tag) != nil || n.field(t+"Reset").True() {
		l.present(command, l.input(n, t, tag, t), n.field("audioLoop").True())
	}
}

// card is a line while it is lowered.
type card struct {
	*lowering
	n       *node
	speaker ir.Val // the character's path
}

func (l *lowering) line(n *node) {
	b := l.b
	l.media(n, "image", "bg")
	l.media(n, "audio", "audio")
	returned, eval, self := b.HoldIn(n.index, "again", value.Bool, ir.HoldsValue), b.NewLabel(), b.NewLabel()
	b.Set(returned, ir.Zero(value.Bool))
	b.Bind(eval)
	b.EmitTo(ir.Instr{Op: ir.Place, A: l.lastLine.Index}, self)
	if l.runsFlows {
		b.Set(l.flows, ir.Integer(0))
	}
	l.aside = append(l.aside, func() { // where a dead end comes back to
		b.Within(n.index)
		b.Bind(self)
		b.Nodes[n.index].Onward = b.Here()
		b.Activate(n.index)
		b.Set(returned, ir.Constant(value.OfBool(true)))
		b.Jump(eval)
	})

	index := int32(len(b.Lines))
	line := ir.Line{Node: n.index, Eval: b.Here(), Auto: -1, Live: true, Card: &ir.Card{Portrait: ir.None}}
	line.DeadEnd = &ir.DeadEnd{Returned: returned.Index, Untried: ir.None}
	line.EndsWithClip = n.field("audioAdvanceOnEnd").True() && !n.field("audioLoop").True() && (n.field("audio").Str() != "" || n.field("audioUseVarInput").True())
	line.AllowSkip = n.field("audioAllowSkip").True()
	l.pure.Activate()
	(&card{lowering: l, n: n}).fill(&line)
	b.Voices(&line)
	line.Show = b.Emit(ir.Instr{Op: ir.Show, A: index})
	if tags := n.field("tags").Strings(); tags != nil {
		skip := b.NewLabel()
		b.Branch(returned.Val(), true, skip)
		for _, tag := range tags {
			l.present("tag", ir.Text(tag), false)
		}
		b.Bind(skip)
	}
	line.Menu = b.Here()
	line.Await = b.Emit(ir.Instr{Op: ir.Await, A: index})
	b.Lines, b.Nodes[n.index].Line = append(b.Lines, line), index
	l.reroll()
	if len(line.Options) == 0 {
		l.leave(n, n.wireFrom(""), l.deadEnd)
		return
	}
	leftBy := func(pick bool) {
		if n.wireFrom("") != nil {
			picked := l.keep(n, "picked", value.Bool)
			b.Set(picked, ir.Constant(value.OfBool(pick)))
			line.DeadEnd.Untried = picked.Index
		}
	}
	leftBy(false)
	l.jump(n, n.wireFrom(""), l.deadEnd)
	for i := range line.Options {
		o := &line.Options[i]
		b.Within(o.Node)
		o.PC = b.Here()
		b.Nodes[o.Node].PC = o.PC
		if b.Debug {
			b.Emit(ir.Instr{Op: ir.Trace, A: o.Node})
		}
		leftBy(true)
		l.reroll()
		l.jump(n, n.wireFrom(n.options().Items[i].Get("id").Str()), l.deadEnd)
	}
}

func (c *card) fill(line *ir.Line) {
	b, n := c.b, c.n
	c.speaker = ir.Text(c.character(n, "characterRefId", "character"))
	if w := n.wireInto("character-*"); w != nil && n.field("characterUseVarInput").True() {
		c.speaker = b.Convert(c.wired(n, w), value.String).Shared()
	}
	if r := b.Records.Find(c.speaker.Const.String()); r != nil || !c.speaker.IsConst {
		line.Speaker = new(ir.Speaker)
		if r != nil {
			line.Speaker.Character = r.Name
		}
		line.Speaker.Source = text.Argument(c.hold(&line.Args, "speaker", c.field(c.speaker, "Name", ir.Quietly)))
		line.Portrait = c.hold(&line.Args, "portrait", c.field(c.speaker, "Image", ir.Quietly))
	}
	c.phrase(&line.Title, n.field("title"), ir.TitleKey(n.index), &line.Args)
	c.phrase(&line.Text, n.field("text"), ir.TextKey{Node: n.index}, &line.Args)
	for j := range n.field("textBlocks").All {
		block := ir.Block{ID: j.Get("id").Str()}
		block.Shown = c.shown(n.index, block.ID)
		c.phrase(&block.Text, j.Get("text"), ir.BlockKey(n.index, block.ID), &line.Args)
		line.Blocks = append(line.Blocks, block)
	}
	for j := range n.options().All {
		o := ir.Option{Node: n.index + 1 + int32(len(line.Options)), Disabled: ir.None, Once: ir.None, Input: inputType(j)}
		o.Shown = c.shown(o.Node, j.Get("id").Str())
		c.phrase(&o.Text, j.Get("text"), ir.TextKey{Node: o.Node}, &o.Args)
		key := b.Nodes[o.Node].ID
		if j.Get("onceOnly").True() {
			if _, ok := c.once[key]; !ok {
				c.once[key] = b.AddShared(ir.Var{Name: key, Role: ir.OnceFlag, Node: o.Node, Reg: ir.Reg{Kind: value.Bool}, Default: value.OfBool(false)})
			}
			o.Once = c.once[key]
		}
		if o.Input != "" {
			o.Value, o.Choices = c.inputSlot(n, j), j.Get("enumValues").Strings()
		}
		line.Options = append(line.Options, o)
	}
}

// shown lowers the wire that shows or hides an option or block, and returns its slot, or None.
func (c *card) shown(owner int32, id string) int32 {
	w := c.n.wireInto("boolean-" + id)
	if w == nil {
		return ir.None
	}
	slot := c.b.HoldIn(owner, "shown "+id, value.Bool, ir.HoldsValue)
	c.b.Set(slot, c.wired(c.n, w))
	return slot.Index
}

func (c *card) hold(args *[]ir.Slot, name string, v ir.Val) int32 {
	slot := c.b.Hold(name, value.Any)
	c.b.Set(slot.Reg, v)
	*args = append(*args, slot)
	return int32(len(*args) - 1)
}

// field reads a field, or a dotted path of them, of the record that a value names.
func (c *card) field(record ir.Val, path string, kind ir.AccessKind) ir.Val {
	r := c.b.Records.Find(record.Const.String())
	if f := r.Field(path); record.IsConst && f != nil && !r.Asset && (kind == ir.Quietly || f.Printable()) {
		return c.b.Read(f.Index)
	}
	return c.fieldPlace(record, ir.Access{Kind: kind, Name: path}).read()
}

func (c *card) phrase(p *ir.Phrase, key *source.JSON, name ir.TextKey, args *[]ir.Slot) {
	if key.Str() == "" {
		return
	}
	bind := func(name string) int32 {
		if i := slices.IndexFunc(*args, func(s ir.Slot) bool { return s.Name == "{"+name+"}" }); i >= 0 {
			return int32(i)
		}
		if v, ok := c.named(name); ok {
			return c.hold(args, "{"+name+"}", v)
		}
		return ir.None
	}
	src, _ := c.text(key.Str())
	p.Source = text.ParseNames(src, bind)
	c.b.Translations(p, name, src, c.translations(key.Str()), func(_ string, found ir.Translation) *text.Template {
		t := text.ParseNames(found.Text, bind)
		return &t
	})
}

// variableNamed returns the local of that name, else the global.
func (c *card) variableNamed(name string) (*ir.Var, func() ir.Val) {
	if v := c.Unit.Var(name); v != nil {
		return v, v.Val
	}
	if slot, ok := c.b.Globals[name]; ok {
		return &c.b.Shared[slot], func() ir.Val { return c.b.Read(slot) }
	}
	return nil, nil
}

// named returns what `{name}` shows, and false if it stays as it is written.
func (c *card) named(name string) (ir.Val, bool) {
	if path, ok := strings.CutPrefix(name, "Character."); ok {
		return c.field(c.speaker, strings.TrimSpace(path), ir.InText), true
	}
	if v, read := c.variableNamed(name); v != nil {
		return read(), v.Printable()
	}
	for dot := strings.LastIndexByte(name, '.'); dot > 0; dot = strings.LastIndexByte(name[:dot], '.') {
		if v, read := c.variableNamed(name[:dot]); v != nil && v.Kind == value.String && (v.Type == "character" || v.Type == "dataAsset") {
			return c.field(read(), name[dot+1:], ir.InText), true
		}
	}
	if name == "" {
		return ir.Val{}, false
	}
	return c.b.Read(c.b.Global(name)), true // dialogue, a graph or the host may yet set it
}

func inputType(option *source.JSON) string {
	if t := option.Get("inputType").Str(); t != "button" {
		return t
	}
	return ""
}

func (l *lowering) inputSlot(n *node, option *source.JSON) ir.Reg {
	initial, _ := l.scalar(l.b, inputType(option), option.Get("defaultValue"), true)
	return l.keepAs(n, ir.Slot{Name: "input " + option.Get("id").Str(), Reg: ir.Reg{Kind: kindOf(inputType(option))}}, initial)
}

// inputValue returns what the player has put into an input option.
func (l *lowering) inputValue(n *node, pin string) ir.Val {
	for option := range n.options().All {
		if inputType(option) != "" && strings.HasSuffix(pin, "-value-"+option.Get("id").Str()) {
			return l.inputSlot(n, option).Val()
		}
	}
	return ir.Zero(value.Any)
}
