package host

import (
	"fmt"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/protocol"
	"github.com/weft/weft/internal/value"
)

func (s requests) Declare(v protocol.Verb) error {
	port := func(p protocol.Port) weft.Port { return weft.Port{Name: p.Name, Type: string(p.Type)} }
	d := weft.Declaration{Name: v.Name, Params: convert(v.Params, port), Results: convert(v.Results, port), Query: v.Query}
	if !v.AsEvent {
		s.hasVerbs = true
		d.Run = func(c *weft.Call) error { return s.run(&v, c) }
	}
	if v.Undoes {
		d.Undo = func(c *weft.Call) error {
			_, err := s.call(protocol.PurposeUndo, &v, c)
			return err
		}
	}
	declared := s.verbs.Declare(d).Optional(v.Optional) // as in Go, a declaration that cannot be made is an error from loading
	if v.Reversible {
		declared.Reversible()
	}
	if v.Holds {
		declared.Holds()
	}
	return nil
}

// run has the host run a verb, and hands its results to the script.
func (s *Server) run(v *protocol.Verb, c *weft.Call) error {
	answer, err := s.call(protocol.PurposeRun, v, c)
	if err != nil {
		return err
	}
	if answer.Status != "" {
		c.SetStatus(statuses[answer.Status])
	}
	switch {
	case len(v.Results) == 0 || v.Holds:
		return nil
	case len(v.Results) == 1:
		return c.Return(answer.Value)
	case answer.Value.Kind() != weft.KindObject:
		return fmt.Errorf("it has %d results, so it must return an object of them by name", len(v.Results))
	}
	return c.Return(convert(v.Results, func(p protocol.Port) any { return answer.Value.Field(p.Name) })...)
}

var statuses = map[protocol.Status]weft.Status{
	protocol.StatusSuccess: weft.Success, protocol.StatusFailure: weft.Failure, protocol.StatusRunning: weft.Running,
}

func (s *Server) call(purpose protocol.Purpose, v *protocol.Verb, c *weft.Call) (*protocol.Answer, error) {
	fields := value.New(value.Object, len(v.Params))
	for i, p := range v.Params {
		fields = value.SetField(fields, p.Name, value.Value(c.Arg(i)))
	}
	args := weft.Value(fields)
	g, story := s.current, c.Story().ID()
	call := protocol.Call{
		Purpose: purpose, Game: int(g.id), Verb: v.Name, Args: args, Story: story, Entity: entity(c.Entity()), Seconds: c.Seconds(),
		Hold: g.ticket(c.Hold(), story, v.Name, args), Again: c.Again(),
	}
	answer, err := s.ask(protocol.Reply{Call: &call})
	if err == nil && answer.Later != 0 {
		call.Purpose, call.Later = protocol.PurposeLater, answer.Later
		c.Later(func() { g.callLater(&call) })
	}
	return answer, err
}

// callLater has the host do what a verb left until no script runs. Its story has gone on, so a failure is only a warning.
func (g *game) callLater(call *protocol.Call) {
	g.inLater++
	_, err := g.server.ask(protocol.Reply{Call: call})
	g.inLater--
	if err == nil {
		return
	}
	message := fmt.Sprintf("what the verb %q left for later failed: %v", call.Verb, err)
	problem := protocol.Problem{Severity: protocol.Severity(weft.SeverityWarning), Code: string(weft.CodeVerbFailed), Message: message}
	g.untold = append(g.untold, protocol.Event{Kind: protocol.EventWarning, Story: call.Story, Problem: problem})
}

func (s requests) DeclareSaver() error {
	s.hasSaver = true
	return nil
}

// saver asks the host for its own data at each save, and hands it back at each load.
type saver struct{ *game }

func (s saver) SaveData() (any, error) {
	answer, err := s.server.ask(protocol.Reply{Call: &protocol.Call{Purpose: protocol.PurposeSave, Game: int(s.id)}})
	if err != nil {
		return nil, err
	}
	return answer.Value, nil
}

func (s saver) LoadData(loaded *weft.Game, data weft.Value) error {
	s.game.game = loaded // which is another in a reload
	_, err := s.server.ask(protocol.Reply{Call: &protocol.Call{Purpose: protocol.PurposeLoad, Game: int(s.id), Args: data}})
	return err
}
