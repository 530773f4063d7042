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
	"github.com/weft/weft/internal/text"
)

// Dir is the folder that holds a project's media.
const Dir = "assets"

// The extensions of media files.
var (
	Images = []string{".svg", ".png", ".webp", ".avif", ".jpg", ".jpeg", ".gif"}
	Sounds = []string{".ogg", ".opus", ".mp3", ".m4a", ".wav", ".flac"}
	Videos = []string{".mp4", ".webm"}
)

// Kind is a kind of media.
type Kind int

// The kinds.
const (
	Image Kind = iota
	Sound
	Video
	kindCount
)

func (k Kind) String() string { return [...]string{"picture", "sound", "video"}[k] }

// Extensions returns those of the kind's files.
func (k Kind) Extensions() []string { return [...][]string{Images, Sounds, Videos}[k] }

// KindsFor returns what a command can use, in the order that it is sought.
// Beside the stage's commands there are "layer" for a part of a character, and "image" and "audio" for a path.
func KindsFor(command string) []Kind {
	switch command {
	case "bg", "picture":
		return []Kind{Image, Video}
	case "char", "layer", "image":
		return []Kind{Image}
	case "video":
		return []Kind{Video}
	}
	return []Kind{Sound}
}

// Folder returns the folder under [Dir] in which a command's files are sought first.
func Folder(command string) string {
	if command == "layer" {
		return "char"
	}
	return command
}

func kindOf(file string) (Kind, bool) {
	for kind := range kindCount {
		if slices.Contains(kind.Extensions(), strings.ToLower(path.Ext(file))) {
			return kind, true
		}
	}
	return 0, false
}

// Index is a project's media files.
type Index struct {
	byPath, byTail [kindCount]map[string]string // by folded name, with and without the extension
}

// New indexes the media among a project's files.
func New(files []string) *Index {
	x := new(Index)
	for kind := range kindCount {
		x.byPath[kind], x.byTail[kind] = map[string]string{}, map[string]string{}
	}
	for _, file := range files {
		kind, isMedia := kindOf(file)
		if !isMedia {
			continue
		}
		folded := text.Fold(file)
		for _, name := range [...]string{folded, strings.TrimSuffix(folded, path.Ext(folded))} {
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

// Find returns the file for a name that a command uses, or "".
func (x *Index) Find(command, name string) string {
	name = text.Fold(source.Slashes(name))
	names := []string{name}
	who, expression, hasExpression := strings.Cut(name, "/")
	switch {
	case command == "layer":
		names = append(names, strings.ReplaceAll(name, "/", "_"))
	case command == "char" && hasExpression:
		names = append(names, who+"_"+expression, who, who+"/default", who+"/neutral")
	case command == "char":
		names = append(names, who+"/default", who+"/neutral")
	}
	for _, kind := range KindsFor(command) {
		byPath := x.byPath[kind]
		for _, name := range names {
			for _, file := range [...]string{byPath[Dir+"/"+Folder(command)+"/"+name], byPath[Dir+"/"+name], byPath[name], x.byTail[kind][name]} {
				if file != "" {
					return file
				}
			}
		}
	}
	return ""
}

// Formats returns the files that hold one sound or video: those whose paths differ from its own only in the extension.
func (x *Index) Formats(file string) []string {
	kind, _ := kindOf(file)
	if kind == Image {
		return nil
	}
	var formats []string
	name := strings.TrimSuffix(file, path.Ext(file))
	for _, extension := range kind.Extensions() {
		if other := x.byPath[kind][text.Fold(name)+extension]; strings.HasPrefix(other, name) {
			formats = append(formats, other)
		}
	}
	return formats
}

// IsMedia reports whether a file is a picture, a sound or a video.
func IsMedia(file string) bool {
	_, known := kindOf(file)
	return known
}
