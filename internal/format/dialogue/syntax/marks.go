package syntax

import "unicode/utf8"

// marks is a set of the kinds of byte that a text has. One pass over a line finds them, and spares it the searches for what it lacks.
type marks uint8

const (
	markSpecial marks = 1 << iota // can begin a bracket, a brace, an escape or an arrow
	markSpeaker                   // can begin the colon after a speaker, or something that hides one
	markDoubt                     // is part of what may be a comment, another tool's markup, a mistyped arrow or a full-width brace
	markBreak                     // stands where a line is continued
	markWide                      // begins a character of three bytes, whose marks depend on the other two as well
)

// byteMarks has the marks of each byte as the first, the second and the third of a character.
var byteMarks = func() (tables [3][256]marks) {
	mark := func(m marks, starts ...string) {
		for _, s := range starts {
			tables[0][s[0]] |= m
			if s[0] >= utf8.RuneSelf {
				tables[0][s[0]] |= markWide
				tables[1][s[1]] |= m
				tables[2][s[2]] |= m
			}
		}
	}
	mark(markSpecial, arrows[:]...)
	mark(markSpecial, "[", "{", `\`, "［")
	mark(markSpeaker, ":", "：", "{", `\`)
	mark(markDoubt, "/", "<", ">", "｛")
	mark(markBreak, "\n")
	return tables
}()

// marksAt returns the marks of the character that begins at an offset, if one does.
func marksAt(s string, i int) marks {
	m := byteMarks[0][s[i]]
	if m&markWide != 0 && i+2 < len(s) {
		m &= byteMarks[1][s[i+1]] & byteMarks[2][s[i+2]]
	}
	return m
}

// marksOfEight returns the marks that the first eight bytes of s may begin.
func marksOfEight(s string) marks {
	t := &byteMarks[0]
	return t[s[7]] | t[s[6]] | t[s[5]] | t[s[4]] | t[s[3]] | t[s[2]] | t[s[1]] | t[s[0]]
}

func marksOf(s string) (m marks) {
	i := 0
	for ; i+8 <= len(s); i += 8 {
		eight := marksOfEight(s[i : i+8])
		if eight&markWide != 0 {
			break
		}
		m |= eight
	}
	for ; i < len(s); i++ {
		m |= marksAt(s, i)
	}
	return m
}

// nextMarked returns the place of the first character from i on that has a mark, or one at or past the end.
func nextMarked(s string, i int, m marks) int {
	for i+8 <= len(s) && marksOfEight(s[i:i+8])&m == 0 {
		i += 8
	}
	for i < len(s) && marksAt(s, i)&m == 0 {
		i++
	}
	return i
}
