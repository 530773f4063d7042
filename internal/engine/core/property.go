package core

import (
	"math"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/world"
)

// Path returns a parsed property path, remembering the last few thousand.
func (g *Core) Path(text string) *world.Path {
	const remembered = 4096
	p := g.paths[text]
	if p == nil {
		if g.paths == nil || len(g.paths) >= remembered {
			g.paths = map[string]*world.Path{}
		}
		kept := strings.Clone(text) // so that a caller can build the text on its stack
		p = g.World.Parse(kept)
		g.paths[kept] = p
	}
	return p
}

// property returns a field of an entity, or null.
func (g *Core) property(entity float64, p *world.Path) value.Value {
	if row := g.World.Row(entity); row >= 0 {
		return g.World.Get(row, p)
	}
	return value.Value{}
}

// Stored returns what property.set and blackboard.set make of a value. They take
// text and parse it; a value that would come back the same skips that.
func Stored(given value.Value) value.Value {
	switch {
	case given.Kind() == value.Bool:
		return given
	case given.IsNumber() && math.Abs(given.Float()) <= math.MaxFloat64:
		return value.OfNumber(given.Float() + 0) // -0 prints as 0
	}
	given = value.Written(value.Convert(given, value.String))
	if text := given.String(); text == strings.TrimSpace(text) && !source.MayBeJSON(text) {
		return given
	}
	return source.Loose(given.String())
}

func (g *Core) setProperty(entity float64, p *world.Path, given value.Value) *diag.Diagnostic {
	row := g.World.Row(entity)
	if row < 0 {
		return nil
	}
	v, text := Stored(given), func() string { return strings.TrimSpace(value.Convert(given, value.String).String()) }
	if !g.World.Set(row, p, v, text) {
		return diag.Warnf(diag.Eval, "%s cannot hold %s", p.Text, ir.Describe(v))
	}
	return nil
}

// propertyCall runs property.get or property.set with a literal path.
func (t *Thread) propertyCall(use *ir.VerbCall) {
	if p := t.Core.World.Column(use.Column); !use.Verb.Pure {
		t.Core.Barrier()
		t.setProperty(p)
	} else {
		t.getProperty(p, !use.Outs[1].IsConst)
	}
}

func (t *Thread) setProperty(p *world.Path) {
	t.Warn(t.Core.setProperty(t.Target(2), p, t.Call.Args[1]))
}

func (t *Thread) getProperty(p *world.Path, text bool) {
	v := t.Core.property(t.Target(1), p)
	t.Call.Out[0] = value.OfNumber(v.Float())
	if text {
		t.Call.Out[1] = value.Convert(v, value.String)
	}
}

// wants reports whether the code that called a verb reads one of its outputs.
func (t *Thread) wants(output int) bool {
	if t.PC == 0 || t.Code[t.PC-1].Op != ir.Verb {
		return true
	}
	return !t.Program.VerbCalls[t.Code[t.PC-1].A].Outs[output].IsConst
}

// PropertyVerbs returns property.get and property.set.
func PropertyVerbs() []*verb.Verb {
	return []*verb.Verb{
		Query("property.get", "Get property", "path:string entity", "value text:string", "A field such as Transform.position.x, as a number and as text. Entity 0 is this one.",
			func(t *Thread) { t.getProperty(t.Core.Path(t.Text(0)), t.wants(1)) }),
		Assigning(Action("property.set", "Set property", "path:string value:string entity", verb.WritesWorld,
			"Writes a field such as Transform.position.x. The value is read as JSON, or else as text.",
			func(t *Thread) { t.setProperty(t.Core.Path(t.Text(0))) })),
	}
}
