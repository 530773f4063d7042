package dialogue

import (
	"strings"

	"github.com/weft/weft/internal/format/dialogue/syntax"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// content reads a line of text, commands or both.
func (r *reader) content(l *syntax.Line) {
	spoken := l.HasText()
	n := r.owner(l, spoken)
	var body joiner
	closes := false
	for _, piece := range l.Pieces {
		if piece.Bracket == nil {
			body.add(snip(piece.Token))
			continue
		}
		c, ok := r.bracket(n, piece.Bracket)
		switch {
		case !ok:
			body.remove(0)
		case body.started():
			n.edit().flow = append(n.flow, []command{c})
			body.remove(len(n.flow))
		default:
			n.edit().enter = append(n.enter, c)
			closes = closes || c.transfers() || c.text == "input"
		}
	}
	if spoken {
		said := body.text()
		n.spoken, n.speaker, n.text, n.textAt = true, l.Name.Joined(), said.text, max(said.at, l.At)
		r.above, r.menu = n, n
	} else if closes {
		r.open, r.above, n.source = nil, n, l.Joined()
	}
	if l.Arrow != nil {
		menu := r.menu
		r.arrow(l)
		if spoken {
			r.menu = menu
		}
	}
}

// owner returns the node that a line's brackets belong to, which it makes if need be. Declarations alone need none.
func (r *reader) owner(l *syntax.Line, spoken bool) *node {
	if spoken {
		return r.opened(l)
	}
	opens, needsNode := false, false
	for _, piece := range l.Pieces {
		if b := piece.Bracket; b != nil && !declares(b) {
			needsNode = true
			opens = opens || b.Kind != syntax.Keyword || b.Word == "id"
		}
	}
	if r.open == nil && (opens || needsNode && r.above == nil) {
		r.open = r.add(l)
	}
	if r.open != nil {
		return r.open
	}
	return r.above
}

// isDone reports whether a bracket needs no more reading: it has been reported, or it is a declaration, which this makes.
func (r *reader) isDone(b *syntax.Bracket) bool {
	switch {
	case b.Unclosed || b.Kind == syntax.Empty || b.IsBlockPart():
	case b.Is("local"):
		r.local(b)
	case b.Declares():
		r.declare(b, nil)
	default:
		return false
	}
	return true
}

// bracket applies what stands in brackets to a node. A command is returned instead, for the caller to place.
func (r *reader) bracket(n *node, b *syntax.Bracket) (command, bool) {
	switch {
	case r.isDone(b):
	case sets(b):
		n.edit().set = append(n.set, assignOf(b))
	case b.Kind != syntax.Keyword:
		return r.commandOf(b), true
	case b.Word == "exit":
		if b.Exit != nil {
			n.edit().exit = append(n.exit, r.commandOf(b.Exit))
		}
	case b.Word == "exit_delay":
		n.edit().exitDelay = r.seconds(b)
	case b.Word == "auto":
		n.edit().auto = r.seconds(b)
	case b.Word == "id" && b.Rest.Text != "":
		n.edit().pinned = unquoted(b.Rest.Joined())
	default:
		r.misplaced(b)
	}
	return command{}, false
}

func unquoted(s string) string {
	if inner, size := text.Quoted(s); size > 0 && size == len(s) {
		return inner
	}
	return s
}

func (r *reader) misplaced(b *syntax.Bracket) {
	src := snip(b.Inner)
	switch b.Word {
	case "when":
		r.fail(src, "use [if ...] and [endif] around the line, or give the command a when in a JSON overlay", "[when] is not script syntax")
	case "once", "show_if", "disable_if":
		r.fail(src, "start the line with * and a space", "[%s] belongs on an option", b.Word)
	case "id":
		r.fail(src, "write it like [id farewell], on a line of text", "this [id] names no line")
	case "exit", "exit_delay", "auto":
		r.fail(src, "put it on the line above the options", "[%s] cannot stand on an option", b.Word)
	default:
		r.fail(src, "remove it", "[%s] cannot stand here", b.Word)
	}
}

func (r *reader) seconds(b *syntax.Bracket) float64 {
	f, ok := value.ParseNumber(strings.Map(text.Narrow, b.Rest.Text))
	if !ok || f < 0 || b.Rest.Text == "" {
		r.fail(snip(b.Inner), "write a number such as 0.5", "this needs a number of seconds, 0 or more")
	}
	return f
}
