package lsp

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/lazy"
	"github.com/weft/weft/internal/tool/check"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/studio/folder"
)

// fix is one way to carry out a mend.
type fix struct {
	start, end int
	text       string
}

// CodeAction offers each mend that says what to write. A fix is tried first, and offered only if its finding goes and none as grave comes.
func (s *server) CodeAction(_ context.Context, p *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	const most = 5 // findings that are tried for one request
	actions := []protocol.CommandOrCodeAction{}
	d := s.documents[p.TextDocument.URI]
	if d == nil {
		return actions, nil
	}
	v, all := d.workspace.view(), d.workspace.findingsIn(d.Name)
	here := slices.DeleteFunc(slices.Clone(all), func(f *diag.Diagnostic) bool {
		text, _ := d.row(f.Line - 1)
		return f.Line <= int(p.Range.Start.Line) || f.Line > int(p.Range.End.Line)+1 || f.Source != text
	})
	for _, finding := range here[:min(len(here), most)] {
		for _, mend := range alternatives(finding.Mend) {
			fixes := d.fixes(finding, mend)
			i := slices.IndexFunc(fixes, func(f fix) bool { return v.mends(d, f, finding, all) })
			if i < 0 {
				continue
			}
			edit := protocol.TextEdit{Range: d.span(fixes[i].start, fixes[i].end), NewText: fixes[i].text}
			actions = append(actions, &protocol.CodeAction{
				Title: title(mend), Kind: new(protocol.CodeActionKindQuickFix), Diagnostics: []protocol.Diagnostic{d.diagnostic(finding)},
				Edit: &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{d.uri: {edit}}},
			})
		}
	}
	return actions, nil
}

var (
	between    = lazy.Regexp(`, or |; `)
	suggestion = lazy.Regexp(`^did you mean (".*")\?$`)
	quotedName = lazy.Regexp(`"(?:[^"\\]|\\.)+"`)
	escape     = lazy.Regexp(`(?:^| )\\\S+ for the `)
	addition   = lazy.Regexp(`^(?:close it with|add|put) ([^\pL ]\S*)`)
	inQuotes   = lazy.Regexp(`write "(.*)" in quotes$`)
	spelling   = lazy.Regexp(`^write ([^\pL].*|and|or)$`)
)

func alternatives(mend string) []string {
	if suggestion().MatchString(mend) {
		return []string{mend}
	}
	return between().Split(mend, -1)
}

func title(mend string) string {
	if m := suggestion().FindStringSubmatch(mend); m != nil {
		return "Write " + m[1]
	}
	return strings.ToUpper(mend[:1]) + mend[1:]
}

// fixes returns the edits that a mend may mean, the likeliest first.
func (p *page) fixes(d *diag.Diagnostic, mend string) []fix {
	start, end := p.bytesOf(d)
	line, lineStart := p.row(d.Line - 1)
	lineEnd := lineStart + len(line)
	if m := suggestion().FindStringSubmatch(mend); m != nil {
		name, _ := strconv.Unquote(m[1]) // it was quoted by Go
		return append(p.replacing(d, start, lineEnd, name), fix{start, end, name})
	}
	if m := inQuotes().FindStringSubmatch(mend); m != nil {
		return []fix{{start, end, `"` + m[1] + `"`}}
	}
	if m := addition().FindStringSubmatch(mend); m != nil {
		if strings.HasPrefix(m[1], "[end") {
			return p.closing(d.Line, m[1])
		}
		return []fix{{lineEnd, lineEnd, m[1]}}
	}
	if escape().MatchString(mend) {
		return []fix{{start, start, `\`}}
	}
	if m := spelling().FindStringSubmatch(mend); m != nil && !strings.Contains(mend, "…") && !strings.Contains(mend, "...") {
		return []fix{{start, end, m[1]}, {max(start-1, lineStart), end, m[1]}, {start, min(end+1, lineEnd), m[1]}}
	}
	if mend != "remove it" && mend != "remove one of the two" || d.Code == diag.Unreachable {
		return nil
	}
	if open, shut := strings.LastIndexByte(p.Text[lineStart:min(start+1, lineEnd)], '['), strings.IndexByte(p.Text[start:lineEnd], ']'); open >= 0 && shut >= 0 {
		return []fix{{start, end, ""}, {lineStart + open, start + shut + 1, ""}}
	}
	return []fix{{start, end, ""}}
}

// replacing returns edits that put a name in place of each that a finding's message quotes, the last first.
func (p *page) replacing(d *diag.Diagnostic, from, to int, name string) []fix {
	var fixes []fix
	for _, quoted := range slices.Backward(quotedName().FindAllString(d.Message, -1)) {
		old, _ := strconv.Unquote(quoted) // if it fails, nothing is sought
		if at := strings.Index(p.Text[from:to], old); at >= 0 && old != "" {
			fixes = append(fixes, fix{from + at, from + at + len(old), name})
		}
	}
	return fixes
}

// closing returns an edit that ends the block which opens on a line, after the lines indented under it or else before the next gap.
func (p *page) closing(line int, word string) []fix {
	indent := func(s string) string { return s[:len(s)-len(strings.TrimLeft(s, " \t"))] }
	head, _ := p.row(line - 1)
	first, _ := p.row(line)
	indented := len(indent(first)) > len(indent(head))
	for ; line < len(p.starts); line++ {
		if next, _ := p.row(line); strings.TrimSpace(next) == "" || indented && len(indent(next)) <= len(indent(head)) {
			break
		}
	}
	last, start := p.row(line - 1)
	return []fix{{start + len(last), start + len(last), "\n" + indent(head) + word}}
}

// mends reports whether a fix takes a finding away, and brings none as grave on its line.
func (v view) mends(d *document, f fix, finding *diag.Diagnostic, before diag.List) bool {
	after, ok := v.findingsWith(d.Name, d.Text[:f.start]+f.text+d.Text[f.end:])
	count := func(list diag.List, like *diag.Diagnostic) (n int) {
		for _, other := range list {
			if other.Message == like.Message {
				n++
			}
		}
		return n
	}
	isNew := func(other *diag.Diagnostic) bool {
		return (other.Severity == diag.Error || finding.Severity == diag.Warning) && other.Line == finding.Line && count(after, other) > count(before, other)
	}
	return ok && count(after, finding) < count(before, finding) && !slices.ContainsFunc(after, isNew)
}

// findingsWith returns the findings in a file if it had some text. In a large project, they are only those of loading.
func (v view) findingsWith(name, text string) (diag.List, bool) {
	if v.large && v.last != nil {
		return v.loadingFinds(name, text)
	}
	texts := folder.Edited{}
	texts.Set(name, text)
	t, err := open.FS(v.files(texts), "", v.Load)
	if err != nil {
		return nil, false
	}
	return slices.DeleteFunc(check.Project(t.Project), func(d *diag.Diagnostic) bool { return d.File != name }), true
}
