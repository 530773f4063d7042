package weft

import (
	"errors"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/engine/story"
)

// Diagnostic is a problem with content or with a call. A pointer to one is an error, which
// errors.As and [Problems] find in what this package returns. Fields that are not known are zero.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	Code     Code     `json:"code"`
	Message  string   `json:"message"`          // what is wrong
	Mend     string   `json:"mend,omitempty"`   // what is likely to put it right
	File     string   `json:"file,omitempty"`   // from the project root, with its extension
	Script   string   `json:"script,omitempty"` // as events name it
	Node     string   `json:"node,omitempty"`
	Line     int      `json:"line,omitempty"`   // from 1
	Column   int      `json:"column,omitempty"` // from 1, in characters
	Length   int      `json:"length,omitempty"` // of the place, in characters
	Source   string   `json:"-"`                // the text of that line
	Stack    []string `json:"stack,omitempty"`  // the story's calls, innermost first
	GoStack  string   `json:"-"`                // where a verb panicked
	Cause    error    `json:"-"`                // what a verb returned, for errors.Is and errors.As
}

func (d *Diagnostic) core() *diag.Diagnostic { return (*diag.Diagnostic)(d) }

// Error returns the place, the message and the mend, on one line.
func (d *Diagnostic) Error() string { return d.core().Error() }

// Place returns file:line:column, as far as they are known.
func (d *Diagnostic) Place() string { return d.core().Place() }

// Unwrap returns the cause.
func (d *Diagnostic) Unwrap() error { return d.core().Unwrap() }

// Is lets errors.Is match the error that stands for the diagnostic's code, such as [ErrBadSave].
func (d *Diagnostic) Is(target error) bool { return d.core().Is(target) }

// As serves errors.As.
func (d *Diagnostic) As(target any) bool { return d.core().As(target) }

// Problems returns the diagnostics in an error. An error that has none comes back as one.
func Problems(err error) []*Diagnostic { return publicProblems(diag.Problems(err)) }

func publicProblems(found diag.List) []*Diagnostic {
	var problems []*Diagnostic
	for _, d := range found {
		problems = append(problems, (*Diagnostic)(d))
	}
	return problems
}

// The errors that a host can tell apart with errors.Is.
var (
	ErrBusy       = core.ErrBusy        // saving, loading or rolling back from inside a verb: see [Call.Later]
	ErrNotWaiting = story.ErrNotWaiting // the story does not wait for that kind of answer, or has ended
	ErrPaused     = story.ErrPaused     // it would, but is paused
	ErrNotOffered = story.ErrNotOffered // the option is not on offer, is disabled, or cannot take the value
	ErrNotHeld    = story.ErrNotHeld    // no story waits for the held action any more
	ErrNoHistory  = story.ErrNoHistory  // there is nothing to roll back to
	ErrWrongType  = core.ErrWrongType   // the variable is declared with another type
	ErrGone       = errors.New("the entity is gone")

	ErrNoScript   error = &diag.Sentinel{Code: diag.MissingScript, Text: "there is no such script"}
	ErrNoLabel    error = &diag.Sentinel{Code: diag.MissingNode, Text: "there is no such label"}
	ErrNoLanguage error = &diag.Sentinel{Code: diag.BadLanguage, Text: "there is no such language"}
	ErrBadSave    error = &diag.Sentinel{Code: diag.BadSave, Text: "the save cannot be loaded"}
)
