package weft

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
)

// Phase is the part of a line's life in which a command runs.
type Phase uint8

// String returns a word for the phase, for logs.
func (p Phase) String() string { return ir.Phase(p).String() }

// The phases, in order.
const (
	PhaseEntering Phase = Phase(ir.Entering) // before the line
	PhaseFlowing  Phase = Phase(ir.Flowing)  // while it is typed
	PhaseChoosing Phase = Phase(ir.Choosing) // when an option is picked
	PhaseExiting  Phase = Phase(ir.Exiting)  // when the player leaves it
	PhaseDelaying Phase = Phase(ir.Delaying) // its exit delay
)

// Severity says whether a [Diagnostic] stops what it is found in. It is a string.
type Severity = diag.Severity

// The severities.
const (
	SeverityError   Severity = diag.Error
	SeverityWarning Severity = diag.Warning
)

// Code is the kind of a [Diagnostic]. Codes are stable strings, and docs/diagnostics.md explains each.
type Code = diag.Code

// The codes that loading and running a project can give.
const (
	CodeSyntax        Code = diag.Syntax
	CodeLimit         Code = diag.Limit
	CodeCallDepth     Code = diag.CallDepth
	CodeFlowDepth     Code = diag.FlowDepth
	CodeStepBudget    Code = diag.StepBudget
	CodeMissingFile   Code = diag.MissingFile
	CodeMissingScript Code = diag.MissingScript
	CodeMissingNode   Code = diag.MissingNode
	CodeMissingFlow   Code = diag.MissingFlow
	CodeMissingGraph  Code = diag.MissingGraph
	CodeMissingVerb   Code = diag.MissingVerb
	CodeMissingPrefab Code = diag.MissingPrefab
	CodeMissingScene  Code = diag.MissingScene
	CodeMissingSlot   Code = diag.MissingSlot
	CodeBadAsset      Code = diag.BadAsset
	CodeBadWire       Code = diag.BadWire
	CodeBadArgument   Code = diag.BadArgument
	CodeDataCycle     Code = diag.DataCycle
	CodeEval          Code = diag.Eval
	CodeVerbFailed    Code = diag.VerbFailed
	CodeBadChoice     Code = diag.BadChoice
	CodeBadSave       Code = diag.BadSave
	CodeSaveMoved     Code = diag.SaveMoved
	CodeBadLanguage   Code = diag.BadLanguage
	CodeTranslation   Code = diag.Translation
)
