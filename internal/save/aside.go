package save

import (
	"fmt"
	"maps"
	"slices"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// Saved state that has no home in today's project is set aside. Later saves carry
// it, and each load tries it again, in case its line comes back or a rename is declared.

// mostHomeless is how many such things a load names.
const mostHomeless = 10

// aside gathers what has no home of one document: a save, or a part of one that an earlier load had set aside.
type aside struct {
	finder
	doc   *source.JSON
	again bool // it was set aside before, and warned of then

	excerpt               anchor.Writer
	visits                map[string][]*source.JSON // by script
	used, memory, records []*source.JSON
	locals                map[string][]*source.JSON // by owner

	byOwner     map[string]*source.JSON // the locals in doc
	localsTried map[string]bool
}

func (a *aside) keep(list *[]*source.JSON, j *source.JSON, old int32) {
	*list = append(*list, j)
	if old == anchor.None {
		return
	}
	a.excerpt.Outline = a.old.Outline
	if a.old.Parts[old].Kind >= anchor.Label {
		a.excerpt.Add(old)
	} else {
		a.excerpt.AddAround(old, aroundState)
	}
}

func keepUnder(lists *map[string][]*source.JSON, key string, j *source.JSON) {
	if *lists == nil {
		*lists = map[string][]*source.JSON{}
	}
	(*lists)[key] = append((*lists)[key], j)
}

func (a *aside) keepVisits(script string, j *source.JSON, old int32) {
	a.keep(new([]*source.JSON), j, old)
	keepUnder(&a.visits, script, j)
}

// homeless warns that something is set aside, unless an earlier load has, or the writer has said that it was removed.
func (r *reader) homeless(a *aside, answer *Answer, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if a.again || r.told[message] && !r.auditing || answer != nil && r.Renamed.Removes(answer.Kind, answer.Old) {
		return
	}
	if r.told == nil {
		r.told = map[string]bool{}
	}
	r.told[message] = true
	if len(r.told) <= mostHomeless || r.auditing {
		r.unsure(ir.None, answer, "%s", message)
	}
}

// readAside tries again what earlier loads had set aside.
func (r *reader) readAside(list *source.JSON) {
	for j := range list.All {
		f, whole := newFinder(r.Project, j)
		if !whole {
			r.damaged("what it had set aside cannot be read")
			return
		}
		a := &aside{finder: f, doc: j, again: true}
		r.asides = append(r.asides, a)
		r.lineState(j, a)
		r.records(j, a)
	}
}

// setAside returns all that still has no home, as the items of a JSON list.
func (r *reader) setAside() string {
	if more := len(r.told) - mostHomeless; more > 0 {
		r.moved(ir.None, "%d more things in the save have no home, and are set aside", more)
	}
	e := &encoder{program: r.Program}
	for _, a := range append(r.asides, &r.own) {
		if len(a.visits)+len(a.used)+len(a.memory)+len(a.records)+len(a.locals) > 0 {
			e.object("", func() { r.writeAside(e, a) })
		}
	}
	return string(e.out.Buf)
}

func (r *reader) writeAside(e *encoder, a *aside) {
	ref := func(name string, j *source.JSON) {
		if old := a.find(j).old; old != anchor.None {
			e.key(name)
			e.out.Float(float64(old))
		} else {
			e.plain(name, j.Value())
		}
	}
	// A map that several variables shared is written out, since the table of those is not kept.
	member := func(j *source.JSON) { e.variable(j.Key, value.Copy(r.value(j))) }
	lists := func(name string, lists map[string][]*source.JSON) {
		e.object(name, func() {
			for _, key := range slices.Sorted(maps.Keys(lists)) {
				e.member(key)
				e.object("", func() {
					for _, j := range lists[key] {
						member(j)
					}
				})
			}
		})
	}
	objects := func(name string, list []*source.JSON) {
		e.list(name, func() {
			for _, j := range list {
				e.object("", func() {
					for m := range j.All {
						if m.Key == "at" {
							ref("at", m)
						} else {
							member(m)
						}
					}
				})
			}
		})
	}
	e.plain("renamed", a.doc.Get("renamed").Value())
	lists("visits", a.visits)
	e.list("used", func() {
		for _, j := range a.used {
			ref("", j)
		}
	})
	objects("memory", a.memory)
	objects("records", a.records)
	lists("locals", a.locals)
	if a.excerpt.Outline != nil {
		e.excerpt = a.excerpt
		e.finish()
	}
}

// localsOf returns the variables that were set aside for an owner, or nil.
func (a *aside) localsOf(owner string) *source.JSON {
	if a.byOwner == nil {
		a.byOwner = map[string]*source.JSON{}
		for j := range a.doc.Get("locals").All {
			a.byOwner[j.Key] = j
		}
	}
	return a.byOwner[owner]
}
