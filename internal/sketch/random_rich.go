package sketch

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// RandomRich returns the files of a small project with hubs, storylets, barks, wordings, lists, functions and computed targets.
// Its counters and lists are bounded, and no visit count is compared with more than 2.
func RandomRich(seed uint64) []string {
	r := rich{Rand: rand.New(rand.NewPCG(seed, 7))}
	r.say("[var n = 0]\n[var bag = []]\n[var stop = -> p0]\n[local mine = 0]\n[define keen = n > 0 and not f]")
	r.say("[function bump(ref x)]\n[if x < 2]\n[x += 1]\n[endif]\n[endfunction]")
	for i := range richPassages {
		r.say("# p%d", i)
		r.passage()
	}
	r.say("Out -> END\n# aside\n%s\n* [once] Whisper %s\n* %s Shout\n%s", r.line(), r.effect(), r.rule(), r.one("[return]", "[return]", "[return -> p1]"))
	r.say("# gossip\n* [once] %s Rumour %s -> %s\n* %s News -> %s", r.rule(), r.effect(), r.target(), r.rule(), r.target())
	main := r.String()
	r.Reset()
	for i := range 3 {
		r.global = true
		r.say("# s%d\n[storylet road \"Errand %[1]d\"] %s %s\n%s %s", i, r.one("[once]", "[once]", ""), r.rule(), r.effect(), r.line())
		if r.IntN(3) == 0 {
			r.say("* Bold %s\n* Soft", r.effect())
		}
	}
	return []string{"weft.json", `{"limits": {"story_steps": 500}}`, "script.txt", main, "road.txt", r.String()}
}

const richPassages = 3

type rich struct {
	*rand.Rand
	strings.Builder
	global bool // what is being written sees no local
}

func (r *rich) say(format string, args ...any) { fmt.Fprintf(r, format+"\n", args...) }

func (r *rich) one(of ...string) string { return of[r.IntN(len(of))] }

func (r *rich) target() string {
	if r.IntN(6) == 0 {
		return "END"
	}
	return fmt.Sprint("p", r.IntN(richPassages))
}

func (r *rich) condition() string {
	if !r.global && r.IntN(5) == 0 {
		return r.one("mine", "mine < 2", `visits("p1") > 1`, `ready("road") > 1`)
	}
	return r.one("f", "not f", "n == 0", "n > 1", "keen", `"key" in bag`, `"map" not in bag`, "length(bag) == 2", "bag", `"key" in bag and n < 2`)
}

func (r *rich) rule() string { return r.one("", "[show_if "+r.condition()+"]") }

func (r *rich) effect() string {
	if !r.global && r.IntN(5) == 0 {
		return r.one("[bump(mine)]", "[stop = -> p1]", "[stop = -> p2]", "[mine = random(0, 1)]")
	}
	return r.one("", "", "[f = true]", "[f = not f]", "[bump(n)]", "[n = 0]", `[bag -= "key"]`, "[bag = []]")
}

func (r *rich) line() string {
	return r.one("Plain", "Quiet", "{@if "+r.condition()+"}Yes{@else}No{@/if}", "{@vary}One{@or}Two{@/vary}",
		"So {@if "+r.condition()+"}{@vary cycle}tick{@or}tock{@/vary}{@elif "+r.condition()+"}else{@/if}")
}

func (r *rich) passage() {
	switch r.IntN(10) {
	case 0:
		r.say("[pick road]")
	case 1:
		r.say("[pick]\n[once] First\n[show_if %s] Second\nThird\n[endpick]", r.condition())
	case 2:
		r.say("[vary %s]\nUp\n%s Down\n[endvary]", r.one("", "cycle", "once", "shuffle"), r.effect())
	case 3:
		r.say("[call aside %s]", r.one("", "mine=1"))
	case 4:
		r.say("-> {stop} if %s", r.condition())
	case 5:
		r.say("-> %s if %s", r.target(), r.condition())
	}
	r.say("%s", r.line())
	for range 1 + r.IntN(4) {
		item := r.one(`"key"`, `"map"`)
		switch r.IntN(14) {
		case 0:
			r.say("* [options road] -> %s", r.target())
		case 1:
			r.say("* [options gossip]")
		case 2:
			r.say("* [fallback] %s -> %s", r.one("", "[once]"), r.target())
		case 3:
			r.say("[for thing in [1, 2]]\n* [show_if thing > n] Use {thing} [n = thing] -> %s\n[endfor]", r.target())
		case 4, 5:
			r.say("* [show_if %s not in bag] Take [bag += %[1]s] -> %s", item, r.target())
		case 6:
			r.say("* [disable_if %s] %s -> %s", r.condition(), r.line(), r.target())
		case 7:
			r.say("* [say] [once] %s -> %s", r.line(), r.target())
		default:
			r.say("* %s %s Go %s -> %s", r.one("", "[once]", "[once]"), r.rule(), r.effect(), r.target())
		}
	}
}
