package debug

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

const (
	maxVariables = 500     // shown of one scope
	maxText      = 1 << 12 // bytes of a value that can be edited
	maxFrames    = 50
)

// Scope is a group of variables.
type Scope struct {
	ID        string     `json:"id"`
	Title     string     `json:"title"`
	Variables []Variable `json:"variables"`
}

// Variable is a live value: text as it is, and anything else as JSON.
type Variable struct {
	Name  string `json:"name"`
	Text  string `json:"text"`
	Fixed bool   `json:"fixed"` // too long to show, and so to edit
}

type scope struct {
	Scope
	writers map[string]func(text string) error
}

func newScope(id, title string) *scope {
	return &scope{Scope{ID: id, Title: title}, map[string]func(string) error{}}
}

func (s *scope) add(name string, now value.Value, write func(value.Value) error) {
	if len(s.Variables) >= maxVariables {
		return
	}
	v := Variable{Name: name}
	if now.Kind() == value.String {
		v.Text = now.String()
	} else {
		v.Text = string(value.AppendJSON(nil, now))
	}
	if len(v.Text) > maxText {
		v.Text, v.Fixed = fmt.Sprintf("(%d bytes)", len(v.Text)), true
	}
	s.Variables = append(s.Variables, v)
	s.writers[name] = func(text string) error {
		given, err := like(now, text)
		if err != nil {
			return fmt.Errorf("%s is as it was: %w", name, err)
		}
		return write(given)
	}
}

// like reads text as a value of the kind that a variable has now. One that was never set takes any kind.
func like(now value.Value, text string) (value.Value, error) {
	given := source.Loose(text)
	if word := strings.ToLower(strings.TrimSpace(text)); word == "true" || word == "false" {
		given = value.OfBool(word == "true")
	} else if number, ok := value.ParseNumber(word); ok && word != "" {
		given = value.OfNumber(number)
	}
	switch {
	case now.Kind() == value.String:
		return value.OfString(text), nil
	case now.IsNumber() && !given.IsNumber():
		return given, fmt.Errorf("%q is not a number", text)
	case now.Kind() == value.Bool && given.Kind() != value.Bool:
		return given, fmt.Errorf("%q is neither true nor false", text)
	case now.Kind() >= value.List && (given.Kind() < value.List || (now.Kind() == value.List) != (given.Kind() == value.List)):
		return given, fmt.Errorf("%q is not JSON of the same kind, a list or a map", text)
	}
	return given, nil
}

// frames returns the call stack of the node that the game is stopped at, or else of the oldest story.
func (r *run) frames() []engine.Scope {
	if r.stop != nil {
		return r.stop.stack[:min(len(r.stop.stack), maxFrames)]
	}
	var stack []engine.Scope
	if stories := r.game().Stories(); len(stories) > 0 {
		st := stories[0].State()
		for _, f := range slices.Backward(st.Frames) {
			if node := r.target.MarkAt(f.PC).Node; node != ir.None && len(stack) < maxFrames {
				stack = append(stack, engine.Scope{Unit: r.target.Units[f.Unit], Node: node, Slots: &st.Slots, Base: f.Base})
			}
		}
	}
	return stack
}

func (r *run) scopes() []*scope {
	g := r.game()
	w := g.ReadWorld()
	var all []*scope
	for i, frame := range r.frames() {
		all = append(all, r.locals("frame "+strconv.Itoa(i), frame))
	}
	row := w.Row(r.watched)
	if r.stop != nil && r.stop.Entity != 0 {
		row = w.Row(r.stop.Entity)
	}
	if row >= 0 && w.Entities[row].Graph >= 0 && (r.stop == nil || r.stop.Story != nil || r.stop.mind != nil) {
		e := &w.Entities[row]
		all = append(all, r.locals("graph", engine.Scope{Unit: r.target.Units[e.Graph], Slots: &w.Slots, Base: e.Base}))
	}
	all = append(all, r.shared()...)
	if row >= 0 {
		all = append(all, r.blackboard(row))
		s := newScope("entity", w.Entities[row].Name)
		r.addFields(s, row, "", w.Components(row, true))
		all = append(all, s)
	}
	return slices.DeleteFunc(all, func(s *scope) bool { return s.Variables == nil })
}

func (r *run) locals(id string, frame engine.Scope) *scope {
	s, vars := newScope(id, frame.Unit.Name), frame.Unit.Vars
	if info := frame.Unit.Graph; info != nil {
		vars = slices.Concat(info.Inputs, info.Outputs, vars)
	}
	for _, v := range vars {
		name := v.Name
		for s.writers[name] != nil { // an input, an output and a variable may share one
			name += "′"
		}
		s.add(name, frame.Slots.Get(frame.Base, v.Index, v.Kind), func(given value.Value) error {
			fitted, ok := v.Fit(given)
			if !ok {
				return errors.New(v.Misfit(given))
			}
			r.game().EditWorld() // so that the next snapshot copies it
			frame.Slots.Put(frame.Base, v.Index, v.Kind, fitted)
			return nil
		})
	}
	return s
}

func (r *run) shared() []*scope {
	g := r.game()
	globals, records := newScope("globals", "Globals"), newScope("records", "Characters and data")
	addGlobal := func(name string) {
		globals.add(name, g.Global(name), func(v value.Value) error { return g.SetGlobal(name, v) })
	}
	for _, v := range r.target.Shared {
		switch v.Role {
		case ir.Global:
			addGlobal(v.Name)
		case ir.RecordField:
			records.add(v.Record.Name+"."+v.Name, g.Field(v.Record.Name, v.Name), func(given value.Value) error { return g.SetField(v.Record.Name, v.Name, given) })
		}
	}
	for _, name := range g.State().Extra.List {
		addGlobal(name)
	}
	return []*scope{globals, records}
}

func (r *run) blackboard(row int32) *scope {
	s := newScope("blackboard", "Blackboard")
	mind := r.game().ReadWorld().Entities[row].Mind
	if mind == nil {
		return s
	}
	for key, v := range mind.Board.All() {
		s.add(key.String(), v, func(given value.Value) error {
			mind := r.game().EditWorld().Entities[row].EnsureMind()
			mind.Board = value.SetField(mind.Board, key.String(), given)
			return nil
		})
	}
	return s
}

func (r *run) addFields(s *scope, row int32, prefix string, fields value.Value) {
	g := r.game()
	for key, v := range fields.All() {
		path := prefix + key.String()
		if v.Kind() == value.Object {
			r.addFields(s, row, path+".", v)
			continue
		}
		s.add(path, v, func(given value.Value) error {
			if !g.EditWorld().Set(row, g.Path(path), given, given.String) {
				return fmt.Errorf("%s cannot hold that kind of value", path)
			}
			r.session.Redraw()
			return nil
		})
	}
}

func (r *run) set(id, name, text string) error {
	for _, s := range r.scopes() {
		if s.ID == id && s.writers[name] != nil {
			return s.writers[name](text)
		}
	}
	return fmt.Errorf("the variable %q is no longer there", name)
}
