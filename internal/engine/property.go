package engine

import (
	"math"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// Path returns a parsed property path, remembering the last few thousand.
func (g *Game) Path(text string) *world.Path {
	const remembered = 4096
	p := g.paths[text]
	if p == nil {
		if g.paths == nil || len(g.paths) >= remembered {
			g.paths = map[string]*world.Path{}
		}
		kept := strings.Clone(text) // so that a caller can build the text on its stack
		p = g.world.Parse(kept)
		g.paths[kept] = p
	}
	return p
}

// property returns a field of an entity, or null.
func (g *Game) property(entity float64, p *world.Path) value.Value {
	if row := g.world.Row(entity); row >= 0 {
		return g.world.Get(row, p)
	}
	return value.Value{}
}

// stored returns what property.set and blackboard.set make of a value. They take
// text and parse it; a value that would come back the same skips that.
func stored(given value.Value) value.Value {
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

func (g *Game) setProperty(entity float64, p *world.Path, given value.Value) *diag.Diagnostic {
	row := g.world.Row(entity)
	if row < 0 {
		return nil
	}
	v, text := stored(given), func() string { return strings.TrimSpace(value.Convert(given, value.String).String()) }
	if !g.world.Set(row, p, v, text) {
		return diag.Warnf(diag.Eval, "%s cannot hold %s", p.Text, ir.Describe(v))
	}
	return nil
}

// write sets a field that a built-in verb knows the type of.
func (g *Game) write(row int32, path string, v value.Value) {
	g.world.Set(row, g.Path(path), v, v.String)
}

// propertyCall runs property.get or property.set with a literal path.
func (t *thread) propertyCall(use *ir.VerbCall) {
	if p := t.g.world.Column(use.Column); use.Verb == propertySet {
		t.g.barrier()
		t.setProperty(p)
	} else {
		t.getProperty(p, !use.Outs[1].IsConst)
	}
}

// target returns the entity that an argument names, where 0 is this one.
func (t *thread) target(arg int) float64 {
	if entity := t.call.Args[arg].Float(); entity != 0 {
		return entity
	}
	return t.Entity
}

func (t *thread) setProperty(p *world.Path) { t.warn(t.g.setProperty(t.target(2), p, t.call.Args[1])) }

func (t *thread) getProperty(p *world.Path, text bool) {
	v := t.g.property(t.target(1), p)
	t.call.Out[0] = value.OfNumber(v.Float())
	if text {
		t.call.Out[1] = value.Convert(v, value.String)
	}
}
