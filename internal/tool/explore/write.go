package explore

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/lazy"
	"github.com/weft/weft/internal/tool/claim"
	"github.com/weft/weft/internal/tool/report"
)

// Where names the place of a line.
func (l *Line) Where() string {
	if l.File == "" {
		return report.OneLine(l.Script)
	}
	return report.Where(&diag.Diagnostic{File: l.File, Line: l.Line, Node: l.Node})
}

// Mark returns what goes before the text of a line in a list.
func (l *Line) Mark() string {
	switch {
	case l.Wording:
		return "the wording: "
	case l.Option:
		return "* "
	}
	return ""
}

var shellSafe = lazy.Regexp(`^[\pL\pN_,./=:@%+-]+$`)

// Quote writes a word of a command line so that a POSIX shell takes it as it is.
func Quote(word string) string {
	if shellSafe().MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// Flags returns what a command needs to replay the route.
func (r Route) Flags() string {
	var flags []string
	if r.Start != "" {
		flags = append(flags, "--start "+Quote(r.Start))
	}
	if r.Choose != "" {
		flags = append(flags, "--choose "+Quote(r.Choose))
	}
	return strings.Join(flags, " ")
}

// Missed says what the lines that the search did not show may be called.
func (r *Report) Missed() string {
	if r.Complete {
		return "Unreachable"
	}
	return "Not reached"
}

// amount writes a number of states, which may be far too large for its digits to mean anything.
func amount(n float64) string {
	if n < 1e15 {
		return fmt.Sprintf("%.0f", n)
	}
	return "about " + strings.Replace(fmt.Sprintf("%.1e", n), "e+", " × 10^", 1)
}

// Says returns a verdict in words.
func (v *Verdict) Says() string {
	if v.Result == Answered {
		return v.Answer
	}
	return string(v.Result) + ": " + v.Answer
}

// aboutClaim reports whether a problem is a mistake in a claim, to which there is no route.
func (r *Report) aboutClaim(problem int) bool {
	file := r.Problems[problem].File
	return file == askedFile || claim.IsFile(file)
}

// Odds says how often a player who picks at random gets an ending.
func (r *Report) Odds(e *Ending) string {
	switch {
	case e.Share == 0 && r.Plays > 0:
		return fmt.Sprintf("none of %d random playthroughs", r.Plays)
	case e.Share < 1e-9:
		return "under 1 in a billion random playthroughs"
	case e.Share < 0.01:
		return fmt.Sprintf("1 in %.0f random playthroughs", 1/e.Share)
	}
	return fmt.Sprintf("%.0f%% of random playthroughs", 100*e.Share)
}

// Summary says in a sentence or two how far the search got.
func (r *Report) Summary() string {
	verdict := "Complete: every reachable state was seen, " + amount(r.States) + " in all."
	problems := report.Count(len(r.Problems), "problem")
	switch {
	case !r.Complete && r.Lines+r.Options == 0 && r.States == 0:
		return "Nothing was searched."
	case !r.Complete:
		verdict = "Incomplete: only " + amount(r.States) + " of the states were seen, so endings and problems may be missing."
		problems += " so far"
	case r.Lines+r.Options+len(r.Endings)+len(r.Problems) == 0:
		return "There is no story to search, and scenes are not searched."
	}
	lines, options, wordings := r.Lines, r.Options, 0
	for _, l := range r.Unreached {
		switch {
		case l.Wording:
			wordings++
		case l.Option:
			options--
		default:
			lines--
		}
	}
	summary := fmt.Sprintf("%s %s, %s. Showed %d of %s and %d of %s", verdict, report.Count(len(r.Endings), "ending"), problems,
		lines, report.Count(r.Lines, "line"), options, report.Count(r.Options, "option"))
	if wordings > 0 {
		summary += ", but not " + report.Count(wordings, "wording")
	}
	for _, result := range []Result{Holds, Fails, Unproved} {
		if n := len(slices.DeleteFunc(slices.Clone(r.Claims), func(v Verdict) bool { return v.Result != result })); n > 0 {
			summary += ". " + report.Count(n, "claim") + map[Result]string{Holds: " proved", Fails: " broken", Unproved: " not proved"}[result]
		}
	}
	return summary + "."
}

// Write prints the report for people. Play is the command that its routes replay with.
func (r *Report) Write(w io.Writer, play string) {
	line := func(format string, args ...any) { fmt.Fprintln(w, report.OneLine(fmt.Sprintf(format, args...))) }
	section := func(title string, n int, item func(i int)) {
		const most = 100
		if n == 0 {
			return
		}
		line("%s", title)
		for i := range min(n, most) {
			item(i)
		}
		if n > most {
			line("  and %d more, which --json and --html list", n-most)
		}
		line("")
	}
	replay := func(route Route) {
		if flags := route.Flags(); len(flags) > 2000 {
			line("      a route of %d picks, which --json gives in full", strings.Count(route.Choose, ",")+1)
		} else {
			line("      %s", strings.TrimSpace(play+" "+flags))
		}
		if route.Roundabout {
			line("      (a shorter route may exist)")
		}
	}
	section("Endings", len(r.Endings), func(i int) {
		e := &r.Endings[i]
		line("  %s  %s", e.Where(), report.Brief(cmp.Or(e.Text, "(no line)")))
		if len(r.Endings) > 1 {
			line("      %s", r.Odds(e))
		}
		replay(e.Route)
	})
	section(r.Missed(), len(r.Unreached), func(i int) {
		l := &r.Unreached[i]
		line("  %s  %s%s", l.Where(), l.Mark(), report.Brief(l.Text))
	})
	section("Problems", len(r.Problems), func(i int) {
		fmt.Fprint(w, report.Format(r.Problems[i].Diagnostic))
		if !r.aboutClaim(i) {
			replay(r.Problems[i].Route)
		}
	})
	section("Claims", len(r.Claims), func(i int) {
		v := &r.Claims[i]
		line("  %s:%d  %s", v.File, v.Line, v.Claim)
		line("      %s", v.Says())
		for _, e := range v.Evidence {
			if e.Text != "" {
				line("      %s", report.Brief(e.Text))
			}
			replay(e.Route)
		}
	})
	section("Why the search is incomplete", len(r.Why), func(i int) { line("  %s", r.Why[i]) })
	line("%s", r.Summary())
}
