package syntax

// marks is a set of the kinds of byte that a text has. One pass over a line finds them, and spares it the searches for what it lacks.
type marks uint8

const (
	markSpecial marks = 1 << iota // can begin a bracket, a brace, an escape or an arrow
	markSpeaker                   // can begin the colon after a speaker, or something that hides one
	markDoubt                     // is part of what may be a comment, another tool's markup, a mistyped arrow or a full-width brace
	markBreak                     // stands where a line is continued
)

// byteMarks has the marks of each byte.
var byteMarks = func() (table [256]marks) {
	mark := func(m marks, starts ...string) {
		for _, s := range starts {
			table[s[0]] |= m
		}
	}
	mark(markSpecial, arrows[:]...)
	mark(markSpecial, "[", "{", `\`, "［")
	mark(markSpeaker, ":", "：", "{", `\`)
	mark(markDoubt, "/", "<", ">", "｛")
	mark(markBreak, "\n")
	return table
}()

// marksOfEight returns the marks of the first eight bytes of s.
func marksOfEight(s string) marks {
	t := &byteMarks
	return t[s[7]] | t[s[6]] | t[s[5]] | t[s[4]] | t[s[3]] | t[s[2]] | t[s[1]] | t[s[0]]
}

func marksOf(s string) (m marks) {
	for i := 0; i+8 <= len(s); i += 8 {
		m |= marksOfEight(s[i : i+8])
	}
	if len(s) >= 8 {
		return m | marksOfEight(s[len(s)-8:])
	}
	for i := range len(s) {
		m |= byteMarks[s[i]]
	}
	return m
}

// nextMarked returns the place of the first byte from i on that has a mark, or one at or past the end.
func nextMarked(s string, i int, m marks) int {
	for i+8 <= len(s) && marksOfEight(s[i:i+8])&m == 0 {
		i += 8
	}
	for i < len(s) && byteMarks[s[i]]&m == 0 {
		i++
	}
	return i
}
