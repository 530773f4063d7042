package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/value"
)

// MaxDepth is how deep JSON may nest.
const MaxDepth = 512

// JSON is a parsed JSON value that knows where it was written. Its methods
// accept nil, which is what an absent key gives, so lookups chain.
type JSON struct {
	Key    string // its name in the enclosing object
	Text   string // a string's contents, a number's digits, or "true" or "false"
	Items  []JSON // members or elements, in file order
	Offset int32
	Kind   value.Kind // Null, Bool, Number, String, List or Object
}

// ReadJSON loads and parses a file.
func ReadJSON(fsys fs.FS, name string) (*File, *JSON, *diag.Diagnostic) {
	f, problem := Read(fsys, name)
	if problem != nil {
		return f, nil, problem
	}
	doc, problem := f.JSON()
	return f, doc, problem
}

// JSON parses the file. A key that stands twice in one object is a mistake.
func (f *File) JSON() (*JSON, *diag.Diagnostic) { return f.parse(parser{depth: MaxDepth}) }

// JSONEach is JSON for a document with one long list, whose items it hands to visit and does not keep: the
// member of that name is left empty. An item is valid until visit returns, and a mistake may still follow it.
func (f *File) JSONEach(list string, visit func(*JSON)) (*JSON, *diag.Diagnostic) {
	return f.parse(parser{depth: MaxDepth, streamed: list, visit: visit})
}

// MachineJSON parses a file that Weft wrote: it may wrap data of any depth that
// a project can hold, and is not searched for repeated keys. With a loan, it lasts until that ends.
func (f *File) MachineJSON(loan *Loan) (*JSON, *diag.Diagnostic) {
	return f.parse(parser{depth: 4 * MaxDepth, loan: loan}, jsontext.AllowDuplicateNames(true))
}

func (f *File) parse(p parser, options ...jsontext.Options) (*JSON, *diag.Diagnostic) {
	room := workrooms.Get().(*workroom)
	var text io.Reader = strings.NewReader(f.Text)
	if len(f.Text) < 1<<20 { // the decoder is quicker on a copy of it all
		room.text.Reset()
		room.text.WriteString(f.Text)
		text = &room.text
	}
	p.text, p.stack, p.dec = f.Text, room.stack, jsontext.NewDecoder(text, options...)
	raw, err := p.token()
	if err == nil {
		err = p.value("", raw)
	}
	if err != nil {
		return nil, p.explain(f, err)
	}
	if rest := strings.TrimLeft(f.Text[p.end:], " \t\n\r"); rest != "" {
		return nil, f.At(len(f.Text)-len(rest), 1, diag.Errorf(diag.Syntax, "there is more after the end of the JSON"))
	}
	doc := &p.take(0)[0]
	room.stack = p.stack
	workrooms.Put(room)
	return doc, nil
}

var errDeep = errors.New("too deep")

type parser struct {
	text  string
	depth int
	end   int // of the last token
	dec   *jsontext.Decoder
	stack []JSON // items of the containers being read
	slab  []JSON
	loan  *Loan // or nil

	streamed string      // the member of the document whose items go to visit
	visit    func(*JSON) // or nil
}

// workroom is what the parser needs only while it runs, and keeps from file to file.
type workroom struct {
	stack []JSON // empty and cleared
	text  bytes.Buffer
}

var workrooms = sync.Pool{New: func() any { return new(workroom) }}

// token reads the next token as it is written.
func (p *parser) token() (string, error) {
	start := p.end
	if _, err := p.dec.ReadToken(); err != nil {
		return "", err
	}
	for p.end = int(p.dec.InputOffset()); p.text[start] <= ' ' || p.text[start] == ',' || p.text[start] == ':'; {
		start++
	}
	return p.text[start:p.end], nil
}

func unquote(raw string) string {
	if strings.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, raw) // the decoder has checked it
	return string(text)
}

// value reads the value whose first token has just been read, and puts it on the stack.
func (p *parser) value(key, raw string) (err error) {
	j := JSON{Key: key, Offset: int32(p.end - len(raw))}
	switch raw[0] {
	case '{':
		j.Kind = value.Object
		j.Items, err = p.items(true)
	case '[':
		j.Kind = value.List
		if p.visit != nil && key == p.streamed && p.dec.StackDepth() == 2 {
			err = p.stream()
		} else {
			j.Items, err = p.items(false)
		}
	case '"':
		j.Kind, j.Text = value.String, unquote(raw)
	case 't', 'f':
		j.Kind, j.Text = value.Bool, raw
	case 'n':
	default:
		j.Kind, j.Text = value.Number, raw
	}
	p.stack = append(p.stack, j)
	return err
}

func (p *parser) items(named bool) ([]JSON, error) {
	if p.dec.StackDepth() > p.depth {
		return nil, errDeep
	}
	for base := len(p.stack); ; {
		key := ""
		raw, err := p.token()
		if raw == "}" || raw == "]" {
			return p.take(base), nil
		}
		if named && err == nil {
			key = unquote(raw)
			raw, err = p.token()
		}
		if err == nil {
			err = p.value(key, raw)
		}
		if err != nil {
			return nil, err
		}
	}
}

// stream reads the items of a list one at a time, each into the same memory.
func (p *parser) stream() error {
	lasting, scratch := p.slab, make([]JSON, min(len(p.text)/4, slabSize))
	defer func() { p.slab = lasting }()
	for base := len(p.stack); ; {
		raw, err := p.token()
		if raw == "]" {
			return nil
		}
		p.slab = scratch
		if err == nil {
			err = p.value("", raw)
		}
		if err != nil {
			return err
		}
		p.visit(&p.take(base)[0])
	}
}

// take moves what is on the stack from base up to memory that lasts.
func (p *parser) take(base int) []JSON {
	n := len(p.stack) - base
	switch {
	case n <= len(p.slab):
	case p.loan != nil && n <= slabSize:
		p.slab = p.loan.borrow()
	default:
		p.slab = make([]JSON, max(n, min((len(p.text)-p.end)/32, slabSize)))
	}
	items := p.slab[:n:n]
	copy(items, p.stack[base:])
	clear(p.stack[base:])
	p.stack, p.slab = p.stack[:base], p.slab[n:]
	return items
}

// explain puts the decoder's error in a writer's words.
func (p *parser) explain(f *File, err error) *diag.Diagnostic {
	at := int(p.dec.InputOffset())
	var syntax *jsontext.SyntacticError
	if errors.As(err, &syntax) {
		at, err = int(syntax.ByteOffset), syntax.Err
	}
	rest := f.Text[min(at, len(f.Text)):]
	first, _ := utf8.DecodeRuneInString(rest)
	d := diag.Errorf(diag.Syntax, "this is not valid JSON: %v", err)
	switch {
	case errors.Is(err, errDeep):
		d = diag.Errorf(diag.Limit, "the JSON nests more than %d deep", p.depth)
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		d.Message, d.Mend = "the JSON breaks off before its end", "close each open quote and bracket"
		at = len(strings.TrimRight(f.Text, " \n\t"))
	case errors.Is(err, jsontext.ErrDuplicateName):
		d.Message, d.Mend = "this key stands twice in one object", "remove or rename one of the two"
	case strings.HasPrefix(rest, "“") || strings.HasPrefix(rest, "”") || strings.HasPrefix(rest, "'"):
		d.Mend = `JSON needs straight double quotes (")`
	case strings.HasPrefix(rest, "`"):
		d.Mend = "remove the lines of ``` around the JSON"
	case first >= '！' && first <= '～' || first == '\u3000' || first == '\u00a0':
		d.Mend = "type it again as a plain, half-width character"
	case strings.Contains(d.Message, "escape sequence"):
		d.Mend = `write \\ for a backslash, or / in a path`
	case strings.HasPrefix(rest, "/"):
		d.Mend = "JSON has no comments"
	case strings.Contains(d.Message, "expecting ','"):
		d.Mend = "is a comma missing before this?"
	case strings.HasPrefix(rest, ","):
		d.Mend = "remove the comma"
	case unicode.IsLetter(first):
		d.Mend = "put text and keys in double quotes; true, false and null are in lower case"
	}
	if tokens := strings.Split(string(p.dec.StackPointer()), "/"); len(tokens) > 2 && tokens[1] == "nodes" && strings.Contains(f.Text[:min(at, len(f.Text))], `"`+tokens[2]+`"`) {
		d.Node = tokens[2] // nodes keyed by id, as in a StoryFlow export
	}
	return f.At(at, 1, d)
}

// KeyOffset returns where the key of an object's member is written, or else where its value is.
func (f *File) KeyOffset(member *JSON) int {
	before := strings.TrimRight(f.Text[:member.Offset], ": \t\n")
	if rest, ok := strings.CutSuffix(before, `"`+member.Key+`"`); ok {
		return len(rest)
	}
	return int(member.Offset)
}

// Get returns the member of an object, or nil.
func (j *JSON) Get(key string) *JSON {
	if j.Is(value.Object) {
		for i := range j.Items {
			if j.Items[i].Key == key {
				return &j.Items[i]
			}
		}
	}
	return nil
}

// Is reports whether j is present and of that kind.
func (j *JSON) Is(k value.Kind) bool { return j != nil && j.Kind == k }

// Given reports whether j is present and not null.
func (j *JSON) Given() bool { return j != nil && j.Kind != value.Null }

// All yields the members of an object or the elements of a list.
func (j *JSON) All(yield func(*JSON) bool) {
	if j != nil {
		for i := range j.Items {
			if !yield(&j.Items[i]) {
				return
			}
		}
	}
}

// Str returns a scalar as text, and "" for anything else.
func (j *JSON) Str() string {
	if j == nil {
		return ""
	}
	return j.Text
}

// Strings returns the text of each item.
func (j *JSON) Strings() []string {
	var out []string
	for item := range j.All {
		out = append(out, item.Text)
	}
	return out
}

// True reports whether j is the literal true.
func (j *JSON) True() bool { return j.Is(value.Bool) && j.Text == "true" }

// Float returns a number, and 0 for anything else.
func (j *JSON) Float() float64 {
	if !j.Is(value.Number) {
		return 0
	}
	if whole, ok := smallWhole(j.Text); ok {
		return whole
	}
	f, _ := strconv.ParseFloat(j.Text, 64)
	return max(min(f, math.MaxFloat64), -math.MaxFloat64)
}

// smallWhole reads the digits that most numbers are, several times quicker than ParseFloat does.
func smallWhole(digits string) (float64, bool) {
	n := 0
	for i := range len(digits) {
		if i == 9 || digits[i]-'0' > 9 {
			return 0, false
		}
		n = n*10 + int(digits[i]-'0')
	}
	return float64(n), true
}

// Int returns a number as an integer, exactly if it is written as one.
func (j *JSON) Int() int64 {
	if i, err := strconv.ParseInt(j.Str(), 10, 64); err == nil {
		return i
	}
	return value.Round(j.Float())
}

// Value returns j as a frozen value.
func (j *JSON) Value() value.Value { return j.Packed(nil) }

// Packed is Value, made by a packer.
func (j *JSON) Packed(p *value.Packer) value.Value {
	if j == nil {
		return value.Value{}
	}
	switch j.Kind {
	case value.Bool:
		return value.OfBool(j.True())
	case value.Number:
		return value.OfNumber(j.Float())
	case value.String:
		return p.String(j.Text)
	case value.List, value.Object:
		draft := p.Draft(j.Kind, len(j.Items))
		for item := range j.All {
			if j.Kind == value.List {
				draft = value.Append(draft, item.Packed(p))
			} else {
				draft = p.Put(draft, item.Key, item.Packed(p))
			}
		}
		return p.Pack(draft)
	default:
		return value.Value{}
	}
}

// MayBeJSON is a quick test of trimmed text, which all JSON passes and most words fail.
func MayBeJSON(text string) bool {
	return text == "true" || text == "false" || text == "null" || text != "" && strings.IndexByte(`-0123456789"[{`, text[0]) >= 0
}

// Loose reads text as JSON if it is JSON, and otherwise as the trimmed text itself.
func Loose(text string) value.Value {
	text = strings.TrimSpace(text)
	switch text {
	case "true", "false":
		return value.OfBool(text == "true")
	case "null":
		return value.Value{}
	}
	if !MayBeJSON(text) || !jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true)) {
		return value.OfString(text)
	}
	if text[0] != '"' && text[0] <= '9' {
		return (&JSON{Kind: value.Number, Text: text}).Value()
	}
	doc, problem := (&File{Text: text}).parse(parser{depth: MaxDepth}, jsontext.AllowDuplicateNames(true))
	if problem != nil {
		return value.OfString(text)
	}
	return doc.Value()
}
