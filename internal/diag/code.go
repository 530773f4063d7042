package diag

// Code names a kind of finding. Codes are stable: scripts and CI jobs match on them.
type Code string

// The codes that loading and running a project can give.
const (
	Syntax        Code = "syntax"
	Limit         Code = "limit"
	CallDepth     Code = "call_depth"
	FlowDepth     Code = "flow_depth"
	StepBudget    Code = "step_budget"
	MissingFile   Code = "missing_file"
	MissingScript Code = "missing_script"
	MissingNode   Code = "missing_node"
	MissingFlow   Code = "missing_flow"
	MissingGraph  Code = "missing_graph"
	MissingVerb   Code = "missing_verb"
	MissingPrefab Code = "missing_prefab"
	MissingScene  Code = "missing_scene"
	MissingSlot   Code = "missing_slot"
	BadAsset      Code = "bad_asset"
	BadWire       Code = "bad_wire"
	BadArgument   Code = "bad_argument"
	DataCycle     Code = "data_cycle"
	Eval          Code = "eval"
	VerbFailed    Code = "verb_failed"
	BadChoice     Code = "bad_choice"
	BadSave       Code = "bad_save"
	SaveMoved     Code = "save_moved"
	BadLanguage   Code = "bad_language"
	Translation   Code = "translation"
	NotImported   Code = "not_imported"
)

// The codes that only the checker and the route search give.
const (
	MissingAsset   Code = "missing_asset"
	NeverFinishes  Code = "never_finishes"
	NeverSet       Code = "never_set"
	Unused         Code = "unused"
	Unreachable    Code = "unreachable"
	DeadJump       Code = "dead_jump"
	FallsThrough   Code = "falls_through"
	UnknownSpeaker Code = "unknown_speaker"
	UnknownKey     Code = "unknown_key"
	EndlessLoop    Code = "endless_loop"
	Trap           Code = "trap"
)
