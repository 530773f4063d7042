package check

import "github.com/weft/weft/internal/diag"

// Codes returns the codes of the warnings that checking a project can give.
func Codes() []string {
	var names []string
	for _, code := range []diag.Code{
		diag.BadArgument, diag.BadWire, diag.DeadJump, diag.EndlessLoop, diag.Eval, diag.FallsThrough, diag.MissingAsset, diag.MissingFile,
		diag.MissingScene, diag.MissingSlot, diag.MissingVerb, diag.NeverSet, diag.OverlayID, diag.SaveMoved, diag.Translation,
		diag.UnknownKey, diag.UnknownSpeaker, diag.Unreachable, diag.Unused,
	} {
		names = append(names, string(code))
	}
	return names
}
