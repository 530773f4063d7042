package folder

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/source"
)

// Move gives a file another path.
type Move struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Upload is a new picture or sound.
type Upload struct {
	Path string `json:"path"`
	Data []byte `json:"data"`
}

// Wish is what a change to several files should do. All its paths are as they are before the change.
type Wish struct {
	Texts   []File // each replaces the file with that Rev, or with no Rev is a new one
	Uploads []Upload
	Copies  []Move
	Moves   []Move
	Deletes []string
}

// Change is a change to several files, which is done and undone as one.
//
// Nothing is ever destroyed: a deleted file is moved to the trash, and a new one is made there and moved out.
type Change struct {
	Undone bool

	moves    []Move
	rewrites []rewrite
}

// rewrite is a file's two contents. Its path is that before the moves.
type rewrite struct {
	path         string
	holds, other []byte
}

// EditedSince is the error for undoing or redoing a change whose files are no longer as it left them.
type EditedSince []string

func (e EditedSince) Error() string { return strings.Join(e, ", ") + " has been edited since" }

// Managed reports whether the studio lists, adds and deletes a file of this name.
func Managed(name string) bool { return Editable(name) || Visible(name) && assets.IsMedia(name) }

func checkManaged(names ...string) error {
	for _, name := range names {
		if !Managed(name) {
			return fmt.Errorf("%q is not the name of a script, graph, scene, picture, sound or video within the project", name)
		}
	}
	return nil
}

// Do makes a change. If any part fails, the project is left as it was.
func (f *Folder) Do(w Wish) (*Change, error) {
	f.writing.Lock()
	defer f.writing.Unlock()
	defer f.tidyTrash()
	c, bin := &Change{Undone: true}, newBin()
	fresh, err := f.prepare(c, w, bin)
	if err == nil {
		err = f.swap(c)
	}
	if err != nil {
		for _, name := range fresh {
			_ = f.root.Remove(name) // it may not have been written
			f.prune(name)
		}
		return nil, err
	}
	return c, nil
}

// prepare turns a wish into a change that is not yet done. It returns the files that it has made in the trash.
func (f *Folder) prepare(c *Change, w Wish, bin string) (fresh []string, err error) {
	made := slices.Clone(w.Uploads)
	for _, file := range w.Texts {
		if file.Rev == "" {
			made = append(made, Upload{file.Path, []byte(file.Text)})
			continue
		}
		r, err := f.rewriteTo(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Path, err)
		}
		c.rewrites = append(c.rewrites, r)
	}
	for _, m := range w.Moves { // a folder that moves takes along its fonts, tables and whatever else it holds
		if !Visible(m.From) || !Visible(m.To) || !strings.EqualFold(path.Ext(m.From), path.Ext(m.To)) {
			return nil, fmt.Errorf("%s cannot become %s", m.From, m.To)
		}
	}
	for _, m := range w.Copies {
		if err := checkManaged(m.From); err != nil {
			return nil, err
		}
		data, err := source.ReadBytes(f.FS(), m.From)
		if err != nil {
			return nil, err
		}
		made = append(made, Upload{m.To, data})
	}
	if err := checkManaged(w.Deletes...); err != nil {
		return nil, err
	}
	for _, name := range w.Deletes {
		c.moves = append(c.moves, Move{name, bin + name})
		if _, err := f.root.Lstat(name + ".meta"); err == nil { // where Estella keeps the file's uuid
			c.moves = append(c.moves, Move{name + ".meta", bin + name + ".meta"})
		}
	}
	c.moves = append(c.moves, w.Moves...)
	for _, file := range made {
		if err := checkManaged(file.Path); err != nil {
			return fresh, err
		}
		fresh = append(fresh, bin+file.Path)
		if err := f.replace(bin+file.Path, file.Data); err != nil {
			return fresh, err
		}
		c.moves = append(c.moves, Move{bin + file.Path, file.Path})
	}
	return fresh, nil
}

func (f *Folder) rewriteTo(file File) (rewrite, error) {
	now, old, err := f.read(file.Path)
	if err != nil {
		return rewrite{}, err
	}
	if now.Rev != file.Rev {
		return rewrite{}, ErrChanged
	}
	data, err := encodingOf(old).NewEncoder().Bytes([]byte(file.Text))
	return rewrite{file.Path, old, data}, err
}

// Swap undoes a change that is done, and does again one that is undone.
// Files that were edited since stop it, unless force is set. Then their edits go too, and come back with the next Swap.
func (f *Folder) Swap(c *Change, force bool) error {
	f.writing.Lock()
	defer f.writing.Unlock()
	defer f.tidyTrash()
	var edited EditedSince
	for i := range c.rewrites {
		r := &c.rewrites[i]
		name := c.pathNow(r.path)
		data, err := source.ReadBytes(f.FS(), name)
		if err != nil {
			return fmt.Errorf("%s is no longer there", name)
		}
		if force {
			r.holds = data
		} else if !bytes.Equal(data, r.holds) {
			edited = append(edited, name)
		}
	}
	if edited != nil {
		return edited
	}
	return f.swap(c)
}

// pathNow returns where a file is that had this path before the change.
func (c *Change) pathNow(name string) string {
	for _, m := range c.moves {
		if m.From == name && !c.Undone {
			return m.To
		}
	}
	return name
}

// swap takes each step of a change, forwards or back. After a failure it takes back those that it has taken.
func (f *Folder) swap(c *Change) error {
	var steps []func() error // each undoes itself when it is run again
	for i := range c.rewrites {
		r := &c.rewrites[i]
		steps = append(steps, func() error {
			if err := f.replace(f.linkTarget(r.path), r.other); err != nil {
				return fmt.Errorf("%s: %w", r.path, err)
			}
			r.holds, r.other = r.other, r.holds
			return nil
		})
	}
	for _, m := range c.moves {
		if !c.Undone {
			m = Move{m.To, m.From}
		}
		steps = append(steps, func() error {
			err := f.move(m)
			m = Move{m.To, m.From}
			return err
		})
	}
	if !c.Undone {
		slices.Reverse(steps)
	}
	for i, step := range steps {
		err := step()
		if err == nil {
			continue
		}
		for _, taken := range slices.Backward(steps[:i]) {
			err = errors.Join(err, taken())
		}
		return err
	}
	c.Undone = !c.Undone
	return nil
}

// move renames a file, but never over another.
func (f *Folder) move(m Move) error {
	from, err := f.root.Lstat(m.From)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no file %s", m.From)
	} else if err != nil {
		return err
	}
	to, _ := f.root.Lstat(m.To) // nil if the name is free
	if to != nil && (!strings.EqualFold(m.From, m.To) || !os.SameFile(from, to)) {
		return fmt.Errorf("there is already a file %s", m.To)
	}
	if err := f.root.MkdirAll(path.Dir(m.To), 0o777); err != nil {
		return err
	}
	if err := f.root.Rename(m.From, m.To); err != nil {
		return err
	}
	f.prune(m.From)
	return nil
}

// prune removes the folders that a file has left empty.
func (f *Folder) prune(name string) {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		info, err := f.root.Lstat(dir)
		if err != nil || !info.IsDir() {
			return
		}
		if err := f.root.Remove(dir); err != nil { // it has more in it
			return
		}
	}
}

// Outcome is what a change did, when it was last done or undone.
type Outcome struct {
	Moves     []Move   `json:"moves"`     // a path is "" where the file came from the trash, or went there
	Rewritten []string `json:"rewritten"` // by their paths now
}

// Outcome returns what the last Do or Swap did.
func (c *Change) Outcome() Outcome {
	var o Outcome
	shown := func(name string) string {
		if strings.HasPrefix(name, TrashDir+"/") {
			return ""
		}
		return name
	}
	for _, m := range c.moves {
		if c.Undone {
			m = Move{m.To, m.From}
		}
		o.Moves = append(o.Moves, Move{shown(m.From), shown(m.To)})
	}
	for _, r := range c.rewrites {
		o.Rewritten = append(o.Rewritten, c.pathNow(r.path))
	}
	return o
}
