// Package explore searches every state that a story can reach, and reports its endings, the lines that
// no route shows, its errors and its traps, each with the shortest picks that replay it.
//
// A state is a snapshot of a real game where it waits, and the search runs the real engine from one
// to the next. Two states count as one if they agree on all that [analysis.Live] says can still steer the
// story. When states are many, a [setSearch] takes them in sets. Whatever keeps the search from trying every case is recorded as a doubt, and a search with
// a doubt claims no proof that depends on it.
package explore

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/trace"
)

// The limits that a search has unless it is given others.
const (
	DefaultTime   = time.Minute
	DefaultMemory = 1 << 30
)

const defaultHandover = 20_000

// Options bounds a search. The zero value works.
type Options struct {
	MaxStates int // 0 for no limit but those of time and memory
	MaxTime   time.Duration
	MaxMemory int64 // bytes, beyond the loaded project
	Workers   int   // 0 for one on each core; the report does not depend on it
	Plays     int   // random playthroughs for the endings' shares: 0 for as many as take a moment, and negative for no shares
	Claims    []*Claim
	Set       []trace.Setting
	// Progress, if set, is called now and then, never from two goroutines at once.
	Progress func(Progress)

	patience int // moves in a row that find nothing new, after which steering stops
	garbage  int // nodes and edges of diagrams that may pile up before they are collected
	handover int // moves after which sets are tried; negative to use only those
}

// Progress is how far a search has got.
type Progress struct {
	States       float64
	Shown, Total int     // Shown of Total lines and options
	Spent        float64 // the share of the nearest limit that is used, from 0 to 1
	Steering     bool    // it has stopped being exhaustive, and makes for what it has not seen
}

// Report is what a search found.
type Report struct {
	// Complete says that every state that a player can reach was seen. If not, Why says what was in the way.
	Complete  bool      `json:"complete"`
	Why       []string  `json:"why,omitempty"`
	States    float64   `json:"states"`
	Plays     int       `json:"plays,omitempty"` // that the endings' shares were counted from; 0 if they were worked out exactly
	Lines     int       `json:"lines"`           // in the project
	Options   int       `json:"options"`         // likewise
	Endings   []Ending  `json:"endings"`
	Unreached []Line    `json:"unreached"`
	Problems  []Problem `json:"problems"`
	Claims    []Verdict `json:"claims,omitempty"`

	Shown []bool `json:"-"` // by node, and then by wording; nil if nothing was searched
	plan  *plan
}

// Line is a line or an option of a script.
type Line struct {
	Script string `json:"script"`
	Node   string `json:"node"` // of an option, its menu's
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Text   string `json:"text"`
	Option bool   `json:"option,omitempty"`
	// Wording says that Text is one wording of the line or option, which is shown with others.
	Wording bool `json:"wording,omitempty"`

	Index int32 `json:"-"` // of its node in the program, or None
}

// Route replays with `weft trace` or `weft play`.
type Route struct {
	Start  string `json:"start,omitempty"` // for --start; empty for the story that the project starts by itself
	Choose string `json:"choose"`
	// Roundabout says that a shorter route may exist.
	Roundabout bool `json:"roundabout,omitempty"`
}

// Ending is the last line of some route. A story that shows none has an ending with only a script.
type Ending struct {
	Line
	Route
	// Share is that of the playthroughs with random picks and draws that end here, from 0 to 1.
	Share float64 `json:"share"`
}

// Problem is an error, a warning or a trap, and the way to it.
type Problem struct {
	*diag.Diagnostic
	Route
}

// Search explores a target. If ctx ends first, it returns what it has found.
func Search(ctx context.Context, t *open.Target, o Options) *Report {
	o.handover, o.MaxTime, o.MaxMemory = cmp.Or(o.handover, defaultHandover), cmp.Or(o.MaxTime, DefaultTime), cmp.Or(o.MaxMemory, DefaultMemory)
	o.Workers, o.patience = cmp.Or(o.Workers, runtime.GOMAXPROCS(0)), cmp.Or(o.patience, defaultPatience)
	ctx, cancel := context.WithTimeout(ctx, o.MaxTime)
	defer cancel()
	b := newBudget(o)
	first := newSearch(newPlan(ctx, withProbes(t, o.Claims), o.Set), b)
	first.run(ctx)
	first.lookBeyondPicks(ctx)
	r := first.report()
	first.shareOut(ctx, r)
	first.judge(r)
	return r
}

// Failed returns the report for a project that cannot be loaded.
func Failed(problems diag.List) *Report {
	r := &Report{Why: []string{"the project cannot be loaded"}, Endings: []Ending{}, Unreached: []Line{}}
	for _, d := range problems {
		r.Problems = append(r.Problems, Problem{Diagnostic: d})
	}
	return r
}
