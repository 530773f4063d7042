package explore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/tool/report"
	"github.com/weft/weft/internal/value"
)

// Verdict is what the search makes of a claim.
type Verdict struct {
	Claim    string     `json:"claim"`
	File     string     `json:"file"`
	Line     int        `json:"line"`
	Result   Result     `json:"result"`
	Answer   string     `json:"answer"`
	Evidence []Evidence `json:"routes,omitempty"`
}

// Result says how a claim has fared.
type Result string

// The results.
const (
	Holds    Result = "holds"
	Fails    Result = "fails"
	Unproved Result = "unproved" // the search was incomplete, and found nothing that settles it
	Answered Result = "answered" // it is a question
)

// Evidence is a route that bears a verdict out.
type Evidence struct {
	Text string `json:"text"`
	Route
}

// Refuted reports whether some claim fails, or could not be proved.
func (r *Report) Refuted() bool {
	return slices.ContainsFunc(r.Claims, func(v Verdict) bool { return v.Result == Fails || v.Result == Unproved })
}

// judge gives each claim its verdict. One with a mistake becomes a problem.
func (s *search) judge(r *Report) {
	for i, c := range s.Claims {
		if c.broken != nil {
			r.Problems = append(r.Problems, Problem{Diagnostic: c.broken})
			continue
		}
		var met, lost []finding
		for _, f := range s.list {
			switch {
			case f.code != probeCode || f.line != int32(i):
			case f.file == lostMark:
				lost = append(lost, f)
			default:
				met = append(met, f)
			}
		}
		v := Verdict{Claim: c.text, File: c.file.Name, Line: c.file.At(c.offset, 0, new(diag.Diagnostic)).Line}
		s.settle(&v, c, met, lost, r.Complete)
		r.Claims = append(r.Claims, v)
	}
}

func (s *search) settle(v *Verdict, c *Claim, met, lost []finding, complete bool) {
	show := func(text string, f finding) { v.Evidence = append(v.Evidence, Evidence{text, s.routeOf(f)}) }
	switch {
	case c.kind == hasRange:
		v.Result, v.Answer = Answered, describeRange(met, complete)
		for _, f := range telling(met) {
			show(written(f.value), f)
		}
	case c.kind == stillEnds && lost != nil:
		v.Result, v.Answer = Fails, "some routes get there, and can no longer reach "+report.Count(len(lost), "ending")
		for _, f := range lost {
			text := "(no line)"
			if f.last.node != ir.None {
				text = Describe(s.Graph, f.last.node).Text
			}
			show("lost: "+text, f)
		}
	case c.kind == isReached && met != nil:
		v.Result, v.Answer = Holds, "a route gets there"
		show("", met[0])
	case c.kind != stillEnds && met != nil:
		v.Result, v.Answer = Fails, "a route breaks it"
		show("", met[0])
	case !complete:
		v.Result, v.Answer = Unproved, "the search was incomplete"
	case c.kind == isReached:
		v.Result, v.Answer = Fails, "no route does"
	case c.kind == stillEnds && met == nil:
		v.Result, v.Answer = Fails, "no route gets there"
	case c.at != ir.None && c.kind == holdsAlways && c.atLine && !s.shown[c.at]:
		v.Result, v.Answer = Holds, "no route gets there"
	default:
		v.Result, v.Answer = Holds, "on every route"
	}
}

func written(v value.Value) string {
	if v.IsNull() {
		return "not set"
	}
	return string(value.AppendJSON(nil, v))
}

const mostListed = 12 // values of a range

// telling returns the values of a range that are worth a route: a few that are no numbers, and the lowest and highest number.
func telling(values []finding) []finding {
	var numbers, others []finding
	for _, f := range values {
		if f.value.IsNumber() {
			numbers = append(numbers, f)
		} else {
			others = append(others, f)
		}
	}
	slices.SortFunc(others, func(a, b finding) int { return cmp.Compare(a.node, b.node) })
	slices.SortFunc(numbers, func(a, b finding) int { return cmp.Compare(a.value.Float(), b.value.Float()) })
	if len(numbers) > 2 {
		numbers = []finding{numbers[0], numbers[len(numbers)-1]}
	}
	return append(others[:min(len(others), mostListed)], numbers...)
}

func describeRange(values []finding, complete bool) string {
	var parts []string
	listed := telling(values)
	for i, f := range listed {
		if i > 0 && listed[i-1].value.IsNumber() {
			parts[i-1] += " to " + written(f.value)
		} else {
			parts = append(parts, written(f.value))
		}
	}
	answer := fmt.Sprintf("%s (%s)", strings.Join(parts, ", "), report.Count(len(values), "value"))
	switch {
	case len(values) == 0 && complete:
		return "no route gets there"
	case len(values) == 0:
		return "no route that was tried gets there"
	case !complete:
		return "at least " + answer
	}
	return answer
}
