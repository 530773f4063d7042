package explore

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/claim"
	"github.com/weft/weft/internal/tool/open"
)

// askedFile stands for the file of a claim on the command line.
const askedFile = "--ask"

// Claim is something that a writer says or asks about every route.
type Claim struct {
	text   string
	file   *source.File
	offset int

	kind   claimKind
	at     int32      // the node of its place, or None for every line and menu
	atLine bool       // the place is where that node's line is shown, and not where the node is entered
	e      *expr.Expr // or nil
	ending int32      // for stillEnds, the line that must be reachable as an ending, or None for each of the story's
	placed bool       // it has been lowered somewhere
	broken *diag.Diagnostic
}

type claimKind uint8

const (
	holdsAlways claimKind = iota
	isReached
	neverReached
	hasRange
	stillEnds
)

var claimKinds = map[string]claimKind{"always": holdsAlways, "range": hasRange, "reach": isReached, "never": neverReached, "from": stillEnds}

var curlyQuotes = strings.NewReplacer("“", `"`, "”", `"`)

const claimForms = `write: always gold >= 0; at market range gold; reach "a line" with trust > 5; never market with cursed; from market reach every ending`

// ReadClaims returns the claims in a project's files, and then those that are asked. It also returns the files that cannot be read.
func ReadClaims(t *open.Target, asked []string) ([]*Claim, diag.List) {
	var files []*source.File
	var problems diag.List
	for _, name := range t.Files {
		if !claim.IsFile(name) {
			continue
		}
		f, problem := source.Read(t.FS, name)
		if problem != nil {
			problems = append(problems, problem)
			continue
		}
		files = append(files, f)
	}
	if asked != nil {
		files = append(files, &source.File{Name: askedFile, Text: strings.Join(asked, "\n")})
	}
	if files == nil {
		return nil, problems
	}
	var claims []*Claim
	r := claimReader{Graph: analysis.New(t.Project)}
	for _, f := range files {
		offset := 0
		for line := range strings.Lines(f.Text) {
			text := strings.TrimSpace(line)
			if text != "" && !strings.HasPrefix(text, "#") && !strings.HasPrefix(text, "//") {
				c := &Claim{text: text, file: f, offset: offset + strings.Index(line, text), at: ir.None, ending: ir.None}
				c.fail(r.read(c))
				claims = append(claims, c)
			}
			offset += len(line)
		}
	}
	return claims, problems
}

// fail notes a claim's first mistake, unless d is nil.
func (c *Claim) fail(d *diag.Diagnostic) {
	if d != nil && c.broken == nil {
		c.broken = c.file.At(c.offset, len(c.text), &diag.Diagnostic{Severity: diag.Error, Code: d.Code, Message: d.Message, Mend: d.Mend})
	}
}

type claimReader struct {
	*analysis.Graph
	texts map[int32]string // of the lines, by node, once one is asked for
}

func (r *claimReader) read(c *Claim) (problem *diag.Diagnostic) {
	parts, isClaim := claim.Split(curlyQuotes.Replace(c.text))
	if !isClaim {
		return diag.Mended(diag.Errorf(diag.Syntax, "this is not a claim"), claimForms)
	}
	c.kind = claimKinds[parts.Word.Text]
	place, expression, ending := parts.Place.Text, parts.Expression.Text, parts.Ending.Text
	if expression != "" {
		var mistake *expr.Error
		c.e, mistake = expr.Parse(expression)
		if mistake != nil {
			return diag.Mended(diag.Errorf(diag.Syntax, "%s", mistake.Message), mistake.Mend)
		}
	}
	if ending != "" {
		c.ending, problem = r.line(ending)
	}
	switch {
	case problem != nil || place == "":
	case place[0] == '"':
		c.atLine = true
		c.at, problem = r.line(place)
	default:
		c.at, problem = r.label(place)
	}
	return problem
}

// label finds `script#label`, a script, or a label that only one script has.
func (r *claimReader) label(name string) (int32, *diag.Diagnostic) {
	if t, ok := r.Resolve(nil, name); ok && t.Unit.Story && t.Node != ir.None {
		return t.Node, nil
	}
	var homes, labels []string
	found := int32(ir.None)
	for _, u := range r.Units {
		if node, ok := u.Labels.Find(name); ok && u.Story {
			found, homes = node, append(homes, u.Name+"#"+name)
		}
		labels = append(labels, u.Labels.All()...)
	}
	switch len(homes) {
	case 0:
		return ir.None, diag.Mended(diag.Errorf(diag.MissingNode, "there is no label or script %q", name), cmp.Or(diag.Suggest(name, labels), "put the words of a line in quotes"))
	case 1:
		return found, nil
	}
	return ir.None, diag.Mended(diag.Errorf(diag.MissingNode, "%d scripts have the label %q", len(homes), name), "say which, as in "+homes[0])
}

// line finds the one line with some text, or else the one that has it as a part.
func (r *claimReader) line(quoted string) (int32, *diag.Diagnostic) {
	plain := func(s string) string {
		return strings.Join(strings.Fields(strings.NewReplacer("’", "'", "‘", "'").Replace(curlyQuotes.Replace(s))), " ")
	}
	words, err := strconv.Unquote(quoted)
	if err != nil {
		words = quoted[1 : len(quoted)-1]
	}
	words = plain(words)
	if r.texts == nil {
		r.texts = map[int32]string{}
		for i := range r.Lines {
			if node := r.Lines[i].Node; r.Nodes[node].Kind == anchor.Line {
				r.texts[node] = plain(Describe(r.Graph, node).Text)
			}
		}
	}
	var whole, partial []int32
	for node, text := range r.texts {
		if text == words {
			whole = append(whole, node)
		} else if strings.Contains(text, words) {
			partial = append(partial, node)
		}
	}
	if whole == nil {
		whole = partial
	}
	slices.Sort(whole)
	switch len(whole) {
	case 0:
		return ir.None, diag.Mended(diag.Errorf(diag.MissingNode, "no line has the words %q", words), "copy some of its words, without the speaker")
	case 1:
		return whole[0], nil
	}
	first, second := Describe(r.Graph, whole[0]), Describe(r.Graph, whole[1])
	d := diag.Errorf(diag.MissingNode, "%d lines have the words %q", len(whole), words)
	return ir.None, diag.Mended(d, fmt.Sprintf("give more words or a label, to tell %s from %s", first.Where(), second.Where()))
}
