package patch

import (
	"strings"

	"github.com/tailscale/hujson"
)

// style is how a file lays out its containers at some place.
type style struct {
	line   string // the line break and indent that the present line began with
	indent string // one level
	tall   bool   // each item has a line of its own
	pad    string // inside the braces of an object that is not tall
	colon  string // after a colon
	comma  string // after a comma, when not tall
}

// lastLine returns the end of some white space, from its last line break on, or "".
func lastLine(space hujson.Extra) string {
	at := strings.LastIndexByte(string(space), '\n')
	if at < 0 {
		return ""
	}
	if at > 0 && space[at-1] == '\r' {
		at--
	}
	return string(space[at:])
}

func rootStyle(root *hujson.Value) style {
	s := style{line: "\n"}
	items := itemsOf(root)
	for i := range items {
		if line := lastLine(*lead(&items[i])); line != "" {
			s.indent = strings.TrimLeft(line, "\r\n")
			s.line = strings.TrimSuffix(line, s.indent)
			break
		}
	}
	return s
}

// after returns the style of what follows some white space.
func (s style) after(space hujson.Extra) style {
	if line := lastLine(space); line != "" {
		s.line = line
	}
	return s
}

// of returns the style that a container shows. What it does not show stays as in s.
func (s style) of(v *hujson.Value) style {
	items := itemsOf(v)
	if len(items) == 0 {
		return s
	}
	s.tall = lastLine(*lead(&items[0])) != ""
	if v.Value.Kind() == '{' {
		if space := items[0].Value.BeforeExtra; lastLine(space) == "" {
			s.colon, s.comma = string(space), string(space)
		}
		if !s.tall {
			s.pad = string(*lead(&items[0]))
		}
	}
	return s
}

// likeLast returns the style of the last container among some items.
func (s style) likeLast(items []item) style {
	for i := len(items) - 1; i >= 0; i-- {
		if len(itemsOf(&items[i].Value)) > 0 {
			return s.of(&items[i].Value)
		}
	}
	return s
}

// between returns the space to put before a further item.
func (s style) between(items []item) hujson.Extra {
	if s.tall {
		return hujson.Extra(lastLine(*lead(&items[0])))
	}
	return hujson.Extra(s.comma)
}

// layOut gives a new value its white space.
func (s style) layOut(v *hujson.Value) {
	items := itemsOf(v)
	if len(items) == 0 {
		return
	}
	inner, first, between, closing := s, "", s.comma, ""
	if s.tall {
		inner.line += s.indent
		first, between, closing = inner.line, inner.line, s.line
	} else if v.Value.Kind() == '{' {
		first, closing = s.pad, s.pad
	}
	for i := range items {
		it := &items[i]
		it.Value.BeforeExtra, it.Value.AfterExtra = hujson.Extra(s.colon), nil
		*lead(it), first = hujson.Extra(first), between
		inner.layOut(&it.Value)
	}
	setItems(v, items, append(hujson.Extra{}, closing...))
}
