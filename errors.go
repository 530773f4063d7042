package weft

import (
	"errors"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/engine/story"
)

// Diagnostic is a problem with content or with a call, and a pointer to one is an error. It has these fields:
//
//	Severity      Severity
//	Code          Code
//	Message, Mend string   // what is wrong, and what is likely to put it right
//	File          string   // from the project root
//	Line, Column  int      // from 1; 0 if not known
//	Length        int      // of the place, in characters
//	Source        string   // the text of that line
//	Script, Node  string   // as events name them
//	Stack         []string // the story's calls, innermost first
//	GoStack       string   // where a verb panicked
//	Cause         error    // what a verb returned, for errors.Is and errors.As
type Diagnostic = diag.Diagnostic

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
