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
	if !spoken && l.OnlyRemarks() {
		r.remarks(l)
		return
	}
	n := r.owner(l, spoken)
	if b := l.Keyword("storylet"); b != nil && !b.Unclosed { // first, so that its rules may stand before it
		r.storylet(n, b)
	}
	var body joiner
	closes := false
	for _, piece := range l.Pieces {
		b := piece.Bracket
		if b == nil {
			body.add(snippet{l.JoinedPart(piece.Token), piece.At})
			continue
		}
		if spoken && b.Is("join") {
			r.join(&body, piece)
			continue
		}
		c, ok := r.bracket(n, b, body.inWording())
		switch {
		case !ok:
			body.remove(0)
		case body.started():
			n.edit().flow = append(n.flow, []command{c})
			body.remove(len(n.flow))
		default:
			r.editCommon(n).enter = r.slabs.commands.Append(n.enter, c)
			closes = closes || c.transfers() || c.text == "input"
		}
	}
	if spoken {
		said := body.text()
		n.spoken, n.speaker, n.text, n.textAt = true, l.JoinedPart(l.Name), said.text, max(said.at, l.At)
		r.above, r.menu = n, n
		if said.joints != nil && strings.Contains(said.text, "{") {
			n.edit().joints = said.joints
		}
		if r.tags != nil || r.notes != nil {
			d := n.edit()
			d.tags, d.note = r.takeRemarks()
		}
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

// join puts a [join] into a text as the tag that translators see, and may move.
func (r *reader) join(body *joiner, piece syntax.Piece) {
	r.takesNothing(piece.Bracket)
	body.add(snippet{"{@join}", piece.At})
}

// remarks reads a line of [tag] and [note].
func (r *reader) remarks(l *syntax.Line) {
	for _, piece := range l.Pieces {
		if b := piece.Bracket; b != nil && !b.Unclosed {
			r.remark(b, 0)
		}
	}
}

func (r *reader) remark(b *syntax.Bracket, inText int32) {
	switch {
	case b.Rest.Text == "":
		r.fail(snip(b.Inner), "write it like [tag angry] or [note She is lying.]", "this [%s] is empty", b.Word)
	case b.Word == "tag":
		r.tags = append(r.tags, tag{snip(b.Rest), inText})
	default:
		r.notes = append(r.notes, snip(b.Rest))
	}
}

// takeRemarks returns the tags and notes since the last line of text or option.
func (r *reader) takeRemarks() (tags []tag, note string) {
	for _, n := range r.notes {
		note = strings.TrimSpace(note + " " + text.Unescape(n.text))
	}
	tags, r.tags, r.notes = r.tags, nil, nil
	return tags, note
}

func (r *reader) strayRemarks() {
	for _, t := range r.tags {
		r.doubt(t.snippet, "no line follows this tag", "put it on or above a line of text or an option")
	}
}

// owner returns the node that a line's brackets belong to, which it makes if need be. Declarations alone need none.
func (r *reader) owner(l *syntax.Line, spoken bool) *node {
	if spoken {
		return r.opened(l)
	}
	opens, needsNode := false, false
	for _, piece := range l.Pieces {
		if b := piece.Bracket; b != nil && !declares(b) && !b.Is("tag") && !b.Is("note") {
			needsNode = true
			opens = opens || b.Kind != syntax.Keyword || b.Word == "id" || yielding[b.Word] != nil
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
// InText is where it stands, if that is inside a wording. An assignment there runs at its place, if the wording is taken.
func (r *reader) bracket(n *node, b *syntax.Bracket, inText int32) (command, bool) {
	switch {
	case r.isDone(b) || b.Is("storylet"):
	case sets(b) && inText == 0:
		r.editCommon(n).set = r.slabs.assigns.Append(n.set, assignOf(b))
	case b.Kind != syntax.Keyword || yielding[b.Word] != nil:
		return r.commandOf(b), true
	case b.Word == "tag" || b.Word == "note":
		r.remark(b, inText)
	case b.Word == "once" || b.Word == "show_if" || b.Word == "priority":
		r.rule(n, b)
	case b.Word == "or" && n == r.head:
		r.takesNothing(b)
	case b.Word == "exit":
		if b.Exit != nil {
			c := r.commandOf(b.Exit)
			c.inText = inText
			n.edit().exit = append(n.exit, c)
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
	case "once", "show_if":
		r.fail(src, "start the line with * and a space, or put it in a [pick] block", "[%s] belongs on an option, a bark or a storylet", b.Word)
	case "priority":
		r.fail(src, "put it on a line of a [pick] block, or under [storylet ...]", "[priority] belongs on a bark or a storylet")
	case "or":
		r.fail(src, "line it up with the other alternatives of a [vary] or a [pick]; within a line, write {@or}", "this [or] heads no alternative")
	case "disable_if", "say", "fallback", "reason", "options":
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
