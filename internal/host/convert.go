package host

import (
	"github.com/weft/weft"
	"github.com/weft/weft/internal/protocol"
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
		out = append(out, protocol.Run{Text: whole[span.Start:span.End], Bold: span.Bold, Italic: span.Italic, Color: span.Color, Ruby: span.Ruby})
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
	return &protocol.Input{Name: input.Name, Prompt: input.Prompt, Default: input.Default}
}
