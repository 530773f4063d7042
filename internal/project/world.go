package project

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/ai"
	"github.com/weft/weft/internal/format"
	"github.com/weft/weft/internal/format/scene" // scenes are data, and are not lowered
	"github.com/weft/weft/internal/source"
)

// EstellaFile is the name of an Estella project's settings.
const EstellaFile = "project.esproject"

// loadWorld reads scenes, prefabs, state machines and trees.
func (l *loader) loadWorld() {
	minds := &ai.Reader{Verbs: l.Verbs}
	var scenes []string
	var prefabs []*prefab
	l.uuids = map[string]string{}
	for _, file := range l.Files {
		name, extension := format.SplitName(file)
		if extension != ".meta" && file != EstellaFile && !slices.Contains([]string{".esscene", ".esprefab", ".esfsm", ".esbt"}, extension) {
			continue
		}
		if extension == ".meta" { // other engines have .meta files too, in other formats
			if _, doc, _ := source.ReadJSON(l.FS, file); doc.Get("uuid").Str() != "" {
				l.uuids[strings.ToLower(doc.Get("uuid").Str())] = name
				l.folder.Claim(file)
			}
			continue
		}
		if extension == ".esscene" { // which is read once the prefabs are known
			l.folder.Claim(file)
			scenes = append(scenes, file)
			continue
		}
		f, doc, problem := l.readJSON(file)
		switch {
		case problem != nil:
			l.b.Note(problem)
			if file == EstellaFile {
				l.scenes.Add(file, &scene.Scene{Path: file, Broken: problem})
				l.Scene = cmp.Or(l.Scene, file) // so that running the project says what is wrong
			}
		case file == EstellaFile:
			l.Title, l.Scene = cmp.Or(l.Title, doc.Get("name").Str()), cmp.Or(l.Scene, doc.Get("defaultScene").Str())
		case extension == ".esprefab":
			prefabs = append(prefabs, &prefab{doc: &scene.Doc{File: f, JSON: doc}})
			l.prefabs.Add(file, prefabs[len(prefabs)-1])
		case extension == ".esfsm":
			l.edited(f)
			l.machines.Add(file, minds.Machine(f, doc))
		default:
			l.edited(f)
			l.trees.Add(file, minds.Tree(f, doc))
		}
	}
	l.Findings, l.Leaves = append(l.Findings, minds.Findings...), minds.Leaves
	l.expand(prefabs, scenes)
}

func (l *loader) expand(prefabs []*prefab, scenes []string) {
	reader := scene.NewReader(func(ref string) *scene.Doc {
		if found := find(l.Project, &l.prefabs, ref); found != nil {
			return found.doc
		}
		return nil
	})
	for _, p := range prefabs {
		entities, problem := reader.Prefab(p.doc)
		p.Prefab = entities
		if problem != nil && problem.File == p.doc.File.Name {
			l.b.Note(problem)
		}
	}
	for _, file := range scenes {
		f, problem := source.Read(l.FS, file)
		s := &scene.Scene{Path: file, Broken: problem}
		if problem == nil {
			s = reader.Scene(f)
		}
		l.scenes.Add(s.Path, s)
		if s.Broken != nil {
			l.b.Note(s.Broken)
		}
		l.Findings = append(l.Findings, s.Findings()...)
	}
}
