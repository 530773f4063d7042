package dialogue

import (
	"maps"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/format"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// Format reads the dialogue scripts of a project.
type Format struct {
	Context
	all  []*Script
	room lower.Room // that they need
}

// Open only names dialogue's own commands: what scripts share is in weft.json, or in the scripts themselves.
func (r *Format) Open(f *format.Folder) {
	f.Reserved = append(f.Reserved, slices.Sorted(maps.Keys(controls))...)
	r.scripts, r.groups = map[*ir.Unit]*Script{}, map[string]*group{}
	r.memories, r.openings = map[memory]int32{}, map[opening][]int32{}
	r.speakers, r.literals = map[string]*ir.Speaker{}, map[string]value.Value{}
}

// Declare claims each .txt file, and each JSON file that is a script or the overlay of one.
func (r *Format) Declare(f *format.Folder) {
	type pair struct{ txt, json string }
	var names []string
	pairs := map[string]*pair{}
	for _, file := range f.Files {
		name, extension := format.SplitName(file)
		if extension != ".txt" && extension != ".json" || f.Paperwork(file) || f.Claimed(file) {
			continue
		}
		if pairs[name] == nil {
			names, pairs[name] = append(names, name), new(pair)
		}
		if extension == ".txt" {
			pairs[name].txt = file
		} else {
			pairs[name].json = file
		}
	}
	for _, name := range names {
		if taken := f.Script(name); taken == nil || taken.Name != name {
			r.read(f, name, pairs[name].txt, pairs[name].json)
		}
	}
	for _, s := range r.all {
		s.measure(&r.room)
	}
	f.Reserve(r.room.Nodes)
	r.parsed = make(map[string]*expr.Expr, r.room.Assignments)
	for _, s := range r.all {
		s.declareUnit(f.Builder)
	}
	defineAll(f.Builder, r.all)
}

// read parses the files of one name, if they are a script.
func (r *Format) read(f *format.Folder, name, txtFile, jsonFile string) {
	var txt, json *File
	if jsonFile != "" {
		if d := f.Look(jsonFile); d.Problem != nil || IsScript(d.JSON) || txtFile != "" && IsOverlay(d.JSON) {
			json = &File{File: d.File, JSON: d.JSON, Problem: d.Problem}
			f.Claim(jsonFile)
		}
	}
	if txtFile != "" {
		txt = new(File)
		txt.File, txt.Problem = source.Read(f.FS, txtFile)
		f.Claim(txtFile)
	}
	if txt != nil || json != nil {
		r.all = append(r.all, r.parse(name, txt, json))
	}
}

// Lower gives the scripts their code.
func (r *Format) Lower(b *lower.Builder) {
	b.ReserveCode(r.room)
	before := len(b.Findings)
	for _, s := range r.all {
		s.lower(b)
	}
	r.lowerGroups(b)
	r.stateLeads(b)
	b.Findings = append(b.Findings[:before], distinct(b.Findings[before:])...)
	for _, s := range r.all {
		diag.Sort(s.Unit.Broken)
		b.Findings = append(append(b.Findings, s.Unit.Broken...), s.findings...)
	}
}

// distinct drops the repeats among findings, which come of what is gathered or spoken being lowered more than once.
func distinct(found diag.List) diag.List {
	seen := map[string]bool{}
	return slices.DeleteFunc(found, func(d *diag.Diagnostic) bool {
		repeat := seen[d.Error()]
		seen[d.Error()] = true
		return repeat
	})
}
