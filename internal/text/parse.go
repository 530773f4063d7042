package text

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/internal/slab"
)

// How deep the parts of a text may nest.
const (
	maxForms    = 8  // plurals and selects
	maxWordings = 32 // {@if} and the like
)

// parser reads src from at up to end.
type parser struct {
	src         string
	at, end     int
	expressions []string
	mistakes    []Mistake
	room        *slab.Of[Part]

	count int32    // inside a plural, the argument that # stands for; else NoArg
	forms int      // plurals and selects that are open
	open  []string // the tags of the wordings that are open, in the innermost of those
}

func (p *parser) text(r Range) string { return p.src[r.Start:r.End] }

// bind gives an expression its argument number.
func (p *parser) bind(expression string) int32 {
	p.expressions = append(p.expressions, expression)
	return int32(len(p.expressions) - 1)
}

func (p *parser) fail(where Range, mend, format string, args ...any) {
	p.mistakes = append(p.mistakes, Mistake{Text: p.text(where), At: where.Start, Message: fmt.Sprintf(format, args...), Mend: mend})
}

// all reads up to the end.
func (p *parser) all() []Part {
	parts, _ := p.parts()
	return parts
}

// parts reads up to the end, or up to a tag that belongs to an open wording. It returns that tag, unread, if there is one.
func (p *parser) parts() ([]Part, *Brace) {
	parts := p.room.Take(3)[:0] // most have one value between two stretches of words
	for {
		if words := p.words(); words != "" {
			parts = append(parts, Part{Text: words})
		}
		if p.at == p.end {
			return parts, nil
		}
		if p.src[p.at] == '#' {
			parts = append(parts, Part{Kind: Insert, Arg: p.count})
			p.at++
			continue
		}
		b, closed := braceAt(p.src[:p.end], p.at)
		if !closed {
			p.fail(b.Range, mendUnclosed, "this { is never closed")
			p.at = p.end
			return parts, nil
		}
		if len(p.open) > 0 && slices.Contains(p.open, owners[p.text(b.Tag)]) {
			ending := b
			return parts, &ending
		}
		p.at = b.End
		if part, ok := p.braces(b); ok {
			parts = append(parts, part)
		}
	}
}

const mendUnclosed = `close it with }, or write \{ for the character itself`

// words reads up to a brace, or the # of a plural, and resolves the escapes.
func (p *parser) words() string {
	var escaped []byte
	for {
		plain := plainStart(p.src[p.at:p.end], p.count != NoArg)
		p.at += len(plain)
		if p.at < p.end && p.src[p.at] == '\\' {
			text, size := Escape(p.src[p.at:p.end])
			escaped = append(append(escaped, plain...), text...)
			p.at += size
			continue
		}
		if escaped == nil {
			return plain
		}
		return string(append(escaped, plain...))
	}
}

// plainStart returns s up to its first brace or backslash, or in a plural its first #.
func plainStart(s string, inPlural bool) string {
	for i := range len(s) {
		if c := s[i]; c == '{' || c == '\\' || c == '#' && inPlural {
			return s[:i]
		}
	}
	return s
}

// Escape reads the backslash at the start of s, and returns what it stands for and its size.
func Escape(s string) (string, int) {
	r, size := utf8.DecodeRuneInString(s[1:])
	switch {
	case r == 'n':
		return "\n", 2
	case size > 0 && (unicode.IsPunct(r) || unicode.IsSymbol(r)):
		return s[1 : 1+size], 1 + size
	}
	return `\`, 1
}

// owners gives, for each tag that goes on with a wording or closes it, the tag that opens that.
var owners = map[string]string{
	"elif": "if", "else": "if", "/if": "if", "or": "vary", "/vary": "vary", "/" + InMenu: InMenu, "/" + WhenSaid: WhenSaid,
}

// Tags returns the tags that are words, each with the one that closes it if it has one.
func Tags() []string {
	return []string{
		"if", "elif", "else", "/if", "vary", "or", "/vary", InMenu, "/" + InMenu, WhenSaid, "/" + WhenSaid,
		"b", "/b", "i", "/i", "color", "/color", "ruby", "/ruby", "plural", Ordinal, "select", "list",
	}
}

// MendTag is the mend for a tag that there is not.
const MendTag = "the tags are {@if …}, {@vary}, {@w0.5}, {@s2}, {@b}, {@i}, {@color=…}, {@ruby=…}, {@plural …}, {@ordinal …}, {@list …} and {@select …}; " +
	`list a style of the game's own under "styles" in weft.json`

func (p *parser) braces(b Brace) (Part, bool) {
	tag := p.text(b.Tag)
	switch tag {
	case "":
		return p.insert(b)
	case "plural", Ordinal, "select", "list":
		return p.namedForms(b)
	case "if", "vary", InMenu, WhenSaid:
		return p.wording(b)
	case "join":
		return Part{Kind: Join, At: int32(b.Start)}, true
	case "endif", "endvary":
		p.fail(b.Range, "write {@/"+tag[len("end"):]+"}", "there is no tag %s", p.text(b.Range))
		return Part{}, false
	}
	if owner := owners[tag]; owner != "" {
		p.fail(b.Range, "remove it, or put {@"+owner+"} before it", "this {@%s} has no {@%s}", tag, owner)
		return Part{}, false
	}
	return p.mark(b)
}

func (p *parser) insert(b Brace) (Part, bool) {
	inner := p.text(b.Expression)
	switch {
	case strings.HasPrefix(strings.TrimSpace(p.src[b.Start+1:b.End]), "@"):
		return p.mark(b)
	case inner == "":
		p.fail(b.Range, `put a name in them, or write \{\}`, "these braces are empty")
	case inkMend(inner) != "":
		p.fail(b.Range, inkMend(inner), "braces hold one value, and not a choice of wordings")
	default:
		return Part{Kind: Insert, Arg: p.bind(inner), At: int32(b.Expression.Start)}, true
	}
	return Part{}, false
}

// inkMend returns Weft's way of writing {a|b} or {condition: a|b}, as ink has them, or "" for anything else.
func inkMend(inner string) string {
	if !strings.ContainsAny(inner, "|:") || strings.Contains(inner, "||") || strings.ContainsAny(inner, `"“「?{`) || strings.Count(inner, "'") > 1 {
		return ""
	}
	condition, wordings, conditional := strings.Cut(inner, ":")
	if conditional && strings.TrimSpace(wordings) != "" && !strings.Contains(condition, "|") {
		return "write {@if " + condition + "}" + strings.Replace(strings.TrimSpace(wordings), "|", "{@else}", 1) + "{@/if}"
	}
	if !strings.Contains(inner, "|") {
		return ""
	}
	mode := map[byte]string{'&': " " + Cycle, '!': " " + Once, '~': " " + Shuffle}[inner[0]]
	return "write {@vary" + mode + "}" + strings.ReplaceAll(strings.TrimLeft(inner, "&!~"), "|", "{@or}") + "{@/vary}"
}

// mark reads a style, a pause, a speed or the tag of a batch.
func (p *parser) mark(b Brace) (Part, bool) {
	tag := strings.TrimSpace(p.src[b.Tag.Start : b.End-1])
	part := Part{At: int32(b.Start)}
	if kind := strings.IndexByte("cws", (tag + " ")[0]); kind >= 0 {
		n, err := strconv.ParseFloat(strings.TrimSpace(tag[1:]), 64)
		switch valid := err == nil && n >= 0 && n < 1e6; {
		case valid && p.forms > 0 && kind == 0:
			p.fail(b.Range, "move it outside, or use {@if …}", "a command cannot stand inside a plural or select")
			return part, false
		case valid && kind == 0 && n == math.Trunc(n):
			part.Kind, part.Arg = Batch, int32(n)
			return part, true
		case valid && (kind == 1 || kind == 2 && n > 0):
			part.Kind, part.Amount = Batch+PartKind(kind), n
			return part, true
		}
	}
	name, setting, _ := strings.Cut(tag, "=")
	name, closing := strings.CutPrefix(strings.TrimSpace(name), "/")
	part.Kind, part.Name, part.Text = Open, name, strings.TrimSpace(setting)
	switch {
	case !IsStyleName(name):
		p.fail(b.Range, MendTag, "there is no tag %s", p.text(b.Range))
		return part, false
	case closing:
		part.Kind, part.Text = Close, ""
	case IsBuiltinStyle(name) && (part.Text == "") != (len(name) == 1):
		p.fail(b.Range, "write {@b}, {@i}, {@color=#e66} or {@ruby=reading}", "this style is not complete")
	}
	return part, true
}

// IsBuiltinStyle reports whether a style is one that every project has.
func IsBuiltinStyle(name string) bool {
	return name == "b" || name == "i" || name == "color" || name == "ruby"
}

// IsStyleName reports whether a word can name a style: it is of letters, digits, _ and -, and no other tag has it.
func IsStyleName(name string) bool {
	odd := strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' })
	return name != "" && !odd && name != "join" && owners[name] == "" && owners["/"+name] == "" && !takesForms(name)
}

// wording reads from {@if}, {@vary}, {@menu} or {@said} to the tag that closes it.
func (p *parser) wording(first Brace) (Part, bool) {
	tag := p.text(first.Tag)
	if len(p.open) == maxWordings {
		p.fail(first.Range, "use [if ...] around whole lines", "wordings may nest %d deep", maxWordings)
		p.mistakes[len(p.mistakes)-1].Limit = true
		p.at = p.end
		return Part{}, false
	}
	part := Part{Kind: Only, Name: tag, Arg: NoArg, At: int32(first.Start)}
	switch tag {
	case "if":
		part.Kind, part.Name = If, ""
	case "vary":
		mode, known := Mode(p.src[first.Tag.End : first.End-1])
		part.Kind, part.Name = Vary, mode
		if !known {
			p.fail(first.Range, MendMode, "a wording cannot vary by %q", mode)
		}
	}
	said := len(p.mistakes)
	p.open = append(p.open, tag)
	for head := &first; p.text(head.Tag) != "/"+tag; {
		form := p.formAt(head, &part)
		form.Parts, head = p.parts()
		form.End = p.at
		part.Forms = append(part.Forms, form)
		if head == nil || owners[p.text(head.Tag)] != tag {
			if len(p.mistakes) == said {
				p.fail(first.Range, "put {@/"+tag+"} where it ends", "this {@%s} is never closed", tag)
			}
			break
		}
		p.at = head.End
	}
	p.open = p.open[:len(p.open)-1]
	return part, true
}

// formAt begins the form of a wording that a tag heads.
func (p *parser) formAt(head *Brace, of *Part) Form {
	form, tag := Form{Arg: NoArg, At: int32(head.Start), Range: Range{head.End, head.End}}, p.text(head.Tag)
	switch {
	case of.Kind == If && len(of.Forms) > 0 && of.Forms[len(of.Forms)-1].Arg == NoArg:
		p.fail(head.Range, "{@else} comes once, and last", "this {@%s} follows an {@else}", tag)
	case tag == "if" || tag == "elif":
		condition := p.text(head.Expression)
		if condition == "" {
			p.fail(head.Range, "write it like {@"+tag+" gold > 5}", "this {@%s} has no condition", tag)
			condition = "true"
		}
		form.Arg, form.At = p.bind(condition), int32(head.Expression.Start)
	case tag != "vary" && strings.TrimSpace(p.src[head.Tag.End:head.End-1]) != "":
		p.fail(head.Range, "remove the rest, or write {@elif …} for a further condition", "{@%s} takes nothing more", tag)
	}
	return form
}

// namedForms reads `{@plural EXPRESSION name="wording" ...}` and the like.
func (p *parser) namedForms(b Brace) (Part, bool) {
	part := Part{Kind: Plural, At: int32(b.Expression.Start)}
	mend := `write it like {@plural coins one="# coin" other="# coins"}`
	switch p.text(b.Tag) {
	case Ordinal:
		part.Name, mend = Ordinal, `write it like {@ordinal place one="#st" two="#nd" few="#rd" other="#th"}`
	case "select":
		part.Kind, mend = Select, `write it like {@select side left="port" other="starboard"}`
	case "list":
		part.Kind, mend = List, `write it like {@list bag and=" or " none="nothing"}; its forms are `+strings.Join(listForms, ", ")
	}
	rest := trimRange(p.src, Range{b.Expression.End, b.End - 1})
	if b.Expression.Start == b.Expression.End || rest.Start == rest.End && part.Kind != List || p.forms >= maxForms {
		p.fail(b.Range, mend, "this tag needs a value and its forms, and may nest %d deep", maxForms)
		return Part{}, false
	}
	part.Arg = p.bind(p.text(b.Expression))
	inner := *p
	inner.forms, inner.open, inner.mistakes = p.forms+1, nil, nil
	if part.Kind == Plural {
		inner.count = part.Arg
	}
	for rest.Start < rest.End {
		written := p.text(rest)
		name, after, _ := strings.Cut(written[1:], "=")
		name = strings.TrimPrefix(written[:1]+name, "=")
		wording, size := quotedForm(after)
		switch {
		case len(part.Forms) > 0 && strings.ContainsFunc(name, IsQuote):
			p.fail(b.Range, `write \" for a quote inside a form, or use {@if …}, which needs no quotes`, "a quote ends the form %q early", part.Forms[len(part.Forms)-1].Name)
			return Part{}, false
		case part.Kind == List && !slices.Contains(listForms, name):
			p.fail(b.Range, mend, "a list has no form %q", name)
			return Part{}, false
		case size == 0:
			p.fail(b.Range, mend, "the form %q needs its wording in quotes", name)
			return Part{}, false
		}
		_, quote := utf8.DecodeRuneInString(after)
		inner.at = rest.End - len(after) + quote
		inner.end = inner.at + len(wording)
		part.Forms = append(part.Forms, Form{Name: name, Parts: inner.all()})
		p.expressions = inner.expressions
		rest = trimRange(p.src, Range{rest.End - len(after) + size, rest.End})
	}
	p.mistakes = append(p.mistakes, inner.mistakes...)
	return part, true
}

// firstForm returns where the first `name="` begins, or -1.
func firstForm(s string) int {
	for i := 1; i < len(s); i++ {
		if s[i] == '=' && strings.IndexByte("=!<> ", s[i-1]) < 0 {
			if _, size := Quoted(s[i+1:]); size > 0 {
				return strings.LastIndexByte(s[:i], ' ')
			}
		}
	}
	return -1
}
