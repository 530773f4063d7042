package studio

import (
	"errors"
	"fmt"

	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/patch"
	"github.com/weft/weft/internal/tool/studio/debug"
	"github.com/weft/weft/internal/tool/studio/folder"
)

// request has the fields of every operation.
type request struct {
	ID uint32 `json:"id"`
	Op string `json:"op"`
	edit
	fileRequest

	Launch debug.Launch  `json:"launch"`
	Places []debug.Place `json:"places"`
	Step   debug.Step    `json:"step"`
	Entity float64       `json:"entity"`
	Moment int           `json:"moment"`
	Scope  string        `json:"scope"`
	Name   string        `json:"name"`
}

// edit is a document as a page has it.
type edit struct {
	Path string `json:"path"`
	Rev  string `json:"rev"`
	// Origin is the text that the page opened. Every save is laid out like it, so an edit that is taken back leaves no trace.
	Origin string `json:"origin"`
	Text   string `json:"text"`
	Value  bool   `json:"value"` // Text is a JSON value, with no layout of its own
}

func (e *edit) file() (folder.File, error) {
	if !e.Value {
		return folder.File{Path: e.Path, Rev: e.Rev, Text: folder.WithLineEnds(e.Origin, e.Text)}, nil
	}
	text, err := patch.Apply([]byte(e.Origin), []byte(e.Text))
	return folder.File{Path: e.Path, Rev: e.Rev, Text: string(text)}, err
}

// errLater is the result of a request that something else will reply to.
var errLater = errors.New("the reply comes later")

func (p *page) do(r *request) (any, error) {
	switch r.Op {
	case "drafts":
		return p.folder.AdoptDrafts(p.tab, p.openTabs()), nil
	case "open":
		return p.open(r.Path)
	case "edit":
		return nil, p.edit(&r.edit)
	case "save":
		return p.save(&r.edit)
	case "revert":
		p.setEdited(r.Path, nil)
	case "close":
		p.documents.Lock()
		delete(p.opened, r.Path)
		p.documents.Unlock()
	case "change":
		return p.change(r.Wish)
	case "swap":
		return p.swap(r.Change, r.Force)
	case "shelve":
		return p.shelve(&r.edit)
	case "rename":
		return p.rename(r)
	case "named":
		return p.named(r)
	case "uses":
		return p.uses(r.Named)
	case "language":
		return nil, p.tellLanguageServer(r.Text)
	case "beginning":
		t, err := p.load()
		if err != nil {
			return nil, err
		}
		return beginningOf(t), nil
	case "export":
		return p.later(r, func() (any, error) { return p.export() })
	case "map", "coverage":
		return p.later(r, func() (any, error) { return p.storyMap(r.Op == "coverage") })
	default:
		return nil, p.steer(r)
	}
	return nil, nil
}

// later does slow work beside the page's other requests.
func (p *page) later(r *request, work func() (any, error)) (any, error) {
	go func() {
		result, err := work()
		p.reply(r.ID, result, err)
	}()
	return nil, errLater
}

func (p *page) steer(r *request) error {
	d := p.debugger
	switch r.Op {
	case "start":
		d.Start(r.Launch, func(err error) { p.reply(r.ID, nil, err) })
		return errLater
	case "player":
		d.Player([]byte(r.Text), func(reply []byte) { p.sendBytes(r.ID, reply) })
		return errLater
	case "stop":
		d.Stop()
	case "pause":
		d.Pause()
	case "resume":
		d.Resume(r.Step)
	case "tick":
		d.Tick()
	case "seek":
		d.Seek(r.Moment)
	case "watch":
		d.Watch(r.Entity)
	case "breakpoints":
		d.SetBreakpoints(r.Places)
	case "set":
		d.Set(r.Scope, r.Name, r.Text, func(err error) { p.reply(r.ID, nil, err) })
		return errLater
	default:
		return fmt.Errorf("there is no request %q", r.Op)
	}
	return nil
}

// load loads the project as it is being edited.
func (p *page) load() (*open.Target, error) {
	return open.FS(p.files(), "", p.options)
}

func (p *page) open(path string) (folder.File, error) {
	file, err := p.folder.Read(path)
	p.documents.Lock()
	defer p.documents.Unlock()
	if err == nil && !p.opened[path] {
		p.opened[path] = true
		p.invalidate()
	}
	return file, err
}

func (p *page) edit(e *edit) error {
	file, err := e.file()
	if err != nil {
		return err
	}
	p.setEdited(file.Path, &file)
	return p.folder.KeepDraft(p.tab, file)
}

// setEdited notes the unsaved text of a file, or with nil that this page has none any more.
func (p *page) setEdited(path string, file *folder.File) {
	p.documents.Lock()
	defer p.documents.Unlock()
	delete(p.edited, path)
	if file == nil {
		p.folder.DropDraft(p.tab, path)
	} else if folder.Editable(path) {
		p.edited.Set(path, file.Text)
	}
	p.debugger.SetEdited(p.edited.Over(p.folder.FS()))
	p.invalidate()
}

// saved is the reply to a save.
type saved struct {
	Rev      string `json:"rev"`
	Conflict bool   `json:"conflict"` // nothing was written, because the file is not as the page read it
}

func (p *page) save(e *edit) (saved, error) {
	file, err := e.file()
	if err != nil {
		return saved{}, err
	}
	rev, err := p.folder.Save(file)
	if errors.Is(err, folder.ErrChanged) {
		return saved{Conflict: true}, nil
	} else if err == nil {
		p.setEdited(file.Path, nil)
	}
	return saved{Rev: rev}, err
}
