package since

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/save"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/disk"
	"github.com/weft/weft/internal/value"
)

// Settle confirms what loads do about each doubt that is only a warning, and no possible rename,
// in the weft.json of a folder, and leaves the rest of that file as it is written. It returns how many answers it added.
func Settle(dir string, doubts []save.Doubt) (int, error) {
	name := filepath.Join(dir, project.SettingsFile)
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		data, err = []byte("{}\n"), nil
	}
	if err != nil {
		return 0, err
	}
	file, problem := source.Decode(project.SettingsFile, data)
	if problem != nil {
		return 0, problem
	}
	text, count := file.Text, 0
	for _, kind := range [...]string{"lines", "variables", "labels", "scripts"} {
		var members []string
		given := map[string]bool{}
		for _, d := range doubts {
			if a := d.Answer; a != nil && a.Kind == kind && d.Severity == diag.Warning && !d.MayBeRenamed && !given[a.Old] {
				given[a.Old], members = true, append(members, a.Member())
			}
		}
		var added int
		text, added, problem = addMembers(text, kind, members)
		if problem != nil {
			return 0, problem
		}
		count += added
	}
	if count == 0 {
		return 0, nil
	}
	if strings.Contains(string(data), "\r\n") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
	}
	return count, disk.Write(name, []byte(text))
}

// addMembers puts members at the start of a table under "renamed", making what is missing. It leaves out those whose key the table has.
func addMembers(text, table string, members []string) (string, int, *diag.Diagnostic) {
	file, _ := source.Decode(project.SettingsFile, []byte(text))
	object, problem := file.JSON()
	if problem != nil {
		return text, 0, problem
	}
	path, depth := []string{"renamed", table}, 0
	for ; depth < len(path) && object.Get(path[depth]).Is(value.Object); depth++ {
		object = object.Get(path[depth])
	}
	if depth < len(path) && object.Get(path[depth]) != nil {
		return text, 0, file.At(int(object.Get(path[depth]).Offset), 1, diag.Errorf(diag.Syntax, "%q must be an object, in { }", path[depth]))
	}
	var fresh []string
	for _, member := range members {
		if depth < len(path) || !hasKey(object, member) {
			fresh = append(fresh, member)
		}
	}
	if fresh == nil {
		return text, 0, nil
	}
	indent := func(level int) string { return "\n" + strings.Repeat("  ", level) }
	added := indent(len(path)+1) + strings.Join(fresh, ","+indent(len(path)+1))
	for level := len(path); level > depth; level-- {
		added = indent(level) + `"` + path[level-1] + `": {` + added + indent(level) + "}"
	}
	if len(object.Items) > 0 {
		added += ","
	} else {
		added += indent(depth)
	}
	at := int(object.Offset) + len("{")
	return file.Text[:at] + added + file.Text[at:], len(fresh), nil
}

func hasKey(object *source.JSON, member string) bool {
	for j := range object.All {
		if strings.HasPrefix(member, string(value.AppendQuoted(nil, j.Key))+":") {
			return true
		}
	}
	return false
}
