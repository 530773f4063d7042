package host

import (
	"fmt"
	"io/fs"
	"sync"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/protocol"
)

// requests carries out those of [protocol.Engine].
type requests struct{ *Server }

func (requests) Hello(version int) (int, error) {
	if version != protocol.Version {
		return 0, fmt.Errorf("this engine speaks version %d of the protocol, and the host version %d", protocol.Version, version)
	}
	return protocol.Version, nil
}

func (s requests) Graph(name, esgraph string) error {
	s.verbs.Graph(name, []byte(esgraph))
	return nil
}

func (s requests) Load(files []protocol.File, folder string) (protocol.ProjectID, error) {
	var fsys fs.FS
	var err error
	switch {
	case folder != "" && (s.Disk == nil || files != nil):
		err = protocol.BadRequest("only weft serve reads a folder by its name, and then takes no files")
	case folder != "":
		fsys, err = s.Disk(folder)
	case files != nil:
		fsys, err = NewFolder(files)
	default:
		asked := askedFolder(s.ask)
		defer asked.stopAsking()
		fsys = asked
	}
	if err != nil {
		return 0, err
	}
	p, err := weft.Load(fsys, &s.verbs)
	if err != nil {
		return 0, err
	}
	id := protocol.ProjectID(s.newID())
	s.projects[id] = &loaded{server: s.Server, id: id, project: p, media: sync.OnceValue(func() *Media { return NewMedia(p) })}
	return id, nil
}

func (s requests) Return(answer protocol.Answer) error {
	if s.open == 0 {
		return protocol.BadRequest("there is no question to answer")
	}
	s.answer = &answer
	return nil
}

// loaded carries out the requests of [protocol.Project].
type loaded struct {
	server  *Server
	id      protocol.ProjectID
	project *weft.Project
	media   func() *Media
}

func (p *loaded) NewGame(o protocol.GameOptions) (protocol.GameID, error) {
	options := weft.Options{
		Seed: uint64(o.Seed), Headless: o.Headless, TextSpeed: o.TextSpeed, History: o.History, Backlog: o.Backlog,
		Changes: o.Changes, Audio: o.Audio, SwitchScenes: o.SwitchScenes, Limits: weft.Limits(o.Limits),
	}
	g := &game{server: p.server, id: protocol.GameID(p.server.newID()), media: p.media}
	if p.server.hasSaver {
		options.Host = saver{g}
	}
	g.game = p.project.NewGame(options)
	p.server.games[g.id] = g
	return g.id, nil
}

func (p *loaded) Title() (string, error)                 { return p.project.Title(), nil }
func (p *loaded) Languages() ([]string, error)           { return p.project.Languages(), nil }
func (p *loaded) Keys() ([]string, error)                { return p.project.Keys(), nil }
func (p *loaded) Color(character string) (string, error) { return p.project.Color(character), nil }
func (p *loaded) Asset(command, name string) (string, error) {
	return p.media().Find(command, name), nil
}

func (p *loaded) Path(reference string) (string, error)  { return p.project.Path(reference), nil }
func (p *loaded) Labels(script string) ([]string, error) { return p.project.Labels(script) }

func (p *loaded) Scripts() ([]string, error) {
	return convert(p.project.Scripts(), weft.Script.Name), nil
}

func (p *loaded) Commands() ([]protocol.ScriptCommand, error) {
	var all []protocol.ScriptCommand
	for name, args := range p.project.Commands() {
		all = append(all, protocol.ScriptCommand{Name: name, Args: args})
	}
	return all, nil
}

func (p *loaded) Problems() ([]protocol.Problem, error) {
	return convert(p.project.Problems(), problemOf), nil
}

func (p *loaded) Free() error {
	delete(p.server.projects, p.id)
	return nil
}
