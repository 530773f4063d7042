// Package export makes a static web site of a project: its own files, unchanged,
// beside the engine as WebAssembly and the player. A [Site] can be written as a
// folder or a zip file, or served.
package export

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"io"
	"maps"
	"net/url"
	"os"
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

var (
	//go:embed player
	player embed.FS
	//go:embed index.html
	indexTemplate string
)

// Options says how to make a site.
type Options struct {
	Engine   *Engine
	Load     project.Options // as the target was loaded
	Needs    []string        // verbs and graphs without which the engine refuses to start
	Language string          // to begin in; "" leaves that to the player
}

// Site is the files of an exported game.
type Site struct {
	files    map[string]file // by path
	Unused   []string        // scripts that were left out because nothing leads to them
	Warnings diag.List
}

// file is in memory, or on disk if it has a path.
type file struct {
	data  []byte
	path  string
	asset bool
}

func (f file) open() (io.ReadSeekCloser, error) {
	if f.path != "" {
		return os.Open(f.path)
	}
	return memory{bytes.NewReader(f.data)}, nil
}

type memory struct{ io.ReadSeeker }

func (memory) Close() error { return nil }

func (f file) writeTo(w io.Writer) error {
	r, err := f.open()
	if err != nil {
		return err
	}
	defer r.Close()
	_, err = io.Copy(w, r)
	return err
}

// manifest is what the page is told of the game. web/player/src/page.ts describes it.
type manifest struct {
	ID       string   `json:"id"`
	Title    string   `json:"title"`
	Edition  string   `json:"edition"`
	File     string   `json:"file"`
	Start    string   `json:"start"`
	Language string   `json:"language"`
	Scripts  []string `json:"scripts"`
	Media    []string `json:"media"`
	Needs    []string `json:"needs"`
}

// Build gathers the site of a target that has a folder on disk.
func Build(t *open.Target, o Options) (*Site, error) {
	from, err := newFolder(t.Dir)
	if err != nil {
		return nil, err
	}
	s := &Site{files: map[string]file{wasmFile: {data: o.Engine.Wasm}, loaderFile: {data: o.Engine.Loader}}}
	for _, name := range []string{"weft.js", "weft.css"} {
		data, _ := player.ReadFile("player/" + name) // it is embedded
		s.files[name] = file{data: data}
	}
	p := t.Project
	if !o.Engine.Own { // Go verbs can start any script
		p, s.Unused, err = withoutUnusedScripts(t, o.Load)
		if err != nil {
			return nil, err
		}
	}
	tables, clips := locale.Tables(p)
	m := manifest{
		ID: cmp.Or(p.ID, p.Title), Title: cmp.Or(p.Title, strings.TrimSuffix(t.File, filepath.Ext(t.File)), filepath.Base(from.root)),
		File: t.File, Start: t.Script, Language: o.Language, Needs: o.Needs,
		Scripts: sorted(p.Content), Media: sorted(slices.Concat(usedMedia(p, o.Engine.Own), clips)),
	}
	style, warnings := styleFiles(p)
	s.Warnings = warnings
	if err := s.take(from, m.Scripts, slices.Concat(m.Media, style)); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		s.files[gameDir+name], m.Scripts = file{data: tables[name]}, append(m.Scripts, name)
	}
	return s, s.addIndex(p, m)
}

func sorted(names []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// take adds files of the project, or says why some may not be published.
func (s *Site) take(from *folder, scripts, media []string) error {
	var refused diag.List
	for i, name := range slices.Concat(scripts, media) {
		path, problem := from.locate(name)
		s.files[gameDir+name] = (file{path: path, asset: i >= len(scripts)})
		if problem != nil {
			refused = append(refused, problem)
		}
	}
	if refused != nil {
		return refused
	}
	return nil
}

func (s *Site) addIndex(p *project.Project, m manifest) error {
	sum := sha256.New()
	for _, name := range s.Names() {
		if err := s.files[name].writeTo(sum); err != nil {
			return err
		}
	}
	m.Edition = fmt.Sprintf("%x", sum.Sum(nil)[:6])
	address := func(name string) string {
		if _, ok := s.files[gameDir+name]; !ok {
			return ""
		}
		return (&url.URL{Path: gameDir + name}).EscapedPath()
	}
	var index bytes.Buffer
	err := template.Must(template.New("index").Parse(indexTemplate)).Execute(&index, map[string]any{
		"Title": m.Title, "Language": p.Language, "Edition": m.Edition, "Manifest": m,
		"Icon": address(iconFile(assets.New(p.Files))), "Style": address(StyleFile),
	})
	s.files["index.html"] = file{data: index.Bytes()}
	return err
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
	for name, f := range s.files {
		if f.asset {
			info, err := os.Stat(f.path)
			if err != nil {
				return size, err
			}
			size.Assets += info.Size()
			continue
		}
		packed.Reset()
		zipper.Reset(&packed)
		if err := f.writeTo(zipper); err != nil {
			return size, err
		}
		_ = zipper.Close() // it writes to memory
		if strings.HasPrefix(name, gameDir) {
			size.Scripts += int64(packed.Len())
		} else {
			size.Engine += int64(packed.Len())
		}
	}
	return size, nil
}
