package weft

import (
	"iter"
	"slices"
	"time"

	"github.com/weft/weft/internal/bridge"
)

// This file is what a host can ask of a game, beyond its variables.

// Labels returns the labels of a script, sorted. A story can start at "script#label".
func (p *Project) Labels(script string) ([]string, error) {
	u := p.p.Script(script)
	if u == nil {
		return nil, p.p.Missing(nil, script, true)
	}
	return u.Labels.All(), nil
}

// Commands yields the name of every command in the project's scripts, with its fields. One that is computed is null.
func (p *Project) Commands() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for i := range p.p.Commands {
			c := &p.p.Commands[i]
			if !yield(c.Type, Value(c.Args)) {
				return
			}
		}
	}
}

// Asset is a picture, sound or video, as a script names it.
type Asset struct {
	Command string // that uses it, such as "bg" or "voice"; "image" or "audio" if Name is a path from the project root
	Name    string
}

// Upcoming returns what a story may show or play within its next 40 lines and options, nearest first,
// for a game that loads media ahead. For a nil story, it is what the startup script begins with.
func (g *Game) Upcoming(s *Story) []Asset {
	p, from := g.core().Project(), s.core().Node()
	if s == nil {
		name, _ := p.Startup() // with none, there is nothing to find
		if start, found := p.Resolve(nil, name); found {
			from = start.Node
		}
	}
	var assets []Asset
	p.Ahead(from, g.languageIndex(), func(command, name string) {
		if asset := (Asset{command, name}); !slices.Contains(assets, asset) {
			assets = append(assets, asset)
		}
	})
	return assets
}

// Visits returns how often "script#label", or a script, has been entered.
func (g *Game) Visits(target string) (int, error) {
	visits, found := g.core().Visits(nil, target)
	if !found {
		return 0, g.core().Project().Missing(nil, target, true)
	}
	return visits, nil
}

// Evaluate returns the value of one of dialogue's expressions, such as `gold >= price("ore")`.
// It sees globals, definitions, functions and queries. It changes nothing, so it cannot call actions or random.
func (g *Game) Evaluate(expression string) (Value, error) {
	v, err := g.core().Evaluate(expression)
	return Value(v), err
}

// CallGraph runs a callable graph to its end, as an entity unless that is 0, and returns its outputs as an object.
func (g *Game) CallGraph(graph string, as Entity, inputs map[string]any) (Value, error) {
	if as != 0 && !g.World().Alive(as) {
		return Value{}, ErrGone
	}
	given, err := bridge.ToValue(inputs)
	if err != nil {
		return Value{}, err
	}
	outputs, err := g.core().CallGraph(graph, float64(as), given)
	return Value(outputs), err
}

// PlayTime returns all the time that [Game.Update] has been given, that before a save included.
func (g *Game) PlayTime() time.Duration {
	return time.Duration(min(g.core().State().Played, 1e9) * float64(time.Second))
}
