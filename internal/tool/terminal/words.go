// Package terminal draws a session: as plain lines, or as a full-screen player.
// Whatever comes from a project or a save passes through report.Safe on its way out.
package terminal

import (
	"cmp"
	"strings"

	"github.com/weft/weft"
)

// stretch is a part of a text that has one style.
type stretch struct {
	weft.Span
	text    string
	reading bool // it is the ruby of the text that ends at End, and no part of that text
}

// stretches cuts a text at its spans. A terminal has no room above a line, so ruby follows its text in brackets.
func stretches(s string, spans []weft.Span) []stretch {
	var out []stretch
	at := 0
	for i, span := range spans {
		out = append(out, stretch{Span: weft.Span{Start: at, End: span.Start}, text: s[at:span.Start]}, stretch{Span: span, text: s[span.Start:span.End]})
		goesOn := i+1 < len(spans) && spans[i+1].Start == span.End && spans[i+1].Ruby == span.Ruby
		at = span.End
		if span.Ruby != "" && !goesOn {
			out = append(out, stretch{weft.Span{Start: at, End: at}, "(" + span.Ruby + ")", true})
		}
	}
	return append(out, stretch{Span: weft.Span{Start: at, End: len(s)}, text: s[at:]})
}

func plainText(s string, spans []weft.Span) string {
	var out strings.Builder
	for _, part := range stretches(s, spans) {
		out.WriteString(part.text)
	}
	return out.String()
}

// optionSuffix says in words what colour alone would not.
func optionSuffix(o weft.Option) string {
	switch {
	case o.Reason != "":
		return " (unavailable: " + o.Reason + ")"
	case !o.Enabled:
		return " (unavailable)"
	case o.Input != "":
		return " [" + o.Value.String() + "]"
	}
	return ""
}

// question returns the prompt of the input that a story waits at, with its default.
func question(story *weft.Story) string {
	input, _ := story.Input()
	prompt := cmp.Or(input.Prompt, input.Name)
	if input.Default != "" {
		return prompt + " [" + input.Default + "]"
	}
	return prompt
}

// brief returns an error in one line, without its place.
func brief(err error) string {
	d := weft.Problems(err)[0]
	if d.Mend != "" {
		return d.Message + " (" + d.Mend + ")"
	}
	return d.Message
}
