package trace

import (
	"cmp"
	"io"
	"iter"
	"slices"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/jsonout"
	"github.com/weft/weft/internal/value"
)

// unusual is the kinds of event that are printed only when they are asked for by name.
var unusual = []weft.EventKind{weft.EventStoryStart, weft.EventStoryEnd, weft.EventResume, weft.EventTimeout, weft.EventChange, weft.EventScene}

// Kinds returns the names of the kinds of event.
func Kinds() []string {
	var names []string
	for kind := weft.EventStoryStart; kind <= weft.EventError; kind++ {
		names = append(names, kind.String())
	}
	return append(names, "stop")
}

// printer writes events as `weft trace` prints them.
type printer struct {
	w      io.Writer
	out    jsonout.Writer
	err    error
	wanted [weft.EventError + 1]bool
	errors diag.List
}

func newPrinter(w io.Writer, events []string) *printer {
	p := &printer{w: w}
	for kind := weft.EventStoryStart; kind <= weft.EventError; kind++ {
		p.wanted[kind] = slices.Contains(events, kind.String()) || events == nil && !slices.Contains(unusual, kind)
	}
	return p
}

func (p *printer) flush() error {
	if p.err == nil {
		_, p.err = p.w.Write(p.out.Buf)
	}
	p.out.Buf = p.out.Buf[:0]
	return p.err
}

func (p *printer) spill() {
	if len(p.out.Buf) >= 64<<10 {
		_ = p.flush() // the error is kept for the last flush
	}
}

func (p *printer) text(name, s string) { p.out.Key(name).String(s) }

func (p *printer) known(name, s string) {
	if s != "" {
		p.text(name, s)
	}
}

func (p *printer) count(name string, n int) { p.out.Key(name).Int(int64(n)) }

func (p *printer) value(name string, v weft.Value) { p.out.Key(name).Value(value.Value(v)) }

func (p *printer) begin(event string) {
	p.out.Object()
	p.out.Key("event").Word(event)
}

func (p *printer) end() {
	p.out.EndObject()
	p.out.EndLine()
	p.spill()
}

func (p *printer) problems(err error) {
	for _, d := range weft.Problems(err) {
		p.event(&weft.Event{Kind: weft.EventError, Problem: d})
	}
}

func (p *printer) event(e *weft.Event) {
	if e.Kind == weft.EventError {
		p.errors = append(p.errors, (*diag.Diagnostic)(e.Problem))
	}
	if p.wanted[e.Kind] {
		p.begin(e.Kind.String())
		p.fields(e)
		p.end()
	}
}

func (p *printer) fields(e *weft.Event) {
	switch e.Kind {
	case weft.EventScriptStart, weft.EventScriptEnd:
		p.text("script", e.Script)
	case weft.EventLine, weft.EventResume:
		p.text("script", e.Script)
		p.text("node", e.Node)
		p.text("speaker", e.Speaker)
		p.text("text", e.Text)
		p.text("title", e.Title)
		p.out.Key("blocks").Strings(e.Blocks)
		if e.Joined {
			p.out.Key("joined").Bool(true)
		}
		if e.Tags != nil {
			p.out.Key("tags").Strings(e.Tags)
		}
	case weft.EventChoices:
		p.options(e.Options)
	case weft.EventChose:
		p.count("index", e.Index+1)
	case weft.EventCommand:
		p.text("type", e.Name)
		p.value("args", e.Args)
		p.text("phase", e.Phase.String())
		if e.Phase == weft.PhaseFlowing {
			p.count("at", e.At)
		}
	case weft.EventWait:
		p.out.Key("seconds").Float(e.Seconds)
	case weft.EventChange:
		p.text("scope", e.Scope)
		p.text("name", e.Name)
		p.value("value", e.Args)
	case weft.EventTimeout, weft.EventScene:
		p.text("name", e.Name)
	case weft.EventLog:
		p.count("tick", e.Tick)
		p.text("entity", e.Entity)
		p.text("message", e.Text)
	case weft.EventAction:
		p.count("tick", e.Tick)
		p.text("entity", e.Entity)
		p.text("verb", e.Name)
		p.value("args", e.Args)
	case weft.EventWarning, weft.EventError:
		p.problem(e)
	case weft.EventStoryStart, weft.EventStoryEnd:
		p.count("story", e.Story)
	}
}

func (p *printer) options(options []weft.Option) {
	p.out.Key("options").List()
	for _, o := range options {
		p.out.Object()
		p.text("text", o.Text)
		p.out.Key("enabled").Bool(o.Enabled)
		p.known("reason", o.Reason)
		if o.Tags != nil {
			p.out.Key("tags").Strings(o.Tags)
		}
		if o.Input != "" {
			p.text("input", o.Input)
			p.value("value", o.Value)
		}
		p.out.EndObject()
	}
	p.out.EndList()
}

func (p *printer) problem(e *weft.Event) {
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
		p.out.Key("stack").Strings(d.Stack)
	}
}

func (p *printer) variables(name string, all iter.Seq2[string, weft.Value]) {
	p.out.Key(name).Object()
	if all != nil {
		for name, v := range all {
			p.out.Member(name).Value(value.Value(v))
		}
	}
	p.out.EndObject()
}

func (p *printer) stop(reason string, g *weft.Game, last *weft.Story) {
	var globals, locals iter.Seq2[string, weft.Value]
	if g != nil {
		globals = g.Globals()
	}
	if last != nil {
		locals = last.Locals()
	}
	p.begin("stop")
	p.text("reason", reason)
	p.variables("globals", globals)
	p.variables("locals", locals)
	p.out.Key("entities").List()
	if g != nil {
		p.entities(g.World())
	}
	p.out.EndList()
	p.end()
}

func (p *printer) entities(w *weft.World) {
	for _, entity := range w.Entities() {
		p.out.Object()
		p.text("name", w.Name(entity))
		p.value("variables", w.Variables(entity))
		p.value("components", w.Components(entity))
		p.out.EndObject()
		p.spill()
	}
}
