package weft

import (
	"slices"

	"github.com/weft/weft/internal/event"
)

// pulled is the event that the host has in hand, and room for its options.
type pulled struct {
	Event
	options []Option
}

// publish returns one of the engine's events as the host sees it.
func (g *Game) publish(e *event.Event) *Event {
	p, made := g.core().Pulled.(*pulled)
	if !made {
		p = new(pulled)
		g.core().Pulled = p
	}
	p.take(e)
	return &p.Event
}

func (p *pulled) take(e *event.Event) {
	p.Kind, p.Phase, p.Again, p.Story, p.Owner = EventKind(e.Kind), Phase(e.Phase), e.Again, e.Story, Entity(e.Owner)
	p.Hold, p.Index, p.At, p.Seconds, p.Tick = e.Hold, e.Index, e.At, e.Seconds, e.Tick
	p.Line = e.Line
	p.Script, p.Node, p.Name, p.Scope, p.Entity = e.Script, e.Node, e.Name, e.Scope, e.Entity
	p.Args, p.Problem, p.Options = Value(e.Args), (*Diagnostic)(e.Problem), nil
	if e.Options != nil {
		p.options = publishOptions(p.options, e.Options)
		p.Options = p.options
	}
}

// publishOptions returns the engine's options as the host sees them, in some room if that is enough.
func publishOptions(room []Option, options []event.Option) []Option {
	room = slices.Grow(room[:0], len(options))[:len(options)]
	for i := range options {
		to, o := &room[i], &options[i]
		to.Text, to.Spans, to.Enabled, to.Node, to.Input = o.Text, o.Spans, o.Enabled, o.Node, o.Input
		to.Value, to.Choices, to.Reason, to.Spoken, to.Tags = Value(o.Value), o.Choices, o.Reason, o.Spoken, o.Tags
	}
	return room
}

// ownSlices gives options slices that the game does not reuse, and returns them.
func ownSlices(options []Option) []Option {
	for i := range options {
		o := &options[i]
		o.Spans, o.Choices = slices.Clone(o.Spans), slices.Clone(o.Choices)
	}
	return options
}
