package export

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/host"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lazy"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
)

// StyleFile is the project's own style for the player.
const StyleFile = "player.css"

// mediaCommands is those that show or play files, each from a folder of its own.
var mediaCommands = []string{"bg", "char", "picture", "video", "music", "ambient", "sfx", "voice"}

func iconFile(media *assets.Index) string { return media.Find("image", "icon") }

// usedMedia returns the pictures and sounds that a game may ask for. Go verbs may name any under assets/.
func usedMedia(p *project.Project, goVerbs bool) []string {
	media := assets.New(p.Files)
	files := []string{host.TitleFile(media, "bg"), host.TitleFile(media, "music"), iconFile(media)}
	for _, use := range p.Assets {
		files = append(files, media.Find(use.Command, use.Name))
	}
	for _, picture := range p.Gallery {
		files = append(files, media.Find("picture", picture.Name))
	}
	for _, c := range p.Commands {
		if c.Type == "char" && c.Args.Field("expression").IsNull() { // the picture of someone who has had no expression yet
			files = append(files, media.Find("char", c.Args.Field("name").String()))
		}
	}
	eachString(p, func(s string) {
		for _, command := range [...]string{"image", "sfx"} {
			file := media.Find(command, p.Path(s))
			if path.Ext(p.Path(s)) != "" || len(p.Scenes()) > 0 {
				files = append(files, file)
			}
		}
	})
	computed := computedNames(p)
	for _, command := range mediaCommands {
		if computed[command] || goVerbs {
			files = append(files, candidates(p, command)...)
		}
	}
	if computed["texture"] || computed["scene"] {
		files = append(files, candidates(p, "bg")...)
	}
	return slices.DeleteFunc(files, func(file string) bool { return file == "" })
}

// computedNames returns the commands whose files are named as the game runs, and "texture" if a graph sets one.
func computedNames(p *project.Project) map[string]bool {
	computed := map[string]bool{}
	names := func(b ir.Binding) bool {
		return b.Name == "value" || b.Name == "name" || b.Name == "expression" || slices.Contains(assets.Layers[:], b.Name)
	}
	for _, c := range p.Commands {
		if !c.Quiet && slices.ContainsFunc(c.Dynamic, names) { // StoryFlow's are quiet, and can only pass on the paths of its export
			computed[c.Type] = true
		}
	}
	for _, c := range p.VerbCalls {
		computed[c.Verb.Name] = true
		if c.Verb.Name == "audio.play" && !c.Args[0].IsConst {
			computed["sfx"] = true
		}
	}
	eachString(p, func(s string) {
		if strings.HasPrefix(strings.TrimSpace(s), "Sprite.texture") {
			computed["texture"] = true
		}
	})
	return computed
}

// candidates returns the files under assets/ that a command can use, but for those in another command's folder.
func candidates(p *project.Project, command string) []string {
	return slices.DeleteFunc(slices.Clone(p.Files), func(file string) bool {
		rest, inside := strings.CutPrefix(strings.ToLower(file), assets.Dir+"/")
		dir, _, _ := strings.Cut(rest, "/")
		fits := func(kind assets.Kind) bool { return slices.Contains(kind.Extensions(), path.Ext(rest)) }
		return !inside || dir != command && slices.Contains(mediaCommands, dir) || !slices.ContainsFunc(assets.KindsFor(command), fits)
	})
}

var (
	cssComment = lazy.Regexp(`(?s)/\*.*?\*/`)
	cssAddress = lazy.Regexp(`(?i)(?:url\(\s*|@import\s*)(?:"([^"]*)"|'([^']*)')|url\(\s*([^)\s"']+)`)
)

// styleFiles returns the project's style sheet and the files that it names, with a warning for each that the page will not get.
func styleFiles(p *project.Project) (files []string, warnings diag.List) {
	if slices.Contains(p.Files, StyleFile) {
		files = append(files, StyleFile)
	}
	for i := 0; i < len(files); i++ {
		if path.Ext(files[i]) != ".css" {
			continue
		}
		css, problem := source.Read(p.FS, files[i])
		if problem != nil {
			warnings = append(warnings, diag.As(problem, diag.Warning))
		}
		text := cssComment().ReplaceAllStringFunc(css.Text, func(comment string) string { return strings.Repeat(" ", len(comment)) })
		for _, at := range cssAddress().FindAllStringSubmatchIndex(text, -1) {
			address := string(cssAddress().ExpandString(nil, "$1$2$3", text, at))
			if strings.HasPrefix(address, "data:") || strings.HasPrefix(address, "#") {
				continue
			}
			name := ""
			if u, err := url.Parse(address); err == nil && u.Host == "" && !path.IsAbs(u.Path) {
				name = path.Join(path.Dir(files[i]), u.Path)
			}
			if !slices.Contains(p.Files, name) {
				d := diag.Mended(diag.Warnf(diag.MissingFile, "%q is not a file of the project, so the game will not fetch it", address), "put it under assets/, and give its path from this file")
				warnings = append(warnings, css.At(at[0], at[1]-at[0], d))
			} else if !slices.Contains(files, name) {
				files = append(files, name)
			}
		}
	}
	return files, warnings
}
