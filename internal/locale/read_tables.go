//go:build js || weft_page

package locale

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
)

func read(p *project.Project, files *Files) (ir.Catalog, diag.List) {
	if files.Table != "" {
		return readTable(p, files)
	}
	d := diag.Mended(diag.Warnf(diag.Translation, "in a browser, Weft reads tables and not this file"), "run weft locale pack, and ship its tables")
	d.File = slices.Concat(files.Catalogs, files.Sheets)[0]
	return ir.Catalog{}, diag.List{d}
}
