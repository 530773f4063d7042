package trace

import (
	"cmp"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// unusual is the kinds of event that are printed only when they are asked for by name.
var unusual = []engine.Kind{engine.StoryStart, engine.StoryEnd, engine.LineResumed, engine.Timeout, engine.Change, engine.SceneStart}

// Kinds returns the names of the kinds of event.
func Kinds() []string {
	var names []string
	for kind := engine.StoryStart; kind <= engine.Error; kind++ {
		names = append(names, kind.String())
	}
	return append(names, "stop")
}

type printer struct {
	w      io.Writer
	buf    []byte
	err    error
	wanted [engine.Error + 1]bool
	errors diag.List
}

func newPrinter(w io.Writer, events []string) *printer {
	p := &printer{w: w}
	for kind := engine.StoryStart; kind <= engine.Error; kind++ {
		p.wanted[kind] = slices.Contains(events, kind.String()) || events == nil && !slices.Contains(unusual, kind)
	}
	return p
}

func (p *printer) flush() error {
	if p.err == nil {
		_, p.err = p.w.Write(p.buf)
	}
	p.buf = p.buf[:0]
	return p.err
}

func (p *printer) spill() {
	if len(p.buf) >= 64<<10 {
		_ = p.flush() // the error is kept for the last flush
	}
}

func (p *printer) raw(s string) { p.buf = append(p.buf, s...) }

// comma goes before each item of a list or object but the first.
func (p *printer) comma() {
	if last := p.buf[len(p.buf)-1]; last != '[' && last != '{' {
		p.raw(",")
	}
}

func (p *printer) key(name string) {
	p.comma()
	p.buf = append(append(append(p.buf, '"'), name...), '"', ':')
}

func (p *printer) text(name, s string) {
	p.key(name)
	p.buf = value.AppendQuoted(p.buf, s)
}

func (p *printer) known(name, s string) {
	if s != "" {
		p.text(name, s)
	}
}

func (p *printer) count(name string, n int) {
	p.key(name)
	p.buf = strconv.AppendInt(p.buf, int64(n), 10)
}

func (p *printer) value(name string, v value.Value) {
	p.key(name)
	p.buf = value.AppendJSON(p.buf, v)
}

func (p *printer) texts(name string, list []string) {
	p.key(name)
	p.raw("[")
	for _, s := range list {
		p.comma()
		p.buf = value.AppendQuoted(p.buf, s)
	}
	p.raw("]")
}

func (p *printer) problems(err error) {
	for _, d := range engine.Problems(err) {
		p.event(&engine.Event{Kind: engine.Error, Problem: d})
	}
}

func (p *printer) event(e *engine.Event) {
	if e.Kind == engine.Error {
		p.errors = append(p.errors, e.Problem)
	}
	if p.wanted[e.Kind] {
		p.raw(`{"event":"`)
		p.raw(e.Kind.String())
		p.raw(`"`)
		p.fields(e)
		p.raw("}\n")
		p.spill()
	}
}

func (p *printer) fields(e *engine.Event) {
	switch e.Kind {
	case engine.ScriptStart, engine.ScriptEnd:
		p.text("script", e.Script)
	case engine.LineShown, engine.LineResumed:
		p.text("script", e.Script)
		p.text("node", e.Node)
		p.text("speaker", e.Speaker)
		p.text("text", e.Text)
		p.text("title", e.Title)
		p.texts("blocks", e.Blocks)
	case engine.Choices:
		p.options(e.Options)
	case engine.Chose:
		p.count("index", e.Index+1)
	case engine.Command:
		p.text("type", e.Name)
		p.value("args", e.Args)
		p.text("phase", e.Phase.String())
		if e.Phase == ir.Flowing {
			p.count("at", e.At)
		}
	case engine.Wait:
		p.value("seconds", value.OfNumber(e.Seconds))
	case engine.Change:
		p.text("scope", e.Scope)
		p.text("name", e.Name)
		p.value("value", e.Args)
	case engine.Timeout, engine.SceneStart:
		p.text("name", e.Name)
	case engine.Log, engine.Action:
		p.count("tick", e.Tick)
		p.text("entity", e.Entity)
		if e.Kind == engine.Log {
			p.text("message", e.Text)
			return
		}
		p.text("verb", e.Name)
		p.value("args", e.Args)
	case engine.Warning, engine.Error:
		p.problem(e)
	case engine.StoryStart, engine.StoryEnd:
		p.count("story", e.Story)
	}
}

func (p *printer) options(options []engine.Option) {
	p.raw(`,"options":[`)
	for _, o := range options {
		p.comma()
		p.raw("{")
		p.text("text", o.Text)
		p.value("enabled", value.OfBool(o.Enabled))
		if o.Input != "" {
			p.text("input", o.Input)
			p.value("value", o.Value)
		}
		p.raw("}")
	}
	p.raw("]")
}

func (p *printer) problem(e *engine.Event) {
	d := e.Problem
	p.text("code", string(d.Code))
	p.text("message", d.Message)
	p.known("mend", d.Mend)
	p.known("file", d.File)
	p.known("script", cmp.Or(d.Script, d.File))
	p.known("node", d.Node)
	if d.Line > 0 {
		p.count("line", d.Line)
		p.count("column", d.Column)
	}
	p.known("entity", e.Entity)
	if e.Tick > 0 {
		p.count("tick", e.Tick)
	}
	if d.Stack != nil {
		p.texts("stack", d.Stack)
	}
}

func (p *printer) variables(name string, all iter.Seq2[string, value.Value]) {
	p.key(name)
	p.raw("{")
	if all != nil {
		for name, v := range all {
			p.comma()
			p.buf = value.AppendJSON(append(value.AppendQuoted(p.buf, name), ':'), v)
		}
	}
	p.raw("}")
}

func (p *printer) stop(reason string, g *engine.Game, last *engine.Story) {
	var globals, locals iter.Seq2[string, value.Value]
	if g != nil {
		globals = g.Globals()
	}
	if last != nil {
		locals = last.Locals()
	}
	p.raw(`{"event":"stop"`)
	p.text("reason", reason)
	p.variables("globals", globals)
	p.variables("locals", locals)
	p.raw(`,"entities":[`)
	if g != nil {
		for i, turn := range g.ReadWorld().InOrder() {
			if i > 0 {
				p.raw(",")
			}
			p.raw("{")
			p.text("name", g.ReadWorld().Entities[turn.Row].Name)
			p.value("variables", g.Variables(turn.Row))
			p.value("components", g.ReadWorld().Components(turn.Row, true))
			p.raw("}")
			p.spill()
		}
	}
	p.raw("]}\n")
}
