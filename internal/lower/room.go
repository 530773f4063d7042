package lower

// Room is about how much some units will add to a program. Making room for all of
// them at once spares copying the program's largest tables as they grow.
type Room struct{ Nodes, Lines, Menus, Commands, Assignments int }

// Reserve makes room for declaring so many more nodes.
func (b *Builder) Reserve(nodes int) { b.Nodes = withRoom(b.Nodes, nodes) }

// ReserveCode makes room for the code of units that have been declared.
func (b *Builder) ReserveCode(r Room) {
	deeds := r.Commands + r.Assignments
	b.Code = withRoom(b.Code, 3*r.Nodes+deeds)
	b.Marks = withRoom(b.Marks, r.Nodes+3*deeds)
	b.Lines = withRoom(b.Lines, r.Lines)
	b.Sites = withRoom(b.Sites, 2*r.Lines+r.Menus+r.Commands)
	b.Commands = withRoom(b.Commands, r.Commands)
	b.Deeds = withRoom(b.Deeds, deeds)
}

// withRoom is [slices.Grow], except that it does not write to the new room, so the system gives it memory only as it fills.
// It at least doubles a table, where append would copy a large one four times as often.
func withRoom[T any](table []T, more int) []T {
	if len(table)+more <= cap(table) {
		return table
	}
	return append(make([]T, 0, len(table)+max(more, len(table))), table...)
}
