package weft

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// Kind is the type of a [Value].
type Kind = value.Kind

// The kinds of value.
const (
	KindNull   = value.Null
	KindBool   = value.Bool
	KindNumber = value.Number
	KindInt    = value.Int // StoryFlow's integer, of 64 bits
	KindString = value.String
	KindList   = value.List
	KindMap    = value.Map // StoryFlow's, with text or integers as keys
	KindObject = value.Object
)

// Phase is the part of a line's life in which a command runs.
type Phase = ir.Phase

// The phases, in order.
const (
	PhaseEntering = ir.Entering // before the line
	PhaseFlowing  = ir.Flowing  // while it is typed
	PhaseChoosing = ir.Choosing // when an option is picked
	PhaseExiting  = ir.Exiting  // when the player leaves it
	PhaseDelaying = ir.Delaying // its exit delay
)

// Severity says whether a [Diagnostic] stops what it is found in.
type Severity = diag.Severity

// The severities.
const (
	SeverityError   = diag.Error
	SeverityWarning = diag.Warning
)

// Code is the kind of a [Diagnostic]. Codes are stable, and docs/diagnostics.md explains each.
type Code = diag.Code

// The codes that loading and running a project can give.
const (
	CodeSyntax        = diag.Syntax
	CodeLimit         = diag.Limit
	CodeCallDepth     = diag.CallDepth
	CodeFlowDepth     = diag.FlowDepth
	CodeStepBudget    = diag.StepBudget
	CodeMissingFile   = diag.MissingFile
	CodeMissingScript = diag.MissingScript
	CodeMissingNode   = diag.MissingNode
	CodeMissingFlow   = diag.MissingFlow
	CodeMissingGraph  = diag.MissingGraph
	CodeMissingVerb   = diag.MissingVerb
	CodeMissingPrefab = diag.MissingPrefab
	CodeMissingScene  = diag.MissingScene
	CodeMissingSlot   = diag.MissingSlot
	CodeBadAsset      = diag.BadAsset
	CodeBadWire       = diag.BadWire
	CodeBadArgument   = diag.BadArgument
	CodeDataCycle     = diag.DataCycle
	CodeEval          = diag.Eval
	CodeVerbFailed    = diag.VerbFailed
	CodeBadChoice     = diag.BadChoice
	CodeBadSave       = diag.BadSave
	CodeSaveMoved     = diag.SaveMoved
	CodeBadLanguage   = diag.BadLanguage
	CodeTranslation   = diag.Translation
)
