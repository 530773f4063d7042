package dialogue

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// place says which batch is being lowered.
type place struct {
	node  int32
	phase ir.Phase
	batch int32
}

// transfer is a jump, call or return that waits for the end of its batch.
type transfer struct {
	*command
	taken ir.Val // whether it was reached with its conditions true
	args  []ir.Binding
	to    ir.Reg // the target, if it is computed
	phase ir.Phase
}

// batch lowers commands and then their calls. It returns the other transfers, for take.
func (l *lowering) batch(commands []command, p place) []transfer {
	var calls, jumps []transfer
	for i := range commands {
		c, skip := &commands[i], l.b.NewLabel()
		l.b.At(int(c.at))
		switch {
		case c.calls():
			calls = append(calls, l.prepare(c, p, "call "+strconv.Itoa(len(calls)), skip))
		case c.transfers():
			if last := len(jumps) - 1; last >= 0 && jumps[last].taken.IsConst {
				d := diag.Warnf(diag.DeadJump, "this %s never happens: the %s before it in the batch always wins", c.text, jumps[last].text)
				l.b.Note(l.b.Locate(len(c.text), diag.Mended(d, "remove it, or give the earlier one a condition")))
				l.b.Bind(skip)
				l.resolveQuietly(c.word("target"))
				continue
			}
			jumps = append(jumps, l.prepare(c, p, "jump "+strconv.Itoa(len(jumps)), skip))
		default:
			from := l.b.Reentry()
			l.when(c, skip)
			l.command(c, p, skip)
			l.didCommand(from, c, p)
		}
		l.b.Bind(skip)
		l.b.Release()
	}
	for _, t := range calls {
		from, skip := l.b.Reentry(), l.b.NewLabel()
		l.b.Branch(t.taken, false, skip)
		l.call(t, p)
		l.didCommand(from, t.command, p)
		l.b.Bind(skip)
	}
	return jumps
}

// take lowers the first of the transfers that was reached.
func (l *lowering) take(jumps []transfer) {
	for _, t := range jumps {
		skip := l.b.NewLabel()
		l.b.Branch(t.taken, false, skip)
		if t.phase == ir.Flowing {
			l.b.Emit(ir.Instr{Op: ir.CloseLine})
		}
		l.jump(t)
		l.b.Bind(skip)
	}
}

func (l *lowering) when(c *command, skip lower.Label) {
	l.unlessTaken(c.guard, skip)
	if c.when.text == "" {
		return
	}
	if _, err := expr.Parse(c.when.text); err != nil {
		l.at(c.when)
		d := diag.Warnf(diag.Eval, "the command is skipped, because its when cannot be read: %s", err.Message)
		l.b.Report(len(c.when.text), diag.Mended(d, err.Mend))
		l.b.SkipMistake(skip)
		return
	}
	l.unless(c.when, skip)
	l.b.At(int(c.at))
}

func (l *lowering) command(c *command, p place, skip lower.Label) {
	b := l.b
	decl, _ := l.declaration(c.text)
	if decl == nil {
		d := diag.Mended(diag.Warnf(diag.MissingVerb, "there is no command %q", c.text), l.mendUnknown(c))
		b.Report(len(c.text), d)
	} else if !l.checkFields(c, decl) {
		return
	}
	switch {
	case c.text == "set_flag":
		l.assignAll(c.assigns)
	case c.own && c.text == "no_rollback":
		b.Emit(ir.Instr{Op: ir.Barrier})
	case c.own && c.text == "join":
		join := ir.Instr{Op: ir.JoinNext, X: ir.JoinSpaced}
		if tight := c.field("tight"); tight != nil && tight.literal.Bool() {
			join.X = ir.JoinTight
		}
		b.Emit(join)
		b.Joins = true
	case c.own:
		b.Emit(ir.Instr{Op: ir.JoinNext})
	case c.text == "wait":
		b.Emit(ir.Instr{Op: ir.Sleep, X: uint16(p.phase), A: b.Tagged(l.operand(c.field("seconds"), skip)).Index})
		b.Site(p.node, p.phase, p.batch, c.text)
	case decl != nil && decl.Holds:
		l.hold(c, decl, p, skip)
	case decl == nil || controls[c.text] != nil || decl.Effect == verb.Presented:
		l.present(c, decl, p, skip)
	default:
		args := make([]ir.Val, len(decl.Params))
		for i, port := range decl.Params {
			args[i] = ir.Zero(port.Type.Kind())
			if c.field(port.Name) != nil {
				args[i] = l.operand(c.field(port.Name), skip)
			}
		}
		b.At(int(c.at))
		b.CallVerb(decl, args, 0)
	}
}

var timerActions = []string{"start", "stop", "pause", "resume"}

// checkFields reports whether a command has the fields that it cannot do without, and notes the doubtful ones.
func (l *lowering) checkFields(c *command, decl *verb.Verb) bool {
	for _, f := range c.fields {
		var d *diag.Diagnostic
		switch i := slices.IndexFunc(decl.Params, func(p verb.Port) bool { return p.Name == f.name }); {
		case i < 0 && decl.Holds && f.name == intoField:
			continue
		case i < 0:
			d = diag.Warnf(diag.BadArgument, "%s has no field %q", c.text, f.name)
			d.Mend = l.b.Suggest(f.name, func() []string { return verb.PortNames(decl.Params) })
		case f.text == "" && !value.Fits(f.literal, decl.Params[i].Type.Kind()):
			d = diag.Warnf(diag.BadArgument, "the %s of %s should be a %s, not %s", f.name, c.text, decl.Params[i].Type, ir.Describe(f.literal))
		default:
			continue
		}
		l.b.Note(l.b.Locate(len(c.text), d))
	}
	if controls[c.text] == nil {
		return l.complete(c, decl)
	}
	if len(decl.Params) == 0 {
		return true
	}
	needs := decl.Params[:1]
	if action := c.field("action"); c.text == "timer" && (action == nil || action.text == "") {
		switch word := cmp.Or(c.word("action").text, "start"); {
		case word == "start":
			needs = []verb.Port{decl.Params[0], decl.Params[2]}
			l.resolveQuietly(c.word("target"))
		case !slices.Contains(timerActions, word):
			l.fail(c.word("action"), "write it like [timer bomb start 5 boom]; the others are stop, pause and resume", "a timer cannot %q", word)
		}
	}
	for _, port := range needs {
		if c.field(port.Name) == nil {
			l.fail(c.snippet, "its fields are "+strings.Join(verb.PortNames(decl.Params), ", "), "%s needs its %s", c.text, port.Name)
			return false
		}
	}
	return true
}

// complete reports whether a command gives a verb of the game's own all that it needs, and lowers a warning if not.
func (l *lowering) complete(c *command, decl *verb.Verb) bool {
	for _, port := range decl.Required() {
		if c.field(port.Name) == nil {
			d := diag.Warnf(diag.BadArgument, "%s is not run, because it needs its %s", c.text, port.Name)
			l.b.Report(len(c.text), diag.Mended(d, "its fields are "+strings.Join(verb.PortNames(decl.Params), ", ")))
			return false
		}
	}
	return true
}

var engineControls = map[string]ir.Control{"input": ir.ControlInput, "timer": ir.ControlTimer, "emit": ir.ControlEmit}

// useAssets notes the pictures and sounds that a command names. A game's own scene, picture, video or ambient may mean anything.
func (l *lowering) useAssets(c *command, decl *verb.Verb) {
	if decl != nil && !decl.Builtin && slices.Contains([]string{"scene", "picture", "video", "ambient"}, c.text) {
		return
	}
	for _, use := range assets.Uses(c.text, func(field string) string { return c.word(field).text }) {
		l.b.UseAsset(use.Command, use.Name)
	}
}

// literalFields returns a command's fields as a frozen object, with null for each expression. Commands that are written alike share one.
func (l *lowering) literalFields(c *command) value.Value {
	fields, known := l.literals[c.source]
	if known {
		return fields
	}
	fields = value.New(value.Object, len(c.fields))
	for i := range c.fields {
		fields = value.SetField(fields, c.fields[i].name, c.fields[i].literal)
	}
	value.Freeze(fields)
	if c.source != "" {
		l.literals[c.source] = fields
	}
	return fields
}

// present lowers a command that the engine carries out, and that the host hears of.
func (l *lowering) present(c *command, decl *verb.Verb, p place, skip lower.Label) {
	b := l.b
	out := ir.Presented{Type: c.text, Control: engineControls[c.text], Phase: p.phase, Batch: p.batch, Args: l.literalFields(c)}
	if controls[c.text] == nil {
		out.Verb = decl
	}
	if decl != nil && decl.Holds {
		out.Control = ir.ControlHold
	}
	for i := range c.fields {
		if f := &c.fields[i]; f.text != "" {
			out.Dynamic = append(out.Dynamic, ir.Binding{Name: f.name, Val: l.operand(&f.operand, skip)})
		}
	}
	b.At(int(c.at))
	switch c.text {
	case "input":
		if name := c.word("name").text; name != "" && l.Unit.Var(name) == nil {
			b.Global(name)
		}
		if name := c.word("name"); c.field("prompt") == nil && strings.ContainsAny(name.text, " ?:？") {
			l.doubt(name, "this is taken for the name of the variable to set", `name one first, as in [input hero "`+name.text+`"]`)
		}
		if prompt := c.word("prompt").text; prompt != "" {
			out.Prompt = &ir.Phrase{Source: text.Template{Plain: prompt}}
			b.Translations(out.Prompt, ir.PromptKey(prompt), prompt, nil, lower.Verbatim)
		}
	default:
		l.useAssets(c, decl)
	}
	b.Emit(ir.Instr{Op: ir.Command, A: int32(len(b.Commands))})
	b.Commands = append(b.Commands, out)
	b.Site(p.node, p.phase, p.batch, c.text)
}
