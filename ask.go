package weft

import (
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
