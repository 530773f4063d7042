package lsp

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"go.lsp.dev/protocol"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/format/dialogue/syntax" // the server serves that format's text
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/refs"
	"github.com/weft/weft/internal/tool/studio/folder"
)

// publishAll shows the findings of the whole project, unless it has changed since the view.
func (v view) publishAll(findings diag.List) {
	byFile := map[string]diag.List{}
	for _, d := range findings {
		if d.File != "" {
			byFile[d.File] = append(byFile[d.File], d)
		}
	}
	v.publishing.Lock()
	defer v.publishing.Unlock()
	if v.life.Err() != nil || v.workspace.view().edition != v.edition {
		return
	}
	names := slices.Concat(slices.Collect(maps.Keys(byFile)), slices.Collect(maps.Keys(v.open)), v.filesShown())
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		same := slices.EqualFunc(byFile[name], v.findingsIn(name), func(a, b *diag.Diagnostic) bool { return a.Error() == b.Error() })
		if !same || v.open[name] != nil {
			v.publish(name, byFile[name])
		}
	}
}

func (w *workspace) filesShown() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Collect(maps.Keys(w.shown))
}

func (w *workspace) findingsIn(name string) diag.List {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.shown[name]
}

// withdraw takes away the findings that are shown for a file.
func (w *workspace) withdraw(name string) {
	w.publishing.Lock()
	defer w.publishing.Unlock()
	if w.findingsIn(name) != nil {
		w.view().publish(name, nil)
	}
}

func (v view) publish(name string, findings diag.List) {
	v.mu.Lock()
	v.shown[name] = findings
	if findings == nil {
		delete(v.shown, name)
	}
	v.mu.Unlock()
	params := &protocol.PublishDiagnosticsParams{URI: v.uriOf(name), Diagnostics: []protocol.Diagnostic{}}
	if d := v.open[name]; d != nil {
		params.Version = protocol.NewOptional(d.version)
	}
	if findings != nil {
		text := v.pageFor(name)
		for _, d := range findings {
			params.Diagnostics = append(params.Diagnostics, text.diagnostic(d))
		}
	}
	_ = v.client.PublishDiagnostics(v.ctx, params) // it fails only once the editor has gone
}

func (v view) pageFor(name string) *page {
	if d := v.open[name]; d != nil {
		return d.page
	}
	f, _ := source.Read(v.files(folder.Edited{}), name) // one that cannot be read is empty
	return pageOf(f)
}

func (p *page) diagnostic(d *diag.Diagnostic) protocol.Diagnostic {
	out := protocol.Diagnostic{
		Range: p.span(p.bytesOf(d)), Severity: protocol.DiagnosticSeverityWarning, Code: protocol.String(d.Code),
		Source: protocol.NewOptional("weft"), Message: protocol.String(strings.TrimSpace(d.Message + "\n" + d.Mend)),
	}
	if d.Severity == diag.Error {
		out.Severity = protocol.DiagnosticSeverityError
	}
	return out
}

// checkQuickly shows what loading finds in the script that was just edited. What only a check
// of the whole project can find stays as it was, for as long as its line does.
func (v view) checkQuickly() {
	d := v.open[v.typed]
	if d == nil || v.last == nil || v.last.scriptIn(d.Name) == nil {
		return
	}
	findings, ok := v.loadingFinds(d.Name, d.Text)
	if !ok {
		return
	}
	v.publishing.Lock()
	defer v.publishing.Unlock()
	if v.life.Err() != nil {
		return
	}
	for _, old := range v.findingsIn(d.Name) {
		line := d.lineOf(old)
		said := slices.ContainsFunc(findings, func(now *diag.Diagnostic) bool { return now.Line == line })
		if line > 0 && !said && !v.last.index().loading[old.Message] && old.Severity == diag.Warning {
			kept := *old
			kept.Line = line
			findings = append(findings, &kept)
		}
	}
	v.publish(d.Name, findings)
}

// lineOf returns the line nearest to a finding's that still reads as that did, or 0.
func (p *page) lineOf(d *diag.Diagnostic) int {
	const reach = 200
	for distance := range reach {
		for _, line := range [...]int{d.Line + distance, d.Line - distance} {
			if text, _ := p.row(line - 1); line > 0 && text == d.Source && text != "" {
				return line
			}
		}
	}
	return 0
}

// loadingFinds returns what loading finds in a script that has some text. The other scripts are cut down to what it can name in them.
func (v view) loadingFinds(name, text string) (diag.List, bool) {
	texts := folder.Edited(maps.Clone(v.last.index().outlines))
	for other, d := range v.open {
		if texts[other] != nil && other != name {
			texts.Set(other, outline(d.Text, refs.Syntax(v.last.Project)))
		}
	}
	texts.Set(name, text)
	o := v.Load
	o.Locales = func(*project.Project) ([]project.Locale, diag.List) { return nil, nil }
	p, err := engine.Load(v.files(texts), o)
	if err != nil {
		return nil, false
	}
	return slices.DeleteFunc(slices.Clone(p.Findings), func(d *diag.Diagnostic) bool { return d.File != name }), true
}

// outline cuts a script down to what other scripts can name: its labels, each with its storylet and a menu, and its declarations.
func outline(text string, p syntax.Project) string {
	var out strings.Builder
	offered := false
	keep := func(t syntax.Token) { out.WriteString(t.Text + "\n") }
	var walk func(lines []syntax.Line)
	walk = func(lines []syntax.Line) {
		for i := range lines {
			line := &lines[i]
			switch {
			case line.Kind == syntax.Label:
				keep(line.Token)
				offered = false
			case line.Kind == syntax.Block && line.Head().Is("function"):
				keep(line.Token)
				out.WriteString("[endfunction]\n")
				continue
			case line.Kind == syntax.Option && !offered:
				out.WriteString("* option\n")
				offered = true
			}
			for _, piece := range line.Pieces {
				switch b := piece.Bracket; {
				case b.Is("id"):
					out.WriteString("# " + b.Rest.Text + "\n")
				case b.Declares() || b.Is("local") || b.Is("storylet"):
					keep(piece.Token)
				}
			}
			walk(line.Body)
			walk(line.Arms)
		}
	}
	walk(syntax.Parse(text, p).Lines)
	return cmp.Or(out.String(), "-> END")
}

// outlines returns the outline of each script.txt of a project.
func outlines(p *project.Project) fstest.MapFS {
	all := fstest.MapFS{}
	for _, u := range p.Units {
		if u.Prose && u.Overlay == nil && source.IsText(u.File.Name) {
			all[u.File.Name] = &fstest.MapFile{Data: []byte(outline(u.File.Text, refs.Syntax(p)))}
		}
	}
	return all
}
