package syntax

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/internal/expr"
)

func (p *Parser) doubt(where Token, message, mend string) {
	p.Mistakes = append(p.Mistakes, Mistake{where, Doubt, message, mend})
}

// doubtLine looks for text that was meant as script, and for script that was meant as text.
func (p *Parser) doubtLine(line *Line) {
	t := line.Token
	switch line.Kind {
	case Label:
		if isSentence(line) {
			p.doubt(t, "this is taken for a label, and is not shown", `write \# to show it, or // for a comment`)
		}
	case Option:
		if strings.Trim(t.Text, "*＊ \t\u3000") == "" {
			p.doubt(t, "this row of stars is taken for an option", `write \* first to show it, or // for a comment`)
		}
		p.doubtMarkup(line)
	case Content:
		p.doubtStar(t)
		if !p.doubtForeignLine(line) {
			p.doubtMarkup(line)
		}
	}
	if line.marks&markDoubt == 0 {
		return
	}
	if i := strings.Index(t.Text, " // "); i >= 0 {
		p.doubt(t.upTo(i+len(" //")).from(i+1), "this is not a comment", `give a comment a line of its own, or write \// for the slashes`)
	}
	p.doubtWideBraces(t)
	if i := strings.LastIndexByte(t.Text, '>'); i >= 0 {
		if (strings.HasSuffix(t.Text[:i], "=") || strings.HasSuffix(t.Text[:i], "- ")) && p.isLabel(t.from(i+1)) {
			p.doubt(t.upTo(i+1).from(i), "this is shown as text, and leads nowhere", "an arrow is written ->")
		}
	}
}

func (p *Parser) doubtWideBraces(t Token) {
	i := strings.Index(t.Text, "｛")
	if i < 0 || strings.HasSuffix(t.Text[:i], `\`) {
		return
	}
	if inner, _, closed := strings.Cut(t.Text[i+len("｛"):], "｝"); closed && inner != "" && expr.NameLength(inner) == len(inner) {
		p.doubt(t.from(i).upTo(len("｛｝")+len(inner)), "full-width braces are shown as they are", "write {"+inner+`} for the value, or \｛ for the character itself`)
	}
}

func (p *Parser) doubtStar(t Token) {
	rest, starred := t.after('*')
	if !starred || strings.ContainsAny(rest.Text, "*＊") {
		return
	}
	if r, _ := utf8.DecodeRuneInString(rest.Text); unicode.IsLetter(r) || r == '[' {
		p.doubt(t.before(rest), "this line is shown as text, star and all", `put a space after the * to make it an option, or write \*`)
	}
}

// isSentence reports whether a label reads like prose that happens to start with a hash.
func isSentence(label *Line) bool {
	name := label.Name.Text
	first, _ := utf8.DecodeRuneInString(name)
	last, _ := utf8.DecodeLastRuneInString(name)
	_, hash := utf8.DecodeRuneInString(label.Text)
	spaces, stops := strings.Count(name, " "), strings.ContainsRune(".!?…", last)
	if int(label.Name.At-label.At) > hash { // a space follows the hash
		return stops && spaces >= 2 || last == '。'
	}
	return last == '。' || spaces > 0 && (stops || unicode.IsDigit(first) || strings.Contains(name, ","))
}

// doubtSlips looks in an option's body for options that were meant to stand beside it.
func (p *Parser) doubtSlips(option *Line) {
	var first *Line
	options := 0
	for i := range option.Body {
		if option.Body[i].Kind == Option {
			options++
		}
	}
	for i := range option.Body {
		line := &option.Body[i]
		if first == nil && line.Kind != Comment {
			first = line
		}
		if line.Kind != Option {
			continue
		}
		step := line.Indent - option.Indent
		leads := line == first && option.Keyword("say") == nil
		if step < 4 && (line.Indent < first.Indent || leads && (step == 1 || options == 1)) {
			p.doubt(line.Token, "this option is indented, so it is only offered once the option above is picked",
				"line it up with the others, or indent it by four spaces for a menu of its own")
			return
		}
	}
}

// run is what doubtOrder remembers of the lines before, in one body.
type run struct {
	asked     bool  // the line before ends in a question mark, and is no item of a list
	item      Token // the mark of the first item of the list that the line before is in
	indent    int32 // of that item
	asMenu    bool  // that list was most likely meant as a menu
	told      bool  // and that has been said
	splitMenu Token // an option that ends an arm, with text too, of the [if] before
}

// doubtOrder looks for lines that do not work together as they seem to.
func (p *Parser) doubtOrder(r *run, line *Line) {
	if line.Kind == Comment {
		return
	}
	if r.splitMenu.Text != "" && (line.Kind == Option || line.OnlyOptions()) {
		p.doubt(r.splitMenu, "this option makes a menu of its own, without the options below its [if]",
			"keep only lines of text in this [if], and give the option a [show_if ...] among the others")
	}
	r.splitMenu = Token{}
	if line.Kind == Block && line.Head().Word == "if" && !line.OnlyOptions() {
		r.splitMenu = lastOption(line)
	}
	p.doubtList(r, line)
}

// doubtList looks for a list that was meant as a menu: one that answers a question, has bodies, or leaves before its end.
func (p *Parser) doubtList(r *run, line *Line) {
	mark := line.upTo(0)
	if line.Kind == Content {
		mark = line.upTo(listMark(line.Text))
	}
	inList := r.item.Text != ""
	switch {
	case inList && line.Indent > r.indent && mark.Text == "":
		r.asMenu = true
		return
	case mark.Text == "":
		r.item, r.asked = Token{}, strings.HasSuffix(line.Text, "?") || strings.HasSuffix(line.Text, "？")
		return
	case !inList || line.Indent != r.indent:
		r.item, r.indent, r.asMenu, r.told = mark, line.Indent, r.asked && !inList, false
	case r.asMenu && !r.told:
		r.told = true
		p.doubt(r.item, "this list is shown as lines of text, and is no menu", `an option starts with * and a space; for prose, write \`+r.item.Text[len(r.item.Text)-1:])
	}
	if a := line.Arrow; a != nil && a.Condition.Text == "" && a.Target.Text != "NEXT" {
		r.asMenu = true
	}
}

// listMark returns the size of the -, + or 1. that other tools start an option with, or 0.
func listMark(s string) int {
	if s[0] > '9' {
		return 0
	}
	mark, _, _ := strings.Cut(s, " ")
	if end := strings.TrimLeft(mark, "0123456789"); mark == "-" || mark == "+" || end != mark && (end == "." || end == ")") {
		return len(mark)
	}
	return 0
}

// lastOption returns an option with which an arm of an [if] ends, if there is one.
func lastOption(block *Line) Token {
	for _, arm := range block.Branches() {
		for _, line := range slices.Backward(arm.Body) {
			if line.Kind == Option {
				return line.Token
			}
			if line.Kind != Comment {
				break
			}
		}
	}
	return Token{}
}
