// Package locale reads a project's translations and voice clips.
package locale

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/project"
)

// Load returns the catalogs of a project whose nodes are declared.
func Load(*project.Project) ([]project.Locale, diag.List) { return nil, nil }
