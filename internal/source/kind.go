package source

import (
	"path"
	"strings"
)

// IsText reports whether a file is written by hand as lines, so that a line's number, and not a node's id, names a place in it.
func IsText(name string) bool { return strings.EqualFold(path.Ext(name), ".txt") }
