package syntax

import (
	"strings"

	"github.com/weft/weft/internal/expr"
)

// foreignCommands gives Weft's way of writing what Yarn and Twine put in << and >>.
var foreignCommands = map[string]string{
	"set": "write it like [gold = 5]", "declare": "write it like [var gold = 5]",
	"if": "write it like [if gold > 5]", "elseif": "write it like [elif gold > 5]", "else": "write [else]", "endif": "write [endif]",
	"jump": "write -> and the label", "goto": "write -> and the label", "detour": "write [call label]", "stop": "write -> END",
}

const shownAsText = "this is another tool's syntax, and is shown to the player as it is"

// doubtForeignLine reports a line that is a statement of ink, Yarn or Ren'Py, and returns whether it is one.
func (p *Parser) doubtForeignLine(line *Line) bool {
	if !mayBeForeign(line.Text) {
		return false
	}
	mark, rest := line.firstWord()
	if line.Text[0] == '~' {
		mark, rest = line.upTo(1), line.from(1).trimLeft()
	}
	name, beyond := rest.firstName()
	assigns := isAssign(rest)
	var mend string
	switch {
	case mark.Text == "~" && name.Text == "temp" && isAssign(beyond):
		mend = "write it like [local asked = false]"
	case (mark.Text == "~" || mark.Text == "$") && assigns:
		mend = "write [" + rest.Text + "]"
	case mark.Text == "~" && name.Text != "" && (beyond.Text == "++" || beyond.Text == "--"):
		mend = "write [" + name.Text + " " + beyond.Text[1:] + "= 1]"
	case mark.Text == "~" && name.Text != "" && beyond.At == name.End() && strings.HasPrefix(beyond.Text, "("):
		mend = "write [" + rest.Text + "]"
	case mark.Text == "VAR" && assigns:
		mend = "write [var " + rest.Text + "]"
	case mark.Text == "CONST" && assigns:
		mend = "write [define " + rest.Text + "]"
	case len(mark.Text) > 1 && strings.Trim(mark.Text, "=") == "" && name.Text != "" && strings.Trim(beyond.Text, "=") == "":
		mend = "a label is written # " + name.Text
	case strings.HasPrefix(mark.Text, "/*"):
		mark, mend = mark.upTo(len("/*")), "start each line of a comment with //"
	default:
		return false
	}
	p.doubt(mark, shownAsText, mend)
	return true
}

func mayBeForeign(line string) bool {
	first := line[0]
	return first == '~' || first == '$' || first == '=' || first == '/' || strings.HasPrefix(line, "VAR") || strings.HasPrefix(line, "CONST")
}

// htmlTags gives Weft's way of writing the tags that other tools take from HTML.
var htmlTags = map[string]string{
	"i": "write {@i} and {@/i}", "em": "write {@i} and {@/i}", "b": "write {@b} and {@/b}", "strong": "write {@b} and {@/b}",
	"color": "write {@color=#e66} and {@/color}", "ruby": "write {@ruby=reading} and {@/ruby}", "br": `write \n`,
	"u": `list "u" under "styles" in weft.json, and write {@u} and {@/u}`,
}

// doubtMarkup reports the first markup of another tool in a line's text.
func (p *Parser) doubtMarkup(line *Line) {
	if line.marks&markDoubt == 0 {
		return
	}
	for _, piece := range line.Pieces {
		for i, depth := 0, 0; i < len(piece.Text) && piece.Bracket == nil; i++ {
			switch c := piece.Text[i]; {
			case c == '\\':
				i++
			case c == '{':
				depth++
			case c == '}':
				depth--
			case depth == 0 && (c == '<' || c == '/'):
				size, mend := markup(piece.Text[i:min(len(piece.Text), i+farthest)])
				if size > 0 {
					p.doubt(piece.from(i).upTo(size), shownAsText, mend+`, or put \ before it to show it`)
					return
				}
			}
		}
	}
}

// markup returns the size of the markup at the start of s, or 0, and Weft's way of writing it.
func markup(s string) (int, string) {
	switch {
	case strings.HasPrefix(s, "/*") && strings.Contains(s[2:], "*/"):
		return len("/*"), "give a comment a line of its own that starts with //"
	case s[0] != '<':
		return 0, ""
	case strings.HasPrefix(s, "<>"):
		return len("<>"), "write [join]"
	case strings.HasPrefix(s, "<<"):
		inner, _, closed := strings.Cut(s[2:], ">>")
		word := inner[:expr.NameLength(inner)]
		if mend := foreignCommands[word]; closed && mend != "" {
			return len(inner) + len("<<>>"), mend
		}
		if closed && word != "" && word[0] >= 'a' && word[0] <= 'z' { // anything else may be a quotation in plain guillemets
			return len(inner) + len("<<>>"), "write a command in brackets, like [" + inner + "]"
		}
		return 0, ""
	}
	inner, _, closed := strings.Cut(s[1:], ">")
	name, _, _ := strings.Cut(strings.Trim(inner, "/ "), "=")
	if mend := htmlTags[strings.ToLower(name)]; closed && mend != "" && inner[0] != ' ' {
		return len(inner) + len("<>"), mend
	}
	return 0, ""
}
