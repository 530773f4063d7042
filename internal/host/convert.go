package host

import (
	"fmt"
	"iter"
	"time"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/protocol"
	"github.com/weft/weft/internal/value"
)

// skipModes names each [weft.Skip].
var skipModes = []protocol.SkipMode{weft.SkipOff: protocol.SkipOff, weft.SkipRead: protocol.SkipRead, weft.SkipAll: protocol.SkipAll}

func convert[From, To any](items []From, f func(From) To) []To {
	out := make([]To, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

// runs cuts a text into stretches of one style. Hosts count the characters of a string in different ways, so they get no offsets.
func runs(whole string, spans []weft.Span) []protocol.Run {
	var out []protocol.Run
	at := 0
	plain := func(end int) {
		if at < end {
			out = append(out, protocol.Run{Text: whole[at:end]})
		}
	}
	for _, span := range spans {
		plain(span.Start)
		out = append(out, protocol.Run{
			Text: whole[span.Start:span.End], Bold: span.Bold, Italic: span.Italic, Color: span.Color, Ruby: span.Ruby,
			Styles: convert(span.Styles, func(style weft.Style) protocol.Style { return protocol.Style(style) }),
		})
		at = span.End
	}
	plain(len(whole))
	return out
}

func inputOf(story *weft.Story) *protocol.Input {
	input, asks := story.Input()
	if !asks {
		return nil
	}
	return &protocol.Input{Name: input.Name, Prompt: input.Prompt, Default: input.Default, Required: input.Required}
}

// styledRuns is [runs] for a host that has the text too, and so needs none where that is plain.
func styledRuns(whole string, spans []weft.Span) []protocol.Run {
	if len(spans) == 0 {
		return nil
	}
	return runs(whole, spans)
}

func setLine(to *protocol.Line, line *weft.Line) {
	to.Speaker, to.Text, to.Runs, to.Character = line.Speaker, line.Text, styledRuns(line.Text, line.Spans), line.Character
	to.Title, to.Portrait, to.Blocks, to.Picked = line.Title, line.Portrait, line.Blocks, line.Picked
	to.Joined, to.Tags = line.Joined, line.Tags
}

func lineOf(line weft.Line) (out protocol.Line) {
	setLine(&out, &line)
	return out
}

func optionOf(o weft.Option) protocol.Option {
	return protocol.Option{
		Text: o.Text, Runs: styledRuns(o.Text, o.Spans), Enabled: o.Enabled, Reason: o.Reason, Spoken: o.Spoken, Tags: o.Tags,
		Node: o.Node, Input: o.Input, Value: o.Value, Choices: o.Choices,
	}
}

func problemOf(d *weft.Diagnostic) protocol.Problem {
	return protocol.Problem{
		Severity: protocol.Severity(d.Severity), Code: string(d.Code), Message: d.Message, Mend: d.Mend,
		File: d.File, Script: d.Script, Node: d.Node, Line: d.Line, Column: d.Column, Stack: d.Stack,
	}
}

// setEvent sets those fields of an event that its kind has. The rest are not written, so they may stay as they were.
func setEvent(to *protocol.Event, g *weft.Game, e *weft.Event) {
	to.Kind, to.Story, to.Script, to.Again = protocol.EventKind(e.Kind.String()), e.Story, e.Script, e.Again
	to.Owner = entity(e.Owner)
	switch e.Kind {
	case weft.EventLine, weft.EventResume:
		to.Node = e.Node
		setLine(&to.Line, &e.Line)
	case weft.EventChoices:
		to.Options = convert(e.Options, optionOf)
	case weft.EventCommand:
		to.Name, to.Args, to.Phase, to.At, to.Input = e.Name, e.Args, protocol.Phase(e.Phase.String()), e.At, nil
		if story := g.Story(e.Story); e.IsInput() && story != nil {
			to.Input = inputOf(story)
		}
	case weft.EventWarning, weft.EventError:
		to.Entity, to.Tick, to.Problem = e.Entity, e.Tick, problemOf(e.Problem)
	default:
		to.Name, to.Args, to.Value, to.Scope, to.Message = e.Name, e.Args, e.Args, e.Scope, e.Text
		to.Index, to.Seconds, to.Entity, to.Tick = e.Index, e.Seconds, e.Entity, e.Tick
	}
}

// object returns named values as one.
func object(all iter.Seq2[string, weft.Value]) weft.Value {
	out := value.New(value.Object, 0)
	for name, v := range all {
		out = value.SetField(out, name, value.Value(v))
	}
	return weft.Value(out)
}

func duration(seconds float64) time.Duration {
	const longest = 1e9 // more would overflow
	return time.Duration(max(min(seconds, longest), -longest) * float64(time.Second))
}

// members returns the members of a field that must be an object, or else null or empty.
func members(object weft.Value, field string) (map[string]any, error) {
	if object.Kind() != weft.KindObject && !orNone(object).IsNull() {
		return nil, protocol.BadRequest(fmt.Sprintf("%q must be an object", field))
	}
	all := make(map[string]any, object.Len())
	for name, v := range object.All() {
		all[name.String()] = v
	}
	return all, nil
}
