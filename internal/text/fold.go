package text

import "strings"

// Fold returns the same string for all spellings of a name: in any letter case,
// and with an accent as part of its letter or apart from it, as macOS can write a file's name.
func Fold(name string) string { return strings.ToLower(composed(name)) }
