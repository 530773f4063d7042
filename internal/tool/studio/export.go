package studio

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/tool/check"
	"github.com/weft/weft/internal/tool/export"
	"github.com/weft/weft/internal/tool/open"
)

// zipName is the address, and the name in the server's scratch folder, of the last export.
const zipName = "export.zip"

// exported is the reply to an export, whose zip file the page then fetches.
type exported struct {
	Name     string    `json:"name"`
	Files    int       `json:"files"`
	Warnings diag.List `json:"warnings"`
}

// export does what `weft export --zip` does, for the files as they are saved.
func (s *Server) export() (exported, error) {
	s.exporting.Lock()
	defer s.exporting.Unlock()
	t, err := open.Path(s.dir, s.options)
	if err != nil {
		return exported{}, err
	}
	if mistakes := check.Errors(check.Project(t.Project)); len(mistakes) > 0 {
		return exported{}, fmt.Errorf("nothing was exported, because the project has errors: %w", mistakes[0])
	}
	if own := export.GameVerbs(t.Project, s.options.Verbs); len(own) > 0 {
		return exported{}, fmt.Errorf("this game has verbs of its own (%s), so export it with weft export --engine", strings.Join(own, ", "))
	}
	engine, err := export.StandardEngine(io.Discard)
	if err != nil {
		return exported{}, err
	}
	site, err := export.Build(t, export.Options{Engine: engine, Load: s.options})
	if err == nil && s.scratch == "" {
		s.scratch, err = os.MkdirTemp("", "weft-studio-")
	}
	if err != nil {
		return exported{}, err
	}
	out := exported{Name: cmp.Or(t.Title, "game") + ".zip", Files: len(site.Names()), Warnings: site.Warnings}
	for _, limit := range site.LimitsPassed() {
		out.Warnings = append(out.Warnings, diag.Warnf(diag.Limit, "%s", limit))
	}
	return out, site.WriteZip(filepath.Join(s.scratch, zipName))
}

func (s *Server) serveExport(w http.ResponseWriter, r *http.Request) {
	s.exporting.Lock()
	dir := s.scratch
	s.exporting.Unlock()
	if dir == "" {
		http.NotFound(w, r)
		return
	}
	serveFile(w, r, os.DirFS(dir), zipName, map[string]string{".zip": "application/zip"})
}

// dropExport removes the scratch folder, unless an export is under way: stopping must not wait for Go to build the engine.
func (s *Server) dropExport() {
	if s.exporting.TryLock() && s.scratch != "" {
		_ = os.RemoveAll(s.scratch) // it is among the system's temporary files
	}
}
