// Package translate is `weft locale`: it keeps translation files and recording sheets in step with the scripts.
package translate

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/locale/catalog"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/tool/disk"
	"github.com/weft/weft/internal/tool/open"
)

// Project is a project on disk, with its texts.
type Project struct {
	*open.Target
	// WithPlayer adds the browser player's own words to a file. One that has them keeps them anyway.
	WithPlayer bool
	texts      []locale.Text // those words come last
}

// Open refuses a project with a broken script, whose lines would all look removed.
func Open(t *open.Target) (*Project, error) {
	var broken diag.List
	for _, u := range t.Units {
		for _, d := range u.Broken {
			if u.Story && !slices.Contains(broken, d) {
				broken = append(broken, d)
			}
		}
	}
	if broken != nil {
		return nil, broken
	}
	if len(t.ScriptNames()) == 0 {
		return nil, diag.Mended(diag.Errorf(diag.MissingScript, "the project has no script"), "write a script.txt")
	}
	return &Project{Target: t, texts: append(locale.Texts(t.Project), locale.PlayerTexts(t.Project)...)}, nil
}

// files returns what the project has for a language, which may be nothing yet.
func (p *Project) files(code string) *locale.Files {
	all, _ := locale.List(p.Project)
	if i := slices.IndexFunc(all, func(f *locale.Files) bool { return locale.Key(f.Language) == locale.Key(code) }); i >= 0 {
		return all[i]
	}
	if i, problem := p.LanguageIndex(code); problem == nil {
		code = p.Languages[i]
	}
	return &locale.Files{Language: code}
}

// describe fills in what an entry says of text i, for people and for the matcher.
func (p *Project) describe(e *catalog.Entry, i int, verdict catalog.Verdict) {
	p.describeAs(e, &p.texts[i], i, verdict)
}

// describeAs is describe for a text that stands in the place of text i.
func (p *Project) describeAs(e *catalog.Entry, t *locale.Text, i int, verdict catalog.Verdict) {
	e.ID, e.Source, e.Obsolete = locale.ID(p.Project, t.Key), t.Source, false
	e.Speaker, e.Place, e.Anchor, e.Context = "", "", "", nil
	if t.Node != ir.None {
		n := &p.Nodes[t.Node]
		u := p.Units[n.Unit]
		file, offset := u.Source(int(n.Offset))
		e.Place = fmt.Sprintf("%s:%d", file.Name, file.Line(offset))
		if t.Key.Node != ir.None {
			e.Anchor = catalog.EncodeAnchor(p.Outline().Outline, p.Outline().Parts[t.Node], verdict)
		}
	}
	switch t.Kind {
	case "speaker":
		e.Context = []string{"a speaker's name"}
	case "prompt":
		e.Context = []string{"asks the player to type something"}
	case "caption", "player":
		e.Context = []string{t.About}
	case "value":
		e.Context = []string{"a name or other text that StoryFlow keeps in a variable"}
	case "option":
		e.Context = []string{"an option"}
		if t.Said != nil {
			e.Speaker, e.Context[0] = p.speaker(t.Said), "an option, and then a spoken line,"
		}
		if !t.Line.Silent {
			e.Context[0] += " of: " + p.quote(t.Line)
		}
		e.Context[0] = strings.TrimSuffix(e.Context[0], ",")
	case "reason":
		e.Context = []string{"why this option cannot be picked: " + shorten(p.Nodes[t.Node].Text)}
	case "line":
		e.Speaker, e.Context = p.speaker(t.Line), p.neighbours(i)
	default:
		e.Speaker, e.Context = p.speaker(t.Line), []string{"a " + t.Kind + " of: " + p.quote(t.Line)}
	}
	if note := p.Notes[t.Key.Node]; note != "" {
		e.Context = append(e.Context, "note: "+note)
	}
}

// neighbours gives the line or option above text i in its script, or if it is the first, the one below.
func (p *Project) neighbours(i int) []string {
	const reach = 16 // past titles, paragraphs and prompts
	for _, way := range [...]struct {
		step int
		word string
	}{{-1, "line above: "}, {1, "line below: "}} {
		for j := i + way.step; j >= max(0, i-reach) && j < min(len(p.texts), i+reach); j += way.step {
			switch t := &p.texts[j]; {
			case t.Node == ir.None || p.Nodes[t.Node].Unit != p.Nodes[p.texts[i].Node].Unit:
			case t.Kind == "line":
				return []string{way.word + p.quote(t.Line)}
			case t.Kind == "option":
				return []string{way.word + "* " + shorten(t.Source)}
			}
		}
	}
	return nil
}

// speaker returns the name of who says a line, in the source language, or "".
func (p *Project) speaker(line *ir.Line) string {
	if line.Speaker == nil {
		return ""
	}
	if r := p.Records.Find(line.Character()); line.Card != nil && r.Field("Name") != nil {
		return cmp.Or(r.Read(r.Field("Name"), p.Defaults).String(), line.Character())
	}
	return line.Speaker.Written
}

func (p *Project) quote(line *ir.Line) string {
	return strings.TrimPrefix(p.speaker(line)+": ", ": ") + shorten(p.Nodes[line.Node].Text)
}

func shorten(s string) string {
	const most = 80
	if len(s) > most {
		if short := text.Prefix(s, most); short != s {
			return short + "…"
		}
	}
	return s
}

// sameWords reports whether two texts differ at most in their spaces, line ends and way of encoding accents, which other programs do not keep.
func sameWords(a, b string) bool {
	return a == b || slices.Equal(strings.Fields(norm.NFC.String(a)), strings.Fields(norm.NFC.String(b)))
}

func (p *Project) path(name string) string { return filepath.Join(p.Dir, filepath.FromSlash(name)) }

// write replaces a file of the project in one step, unless it would stay the same.
func (p *Project) write(name string, data []byte) error {
	if len(data) > source.MaxSize {
		d := diag.Errorf(diag.Limit, "this file would be larger than %d MB, which Weft could not read back", source.MaxSize>>20)
		d.File = name
		return d
	}
	file := p.path(name)
	if old, err := os.ReadFile(file); err == nil && bytes.Equal(old, data) {
		return nil
	}
	return disk.Write(file, data)
}

// Pack writes the tables that a game built for the browser reads, and returns their names.
func (p *Project) Pack() ([]string, error) {
	tables, _ := locale.Tables(p.Project)
	var names []string
	for name, data := range tables {
		if err := p.write(name, data); err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return names, nil
}
