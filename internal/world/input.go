package world

import (
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
)

// Input is the pointer, and the names of the keys that no graph names literally.
type Input struct {
	X, Y  float64
	Extra state.Names
}

func (w *World) key(name string) (int32, bool) {
	if i, ok := w.keyIndex[name]; ok {
		return i, true
	}
	i, ok := w.Input.Extra.Find(name)
	return i + int32(len(w.keys)), ok
}

// Key returns the state bits of a key.
func (w *World) Key(name string) uint8 {
	if i, ok := w.key(name); ok {
		return w.Keys[i]
	}
	return 0
}

// SetKey records that a key is down or up. Going down from up is a press.
func (w *World) SetKey(name string, down bool) {
	i, ok := w.key(name)
	if !ok {
		i, w.Keys = int32(len(w.Keys)), append(w.Keys, 0)
		w.Input.Extra.Add(name)
	}
	switch {
	case !down:
		w.Keys[i] &^= ir.KeyDown
	case w.Keys[i]&ir.KeyDown == 0:
		w.Keys[i] = ir.KeyDown | ir.KeyPressed
	}
}

// RestoreKey gives a key its state bits.
func (w *World) RestoreKey(name string, bits uint8) {
	w.SetKey(name, false)
	i, _ := w.key(name)
	w.Keys[i] = bits
}

// KeyNames returns the name of each entry of Keys.
func (w *World) KeyNames() []string { return slices.Concat(w.keys, w.Input.Extra.List) }

// EndPresses ends the tick for which keys count as pressed.
func (w *World) EndPresses() {
	for i := range w.Keys {
		w.Keys[i] &^= ir.KeyPressed
	}
}
