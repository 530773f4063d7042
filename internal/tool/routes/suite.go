package routes

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/report"
)

// Result is how one route went. A file that cannot be read is one result, with its mistakes.
type Result struct {
	File, Name string
	Line       int
	Failure    *Failure
	Mistakes   diag.List
	Time       time.Duration
}

// Passed reports whether the route ran as it expects.
func (r *Result) Passed() bool { return r.Failure == nil && r.Mistakes == nil }

// cause returns the problem in one of the project's files that stopped the route, or nil.
func (r *Result) cause() *diag.Diagnostic {
	if r.Failure == nil || r.Failure.Problem == nil || r.Failure.Problem.File == "" {
		return nil
	}
	return r.Failure.Problem
}

// Suite is the results of a project's routes.
type Suite struct {
	Results  []Result
	Coverage *Coverage
}

// NewSuite returns a suite with no results yet.
func NewSuite(t *open.Target) *Suite { return &Suite{Coverage: NewCoverage(t.Program)} }

// RunFile runs those routes of a file whose names match, or all if only is nil. Problem is what reading the file met.
func (s *Suite) RunFile(t *open.Target, f *source.File, problem *diag.Diagnostic, only *regexp.Regexp) {
	routes, mistakes := Parse(f)
	if problem != nil {
		mistakes = diag.List{problem}
	}
	if mistakes != nil {
		s.Results = append(s.Results, Result{File: f.Name, Name: "cannot be read", Line: mistakes[0].Line, Mistakes: mistakes})
		return
	}
	for _, r := range routes {
		if only == nil || only.MatchString(r.Name) {
			began := time.Now()
			s.Results = append(s.Results, Result{File: f.Name, Name: r.Name, Line: r.Line, Failure: r.Run(t, s.Coverage), Time: time.Since(began)})
		}
	}
}

// Failed returns how many routes did not pass.
func (s *Suite) Failed() int {
	failed := 0
	for i := range s.Results {
		if !s.Results[i].Passed() {
			failed++
		}
	}
	return failed
}

// Percent returns the share of the project's lines that the routes showed. With no lines it is 100.
func (s *Suite) Percent() float64 {
	shown, missed := s.Coverage.Count(anchor.Line)
	if len(missed) == 0 {
		return 100
	}
	return 100 * float64(shown) / float64(shown+len(missed))
}

// Covers returns an error if the routes showed less than that percentage of the lines.
func (s *Suite) Covers(least float64) error {
	if s.Percent() < least {
		return fmt.Errorf("the routes show %.1f%% of the lines, and --min-coverage asks for %g%%", s.Percent(), least)
	}
	return nil
}

// Write prints the results for people, and the lines and options that no route covers if uncovered is set.
// A problem that stops several routes, such as a broken script, is shown in full under the first of them only.
func (s *Suite) Write(w io.Writer, uncovered bool) {
	shown := map[string]bool{}
	for i := range s.Results {
		r, verdict := &s.Results[i], "ok  "
		if !r.Passed() {
			verdict = "FAIL"
		}
		fmt.Fprintf(w, "%s %s: %s", verdict, report.OneLine(r.File), report.OneLine(r.Name))
		cause := r.cause()
		if cause != nil && shown[cause.Error()] {
			fmt.Fprintf(w, " (the error at %s, as above)\n", report.OneLine(cause.Place()))
			continue
		}
		if cause != nil {
			shown[cause.Error()] = true
		}
		fmt.Fprintf(w, "\n%s", r.details())
	}
	lines, missedLines := s.Coverage.Count(anchor.Line)
	options, missedOptions := s.Coverage.Count(anchor.Option)
	if uncovered {
		s.writeMissed(w, "Lines that no route shows", missedLines)
		s.writeMissed(w, "Options that no route picks", missedOptions)
	}
	fmt.Fprintf(w, "\n%d passed, %d failed.", len(s.Results)-s.Failed(), s.Failed())
	if all := lines + len(missedLines); all > 0 {
		fmt.Fprintf(w, " Showed %d of %d lines (%d%%), and picked %d of %d options.", lines, all, int(s.Percent()), options, options+len(missedOptions))
	}
	fmt.Fprintln(w)
}

func (s *Suite) writeMissed(w io.Writer, title string, nodes []int32) {
	if len(nodes) > 0 {
		fmt.Fprintf(w, "\n%s:\n", title)
	}
	for _, node := range nodes {
		p := s.Coverage.program
		fmt.Fprintf(w, "  %s  %s\n", report.Where(p.LocateIn(node, p.Nodes[node].Offset, new(diag.Diagnostic))), report.Brief(p.Nodes[node].Text))
	}
}

// details returns what is said under the name of a route that did not pass.
func (r *Result) details() string {
	var out strings.Builder
	report.Write(&out, r.Mistakes)
	f := r.Failure
	if f == nil {
		return out.String()
	}
	line := func(format string, args ...any) { out.WriteString(report.OneLine(fmt.Sprintf(format, args...)) + "\n") }
	line("%s:%d: %s", r.File, f.Line, f.Message)
	line("%5d | %s", f.Line, f.Step)
	if f.Got != "" {
		if f.Want != "" {
			line("      - %s", f.Want)
		}
		line("      + %s", f.Got)
		if f.Want != "" {
			line("        %s", underline(f.Want, f.Got))
		}
	}
	if f.Problem != nil && (f.Problem.File != "" || f.Problem.Mend != "") {
		out.WriteString(report.Format(f.Problem))
	}
	if len(f.Transcript) > 0 {
		line("      What the player saw:")
	}
	for _, shown := range f.Transcript {
		line("        %s", shown)
	}
	return out.String() + "\n"
}

// underline marks the part of got that differs from want.
func underline(want, got string) string {
	a, b := []rune(want), []rune(got)
	same, tail := 0, 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	for tail < min(len(a), len(b))-same && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	width := func(r []rune) int { return ansi.StringWidth(report.OneLine(string(r))) }
	return strings.Repeat(" ", width(b[:same])) + strings.Repeat("^", max(1, width(b[same:len(b)-tail])))
}
