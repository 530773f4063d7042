// Package export makes a static web site of a project: its own files, unchanged,
// beside the engine as WebAssembly and the player. A [Site] can be written as a
// folder or a zip file, or served.
package export

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"embed"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/open"
)

// gameDir is the folder of a site that holds the project's files.
const gameDir = "game/"

//go:embed player
var player embed.FS

// Options says how to make a site.
type Options struct {
	Engine   *Engine
	Load     project.Options // as the target was loaded
	Needs    []string        // verbs and graphs without which the engine refuses to start
	Language string          // to begin in; "" leaves that to the player
	Draft    bool            // for the writer's own browser: it is not kept offline, and shows Problems at once
	Problems string
}

// Site is the files of an exported game.
type Site struct {
	files    map[string]file  // by path
	Project  *project.Project // as it is published
	Unused   []string         // scripts that were left out because nothing leads to them
	Warnings diag.List
}

// Build gathers the site of a target that has a folder on disk.
func Build(t *open.Target, o Options) (*Site, error) {
	from, err := newFolder(t.Dir)
	if err != nil {
		return nil, err
	}
	s := &Site{files: map[string]file{wasmFile: inMemory(o.Engine.Wasm, program)}}
	built, _ := player.ReadDir("player") // it is embedded
	for _, entry := range built {
		data, _ := player.ReadFile("player/" + entry.Name())
		s.files[entry.Name()] = inMemory(data, program)
	}
	p := t.Project
	if !o.Engine.Own { // Go verbs can start any script
		p, s.Unused, err = withoutUnusedScripts(t, o.Load)
		if err != nil {
			return nil, err
		}
	}
	s.Project = p
	tables, clips := locale.Tables(p)
	index, shared := assets.New(p.Files), usedMedia(p, o.Engine.Own)
	media, formatWarnings := withOtherFormats(slices.Concat(shared, slices.Concat(slices.Collect(maps.Values(clips))...)), index)
	style, styleWarnings := styleFiles(p)
	s.Warnings = slices.Concat(styleWarnings, formatWarnings)
	m := manifest{
		ID: cmp.Or(p.ID, p.Title), Title: cmp.Or(p.Title, strings.TrimSuffix(t.File, filepath.Ext(t.File)), filepath.Base(from.root)),
		File: t.File, Start: t.Script, Language: o.Language, Needs: o.Needs, Scripts: sorted(p.Content), Media: media,
		Languages: p.Languages, Draft: o.Draft, Problems: o.Problems,
	}
	icon := iconFile(index)
	if icon != "" {
		style = append(style, icon)
	}
	refused := slices.Concat(s.take(from, m.Scripts, script), s.take(from, media, medium), s.take(from, style, linked))
	if refused != nil {
		return nil, refused
	}
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		s.files[gameDir+name] = inMemory(tables[name], script)
		m.Scripts = append(m.Scripts, name)
	}
	s.markLanguages(p.Languages, clips, shared, index)
	return s, s.addIndex(m, p.Language, icon)
}

// markLanguages notes the tables and takes that only one language needs, so that the page fetches no others.
func (s *Site) markLanguages(languages []string, clips map[string][]string, shared []string, index *assets.Index) {
	needers := map[string][]string{} // by file; "" stands for every language
	note := func(language string, files []string) {
		for _, file := range files {
			for _, name := range append(index.Formats(file), file) {
				needers[name] = append(needers[name], language)
			}
		}
	}
	note("", shared)
	for i, language := range languages {
		note(language, clips[language])
		if i > 0 { // the first is the story's own, in which the game can always start
			note(language, []string{locale.TablePath(language)})
		}
	}
	for name, all := range needers {
		f, published := s.files[gameDir+name]
		if published && len(sorted(all)) == 1 {
			f.language = all[0]
			s.files[gameDir+name] = f
		}
	}
}

func sorted(names []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// take adds files of the project, and says why some may not be published.
func (s *Site) take(from *folder, names []string, r role) (refused diag.List) {
	for _, name := range names {
		path, size, problem := from.locate(name)
		if problem != nil {
			refused = append(refused, problem)
		}
		s.files[gameDir+name] = file{path: path, size: size, role: r}
	}
	return refused
}

// Names returns the paths of the site's files, sorted.
func (s *Site) Names() []string { return slices.Sorted(maps.Keys(s.files)) }

// Size is how much a site takes to fetch, in bytes.
type Size struct {
	Engine, Scripts int64 // gzipped; the engine includes the player
	Assets          int64 // as they are
}

// Size measures the site, gzipping each file by itself as a host would.
func (s *Site) Size() (Size, error) {
	var size Size
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	for _, f := range s.files {
		if f.role == medium || f.role == linked {
			size.Assets += f.size
			continue
		}
		packed.Reset()
		zipper.Reset(&packed)
		if err := f.writeTo(zipper); err != nil {
			return size, err
		}
		_ = zipper.Close() // it writes to memory
		if f.role == script {
			size.Scripts += int64(packed.Len())
		} else {
			size.Engine += int64(packed.Len())
		}
	}
	return size, nil
}
