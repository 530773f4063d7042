package save

import (
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
)

var kindNames = []string{"line", "option", "step"}

// fingerprints writes a list of them as one string of hexadecimal digits, eight each.
func (e *encoder) fingerprints(name string, list ...uint32) {
	if len(list) == 0 {
		return
	}
	e.key(name)
	e.buf = append(e.buf, '"')
	for _, fingerprint := range list {
		var raw [4]byte
		e.buf = hex.AppendEncode(e.buf, binary.BigEndian.AppendUint32(raw[:0], fingerprint))
	}
	e.buf = append(e.buf, '"')
}

func readFingerprints(j *source.JSON) []uint32 {
	raw, _ := hex.DecodeString(j.Str())
	list := make([]uint32, len(raw)/4)
	for i := range list {
		list[i] = binary.BigEndian.Uint32(raw[4*i:])
	}
	return list
}

// ref writes a reference to a node.
func (e *encoder) ref(name string, node int32) {
	u := e.program.Units[e.program.Nodes[node].Unit]
	r := e.program.Anchors(u).Ref(int(node - u.First))
	e.object(name, func() {
		e.text("script", u.Name)
		e.text("kind", kindNames[r.Kind])
		e.text("id", r.ID)
		e.text("label", r.Label)
		e.text("text", r.Text)
		e.fingerprints("before", r.Before...)
		e.fingerprints("after", r.After...)
		e.flag("copied", e.program.Copied(node))
		e.count("twins", r.Twins)
		e.count("nth", r.Nth)
		if r.Hint != 0 {
			e.fingerprints("hint", r.Hint)
		}
	})
}

// finder finds what a save names in today's project.
type finder struct {
	*project.Project
	renamed [3]map[string]string // those that came after the save was made
}

// The kinds of name that weft.json can rename.
const (
	labels = iota
	scripts
	variables
)

var renameKinds = [...]string{"labels", "scripts", "variables"}

func renames(p *project.Project) [3]map[string]string {
	return [3]map[string]string{p.Renamed.Labels, p.Renamed.Scripts, p.Renamed.Variables}
}

// newFinder leaves out the renames that were in force when the save was made: there, an old name means something new.
func newFinder(p *project.Project, known *source.JSON) finder {
	f := finder{Project: p}
	for kind, all := range renames(p) {
		applied := known.Get(renameKinds[kind]).Strings()
		for old, now := range all {
			if !slices.Contains(applied, old) {
				if f.renamed[kind] == nil {
					f.renamed[kind] = map[string]string{}
				}
				f.renamed[kind][old] = now
			}
		}
	}
	return f
}

// rename follows a name through the renames, which may be a chain. Names that were swapped take one step.
func (f *finder) rename(kind int, name string) string {
	now := name
	for range len(f.renamed[kind]) + 1 {
		next, ok := f.renamed[kind][now]
		if !ok {
			return now
		}
		now = next
	}
	return f.renamed[kind][name]
}

func (f *finder) script(name string) *ir.Unit {
	if u := f.Script(f.rename(scripts, name)); u != nil && u.Format != ir.Graph {
		return u
	}
	return nil
}

// label returns the script that a label is in now, and its name there.
func (f *finder) label(script, label string) (*ir.Unit, string) {
	if f.renamed[labels] != nil {
		for _, path := range [...]string{script, f.rename(scripts, script)} {
			old := path + "#" + label
			if now := f.rename(labels, old); now != old {
				script, label, _ = strings.Cut(now, "#")
				if !strings.Contains(now, "#") {
					script, label = path, now
				}
				break
			}
		}
	}
	return f.script(script), label
}

// target renames a target as a script spells it.
func (f *finder) target(from, target string) string {
	path, label, hash := strings.Cut(target, "#")
	if !hash {
		path, label = from, target
	}
	if u, now := f.label(path, label); u != nil && (now != label || hash || u != f.script(from)) {
		if _, ok := u.Labels.Find(now); ok && (hash || u != f.script(from)) {
			return u.Name + "#" + now
		}
		return now
	}
	if u := f.script(from); u != nil && slices.Contains(u.Labels.All(), target) {
		return target
	}
	return f.rename(scripts, target)
}

// readRef returns a stored reference, and the script that it is now to be sought in, which may be nil.
func (f *finder) readRef(j *source.JSON) (*ir.Unit, anchor.Ref) {
	r := anchor.Ref{Before: readFingerprints(j.Get("before")), After: readFingerprints(j.Get("after"))}
	r.Before, r.After = r.Before[:min(len(r.Before), anchor.Reach)], r.After[:min(len(r.After), anchor.Reach)]
	r.Kind, r.ID, r.Text = anchor.Kind(max(0, slices.Index(kindNames, j.Get("kind").Str()))), j.Get("id").Str(), j.Get("text").Str()
	r.Twins, r.Nth, r.Hint = readCount(j.Get("twins"), 1<<30), readCount(j.Get("nth"), 1<<30), append(readFingerprints(j.Get("hint")), 0)[0]
	u, label := f.label(j.Get("script").Str(), j.Get("label").Str())
	r.Label = label
	if r.ID != "" {
		if in, id := f.label(j.Get("script").Str(), r.ID); id != r.ID {
			u, r.ID = in, id
		}
	}
	r.Print = r.Item.Print()
	return u, r
}

// node finds the node that a reference names, in its own script or else in the one that it was moved to.
func (f *finder) node(j *source.JSON) (int32, anchor.Match) {
	u, r := f.readRef(j)
	if u == nil || u.Broken != nil || j == nil {
		return ir.None, anchor.Gone
	}
	i, match := f.Anchors(u).Find(&r)
	if match == anchor.Exact {
		return u.First + int32(i), match
	}
	// Another script that had such a line all along has not been given this one.
	stays := u.Format != ir.Dialogue || j.Get("copied").True() || match == anchor.Reworded && anchor.Alike(r.Text, f.Nodes[int(u.First)+i].Text)
	for _, other := range f.Units {
		if stays {
			break
		}
		if other.Format == u.Format && other != u && other.Broken == nil {
			if moved := f.Anchors(other).Moved(&r); moved >= 0 {
				return other.First + int32(moved), anchor.Exact
			}
		}
	}
	if match == anchor.Gone {
		return ir.None, match
	}
	return u.First + int32(i), match
}
