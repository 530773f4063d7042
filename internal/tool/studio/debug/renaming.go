package debug

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/open"
)

// followRenaming gives the file that is being played its new path, if it has one.
func (r *run) followRenaming(o project.Options) {
	old := r.launched.File
	if _, err := fs.Stat(r.fsys, old); err == nil || old == "" {
		return
	}
	t, err := open.FS(r.fsys, "", o)
	if err != nil {
		return
	}
	if r.target != nil {
		t.Renamed = renamedSince(r.target.Project, t.Project)
	}
	r.launched.File = t.Renamer(nil).File(old)
	if u := t.Project.Script(t.Renamer(nil).Script(strings.TrimSuffix(old, path.Ext(old)))); u != nil && u.Story {
		r.launched.File = u.File.Name
	}
}

// renamedSince returns the renames that carry a game from one load of a project to a later one.
// Undoing a renaming only takes its entry out of weft.json, so for each such entry this adds the way back.
func renamedSince(before, now *project.Project) project.Renamed {
	hasScript := func(name string) bool {
		u := now.Script(name)
		return u != nil && u.Name == name || slices.Contains(now.Files, name)
	}
	hasLabel := func(name string) bool {
		_, found := now.Resolve(nil, name)
		return found
	}
	all := now.Renamed
	all.Scripts = withWaysBack(before.Renamed.Scripts, all.Scripts, hasScript)
	all.Labels = withWaysBack(before.Renamed.Labels, all.Labels, hasLabel)
	// Loading asks each scope whether it still has a variable, before it moves the value.
	all.Variables = withWaysBack(before.Renamed.Variables, all.Variables, func(string) bool { return false })
	return all
}

// withWaysBack returns a table of renames, and the reverse of each that it has lost, unless the name that this gave is still in use.
func withWaysBack(before, now map[string]string, inUse func(name string) bool) map[string]string {
	all := map[string]string{}
	for _, old := range slices.Sorted(maps.Keys(before)) {
		given := before[old]
		if _, kept := now[old]; !kept && given != "" && !inUse(given) {
			all[given] = old
		}
	}
	maps.Copy(all, now)
	return all
}
