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

// scriptPath is Path for a script, which often reads a field and then writes it.
func (g *Core) scriptPath(text value.Value) *world.Path {
	if text != g.lastText || g.lastPath == nil {
		g.readPath(text)
	}
	return g.lastPath
}

func (g *Core) readPath(text value.Value) {
	g.lastText = value.Convert(text, value.String)
	g.lastPath = g.Path(g.lastText.String())
}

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
	v := Stored(given)
	if g.World.Overwrite(row, p, v) {
		return nil
	}
	text := func() string { return strings.TrimSpace(value.Convert(given, value.String).String()) }
	if !g.World.Set(row, p, v, text) {
		return diag.Warnf(diag.Eval, "%s cannot hold %s", p.Text, ir.Describe(v))
	}
	return nil
}

// PropertyCall runs a script's property.get or property.set straight from its slots, which is several times quicker than as a verb.
func (t *Thread) PropertyCall(use *ir.VerbCall) {
	g, args := t.Core, use.Args
	var p *world.Path
	if use.Column != ir.None {
		p = g.World.Column(use.Column)
	} else {
		p = g.scriptPath(t.Get(&args[0]))
	}
	entity := t.orSelf(t.Get(&args[len(args)-1]).Float())
	if use.Verb.Pure {
		t.giveProperty(use.Outs, entity, p)
		return
	}
	g.Disturbed = g.Disturbed || entity != t.Entity
	g.Barrier()
	given := t.Get(&args[1])
	if entity == t.Entity && g.World.ReplaceCell(t.Agent, p, given) {
		return
	}
	t.Warn(g.setProperty(entity, p, given))
}

// giveProperty puts a field in the slots for its number and its text, where those are read.
func (t *Thread) giveProperty(outs []ir.Val, entity float64, p *world.Path) {
	v, inColumn := t.Core.World.InCell(t.Agent, p)
	if entity != t.Entity || !inColumn {
		v = t.Core.property(entity, p)
	}
	if number := &outs[0]; !number.IsConst {
		t.Slots.N[t.Base.N+number.Index] = math.Float64bits(v.Float())
	}
	if text := &outs[1]; !text.IsConst {
		t.Put(text.Reg, v)
	}
}

// PropertyVerbs returns property.get and property.set.
func PropertyVerbs() []*verb.Verb {
	return []*verb.Verb{
		Query("property.get", "Get property", "path:string entity", "value text:string", "A field such as Transform.position.x, as a number and as text. Entity 0 is this one.",
			func(t *Thread) {
				v := t.Core.property(t.Target(1), t.Core.scriptPath(t.Call.Args[0]))
				t.Call.Out[0], t.Call.Out[1] = value.OfNumber(v.Float()), value.Convert(v, value.String)
			}),
		Assigning(Action("property.set", "Set property", "path:string value:string entity", verb.WritesWorld,
			"Writes a field such as Transform.position.x. The value is read as JSON, or else as text.",
			func(t *Thread) {
				t.Warn(t.Core.setProperty(t.Target(2), t.Core.scriptPath(t.Call.Args[0]), t.Call.Args[1]))
			})),
	}
}
