package world

// Allot gives an empty world so many unused rows, for a save to fill.
func (w *World) Allot(rows int) {
	w.Entities, w.named = make([]Entity, rows), make(map[string]int32, rows)
}
