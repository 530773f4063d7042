// Package picks reads and writes the list of answers that replays a route, as `--choose` takes it.
package picks

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/value"
)

// Kind is the kind of a pick.
type Kind uint8

// The kinds.
const (
	Option Kind = iota // Number, from 1
	Wait               // for a timer to run out
	Back               // to the menu before
	Text               // Words, for an input
	Roll               // Number, as the next random draw
	Result             // Words, as JSON or text, for the next held action whose result the script stores
)

// Pick is one answer.
type Pick struct {
	Kind   Kind
	Number float64
	Words  string
}

func (p Pick) String() string {
	switch p.Kind {
	case Wait:
		return "wait"
	case Back:
		return "back"
	case Text:
		return "text=" + escape(p.Words)
	case Result:
		return "result=" + escape(p.Words)
	case Roll:
		return "roll=" + string(value.AppendNumber(nil, p.Number))
	default:
		return strconv.Itoa(int(p.Number))
	}
}

func escape(words string) string { return strings.NewReplacer(`\`, `\\`, ",", `\,`).Replace(words) }

// Join writes picks as [Parse] reads them.
func Join(list []Pick) string {
	words := make([]string, len(list))
	for i, p := range list {
		words[i] = p.String()
	}
	return strings.Join(words, ",")
}

// Queue is picks that are yet to be made. Its zero value is empty.
type Queue struct {
	runs     []run
	defaults int // inputs in a row that had no pick
}

type run struct {
	Pick
	times int
}

// Parse reads picks that are parted by commas or line breaks. `2x5` repeats one, and `\,` is a comma in text.
func Parse(list string) (*Queue, error) {
	q := new(Queue)
	for list != "" {
		var word string
		word, list = cut(list)
		if strings.TrimSpace(word) == "" {
			continue
		}
		r, ok := parseRun(word)
		if !ok {
			return nil, fmt.Errorf("%q is not a pick: write a number from 1, such as 2 or 2x10, or wait, back, text=WORDS, roll=N or result=VALUE", strings.TrimSpace(word))
		}
		q.runs = append(q.runs, r)
	}
	return q, nil
}

func cut(list string) (word, rest string) {
	var out []byte
	for i := 0; i < len(list); i++ {
		switch c := list[i]; {
		case c == ',' || c == '\n':
			return string(out), list[i+1:]
		case c == '\\' && i+1 < len(list) && (list[i+1] == ',' || list[i+1] == '\\'):
			i++
		}
		out = append(out, list[i])
	}
	return string(out), ""
}

func parseRun(word string) (run, bool) {
	if words, ok := strings.CutPrefix(strings.TrimLeft(word, " \t"), "text="); ok {
		return run{Pick{Kind: Text, Words: words}, 1}, true
	}
	if words, ok := strings.CutPrefix(strings.TrimSpace(word), "result="); ok {
		return run{Pick{Kind: Result, Words: words}, 1}, true
	}
	word, count, repeats := strings.Cut(strings.TrimSpace(word), "x")
	r := run{times: 1}
	if repeats {
		var err error
		r.times, err = strconv.Atoi(count)
		if err != nil || r.times < 1 {
			return r, false
		}
	}
	switch number, rolls := strings.CutPrefix(word, "roll="); {
	case word == "wait":
		r.Kind = Wait
	case word == "back":
		r.Kind = Back
	case rolls:
		var ok bool
		r.Kind = Roll
		r.Number, ok = value.ParseNumber(number)
		return r, ok && number != ""
	default:
		n, err := strconv.ParseInt(word, 10, 32)
		r.Number = float64(n)
		return r, err == nil && n >= 0
	}
	return r, true
}

// Peek returns the next pick, and whether there is one.
func (q *Queue) Peek() (Pick, bool) {
	if q == nil || len(q.runs) == 0 {
		return Pick{}, false
	}
	return q.runs[0].Pick, true
}

// Take returns the next pick and drops it.
func (q *Queue) Take() (Pick, bool) {
	p, ok := q.Peek()
	if ok {
		q.runs[0].times--
		if q.runs[0].times == 0 {
			q.runs = q.runs[1:]
		}
	}
	return p, ok
}

// TakeIf is Take for a pick of one kind. Any other stays.
func (q *Queue) TakeIf(kind Kind) (Pick, bool) {
	if p, ok := q.Peek(); !ok || p.Kind != kind {
		return Pick{}, false
	}
	return q.Take()
}

// Has reports whether a pick of that kind is to come.
func (q *Queue) Has(kind Kind) bool {
	for i := 0; q != nil && i < len(q.runs); i++ {
		if q.runs[i].Kind == kind {
			return true
		}
	}
	return false
}

// Dice decides a random draw if the next pick is a roll. It is for [weft.Game.SetDice].
func (q *Queue) Dice() (float64, bool) {
	p, ok := q.TakeIf(Roll)
	return p.Number, ok
}
