package rename

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/refs"
)

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

func stem(file string) string { return withoutExtension(path.Base(file)) }

// planMoves lists the files that move: one with what belongs to it, all of a folder, or a character's pictures.
func (r *renaming) planMoves() error {
	old, files := r.old.Name, r.Finder.Files
	switch {
	case r.old.Kind == refs.Character:
		r.movePortraits()
	case r.old.Kind != refs.File:
	case !fs.ValidPath(r.to) || strings.HasPrefix(r.to, ".") || strings.Contains(r.to, "/."):
		return fmt.Errorf("%q is not a path within the project", r.to)
	case old == project.SettingsFile || old == project.EstellaFile:
		return fmt.Errorf("%s must keep its name and its place", old)
	case !slices.Contains(files, old):
		for _, file := range files {
			if rest, inside := strings.CutPrefix(file, old+"/"); inside {
				r.moved[file] = r.to + "/" + rest
			}
		}
		if len(r.moved) == 0 {
			return fmt.Errorf("there is no file or folder %q", old)
		}
	case !strings.EqualFold(path.Ext(old), path.Ext(r.to)):
		return fmt.Errorf("the new name must end in %s too", path.Ext(old))
	default:
		r.moved[old] = r.to
		for _, format := range assets.New(files).Formats(old) {
			r.moved[format] = withoutExtension(r.to) + path.Ext(format)
		}
		if u := r.Script(old); u != nil && u.Overlay != nil {
			r.moved[u.File.Name] = withoutExtension(r.to) + path.Ext(u.File.Name)
			r.moved[u.Overlay.Name] = withoutExtension(r.to) + path.Ext(u.Overlay.Name)
		}
	}
	return r.listMoves()
}

// movePortraits renames assets/char/ann/happy.png, ann_happy.png and ann.png, since [char] finds them by the character's id.
func (r *renaming) movePortraits() {
	shown := map[string]bool{}
	for _, ref := range r.refs {
		who, _, _ := strings.Cut(ref.Written, "/")
		shown[ref.Name] = shown[ref.Name] || (ref.Command == "char" || ref.Command == "layer") && who == r.old.Name
	}
	for _, file := range r.Finder.Files {
		if !shown[file] && !strings.HasPrefix(file, assets.Dir+"/char/") || path.Ext(file) == ".meta" {
			continue
		}
		parts := strings.Split(file, "/")
		for i := len(parts) - 1; i > 0; i-- {
			rest, found := cutPrefixFold(parts[i], r.old.Name)
			if found && (rest == "" || rest[0] == '_' || rest[0] == '.') {
				parts[i] = r.to + rest
				r.moved[file] = strings.Join(parts, "/")
				break
			}
		}
	}
}

func cutPrefixFold(s, prefix string) (string, bool) {
	if len(s) < len(prefix) || !strings.EqualFold(s[:len(prefix)], prefix) {
		return s, false
	}
	return s[len(prefix):], true
}

// listMoves adds the file in which Estella keeps each one's uuid, and refuses to move a file over another.
func (r *renaming) listMoves() error {
	taken := map[string]string{} // in lower case, since the project may be opened where case does not count
	for _, file := range r.Finder.Files {
		if owner, isMeta := strings.CutSuffix(file, ".meta"); isMeta && r.moved[owner] != "" {
			r.moved[file] = r.moved[owner] + ".meta"
		}
		if r.moved[file] == "" {
			taken[strings.ToLower(file)] = file
		}
	}
	for _, file := range r.Finder.Files {
		to := r.moved[file]
		if to == "" {
			continue
		}
		if other := taken[strings.ToLower(to)]; other != "" {
			return fmt.Errorf("there is already a file %s", other)
		}
		if u := r.Script(file); u != nil && !u.Prose && u.Graph == nil {
			return errFromExport
		}
		r.Moves = append(r.Moves, Move{file, to})
	}
	return nil
}

func (r *renaming) pathAfter(file string) string {
	if to := r.moved[file]; to != "" {
		return to
	}
	return file
}

// editPaths gives each name of a file the spelling that is most like its old one, and finds that file after the moves.
func (r *renaming) editPaths() error {
	if len(r.moved) == 0 {
		return nil
	}
	after, err := r.load()
	if err != nil {
		return err
	}
	for i := range r.refs {
		ref := &r.refs[i]
		if ref.Kind != refs.File || ref.Fixed && ref.Command != "picture" && r.old.Kind == refs.Character {
			continue
		}
		file := r.pathAfter(ref.Name)
		finds := func(name string) bool { return after.FileFor(ref.Meaning, ref.Command, name) == file }
		isRecased := strings.EqualFold(ref.Name, file) && ref.Name != file
		if finds(ref.Written) && (!isRecased || ref.Fixed || r.Path(ref.Written) != ref.Written) {
			continue
		}
		names := spellings(ref, file)
		at := slices.IndexFunc(names, finds)
		switch {
		case ref.Fixed:
			r.dropped[i] = true
			r.Doubts = append(r.Doubts, ref.Locate(diag.Warnf(diag.MissingAsset, "this will no longer find %s", file)))
		case at < 0:
			return ref.Locate(diag.Errorf(diag.BadArgument, "this could not name %s, which would not be read as the same kind of file", file))
		case ref.Bare && r.hasLabel(ref.In.Name, names[at]):
			r.replace(ref, names[at]+"#")
		default:
			r.replace(ref, names[at])
		}
	}
	return nil
}

func (r *renaming) hasLabel(file, name string) bool {
	_, found := r.Script(file).Labels.Find(name)
	return found
}

// spellings lists the ways to name a file, the one most like a reference first.
func spellings(ref *refs.Ref, file string) []string {
	name := file
	if !strings.EqualFold(path.Ext(ref.Written), path.Ext(file)) {
		name = withoutExtension(file)
	}
	isWhole := strings.EqualFold(withoutExtension(ref.Name), ref.Written) || strings.EqualFold(ref.Name, ref.Written)
	if isWhole {
		return []string{name, file}
	}
	var tails []string
	for tail, more := name, true; more; _, tail, more = strings.Cut(tail, "/") {
		tails = append(tails, tail)
	}
	slices.Reverse(tails)
	return append(tails, file)
}
