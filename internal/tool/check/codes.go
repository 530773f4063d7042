package check

import "github.com/weft/weft/internal/diag"

// Codes returns the codes of the warnings that checking a project can give.
func Codes() []string {
	var names []string
	for _, code := range []diag.Code{
		diag.BadArgument, diag.BadWire, diag.DeadJump, diag.EndlessLoop, diag.Eval, diag.FallsThrough, diag.MissingAsset, diag.MissingFile,
		diag.MissingScene, diag.MissingSlot, diag.MissingVerb, diag.NeverFinishes, diag.NeverSet, diag.SaveMoved, diag.Translation, diag.Trap,
		diag.UnknownKey, diag.UnknownSpeaker, diag.Unreachable, diag.Unused,
	} {
		names = append(names, string(code))
	}
	return names
}

// mends is the advice for a finding that has none of its own, as when no name is near enough to suggest.
var mends = map[diag.Code]string{
	diag.BadArgument:   "check its name, its type and how many values it takes",
	diag.BadWire:       "draw the wire again, between pins of one type",
	diag.MissingFlow:   "add the flow's entry node, or choose another flow",
	diag.MissingGraph:  "give its path from the project root",
	diag.MissingNode:   "correct the name, or add what it names",
	diag.MissingPrefab: "give its path from the project root",
	diag.MissingScene:  "give its path or its name",
	diag.MissingScript: "correct the path, or add the script",
	diag.MissingVerb:   `correct the name, or if it is the game's, declare it under "verbs" in weft.json`,
	diag.UnknownKey:    "correct its spelling, or remove it",
}
