// Package assets finds a project's media by the names that scripts use.
//
// A name is sought under assets/ with any media extension, in any letter case:
// first in the folder of its command (assets/bg/street.png for [bg street]),
// then directly under assets/, then in any folder there. A character's name is
// `name/expression`; it also answers to name_expression, and falls back on the
// picture of the name alone. A path from the project root names its own file.
package assets

import (
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/source"
)

// Dir is the folder that holds a project's media.
const Dir = "assets"

// The extensions of media files.
var (
	Images = []string{".svg", ".png", ".webp", ".avif", ".jpg", ".jpeg", ".gif"}
	Sounds = []string{".ogg", ".opus", ".mp3", ".m4a", ".wav", ".flac"}
)

// Index is a project's media files.
type Index struct {
	byPath, byTail [2]map[string]string // images, then sounds; by lower-case name, with and without the extension
}

// Formats returns the files that hold one sound: those whose paths differ from its own only in the extension.
func (x *Index) Formats(file string) []string {
	var formats []string
	if !slices.Contains(Sounds, strings.ToLower(path.Ext(file))) {
		return nil
	}
	name := strings.TrimSuffix(file, path.Ext(file))
	for _, extension := range Sounds {
		if other := x.byPath[1][strings.ToLower(name)+extension]; strings.HasPrefix(other, name) {
			formats = append(formats, other)
		}
	}
	return formats
}

// New indexes the media among a project's files.
func New(files []string) *Index {
	x := &Index{[2]map[string]string{{}, {}}, [2]map[string]string{{}, {}}}
	for _, file := range files {
		lower := strings.ToLower(file)
		extension := path.Ext(lower)
		kind := slices.IndexFunc([][]string{Images, Sounds}, func(known []string) bool { return slices.Contains(known, extension) })
		if kind < 0 {
			continue
		}
		for _, name := range [...]string{lower, strings.TrimSuffix(lower, extension)} {
			keepFirst(x.byPath[kind], name, file)
			for tail, more := strings.CutPrefix(name, Dir+"/"); more; _, tail, more = strings.Cut(tail, "/") {
				keepFirst(x.byTail[kind], tail, file)
			}
		}
	}
	return x
}

func keepFirst(m map[string]string, name, file string) {
	if m[name] == "" {
		m[name] = file
	}
}

// Find returns the file for a name that a command uses, or "". The commands are bg, char and image, and music, sfx, voice and audio.
func (x *Index) Find(command, name string) string {
	kind := 1
	if command == "bg" || command == "char" || command == "image" {
		kind = 0
	}
	name = strings.ToLower(source.Slashes(name))
	names := []string{name}
	if who, expression, ok := strings.Cut(name, "/"); command == "char" {
		names = append(names, who+"_"+expression, who, who+"/default", who+"/neutral")
		if !ok {
			names = slices.Delete(names, 1, 3)
		}
	}
	for _, name := range names {
		for _, file := range [...]string{x.byPath[kind][Dir+"/"+command+"/"+name], x.byPath[kind][Dir+"/"+name], x.byPath[kind][name], x.byTail[kind][name]} {
			if file != "" {
				return file
			}
		}
	}
	return ""
}
