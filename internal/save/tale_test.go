package save_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/save"
	"github.com/weft/weft/internal/sketch/tale"
)

var (
	tales     = flag.Int("tales", 60, "how many stories TestEditedTales edits")
	firstTale = flag.Int("first-tale", 0, "the seed of the first of them")
)

// drafted is a draft of a tale, loaded.
type drafted struct {
	*tale.Draft
	*project.Project
}

func draft(t *testing.T, story *tale.Tale) drafted {
	d := story.Draft()
	p, err := engine.Load(files(d.Files).folder(), project.Options{})
	must(t, err)
	return drafted{d, p}
}

// number returns that of the line or option that a node is, or 0.
func (d drafted) number(node int32) int {
	u := d.Units[d.Nodes[node].Unit]
	if n := &d.Nodes[node]; n.Line == ir.None && d.Owner(node) == node {
		return 0
	}
	return d.Spots[tale.Spot{File: u.File.Name, Line: u.File.Line(int(d.Nodes[node].Offset))}]
}

// progress is what a save holds, by the numbers of the tale.
type progress struct {
	waits    int
	used     map[int]bool
	visits   []uint32 // by passage
	warnings string
}

func (d drafted) read(data []byte) (progress, bool) {
	loaded, problem := save.Read(d.Project, data, save.Bounds{Limits: project.Resolve()})
	if problem != nil {
		return progress{}, false
	}
	p := progress{waits: d.number(d.MarkAt(loaded.Game.Stories[0].Top().PC).Node), used: map[int]bool{}}
	for i := range d.Shared {
		if d.Shared[i].Role == ir.OnceFlag && loaded.Game.Shared[i].Bool() {
			p.used[d.number(d.Shared[i].Node)] = true
		}
	}
	for _, label := range d.Labels {
		target, _ := d.Resolve(nil, label)
		p.visits = append(p.visits, loaded.Game.Visits[d.Nodes[target.Node].Visits])
	}
	for _, w := range loaded.Warnings {
		p.warnings += w.Message + "\n"
	}
	return p, true
}

// savesOf plays a story by random picks, and saves at some of its waits.
func savesOf(t *testing.T, d drafted, random *rand.Rand, count int) [][]byte {
	var all [][]byte
	p := files(d.Draft.Files).load(t, nil)
	for len(all) < count {
		for h := begin(t, p, weft.Options{}); len(h.Stories()) > 0 && len(all) < count; h.pull() {
			if random.IntN(6) == 0 {
				all = append(all, h.save())
			}
			if options := h.story().Options(); options != nil {
				must(t, h.story().Pick(random.IntN(len(options))))
			} else {
				h.story().Advance()
			}
		}
	}
	return all
}

// otherBranch reports whether two ways part at one menu or block.
func otherBranch(old, now *tale.Draft, a, b tale.Thing) bool {
	for i := 1; i < min(len(a.Way), len(b.Way)) && a.Way[0] == b.Way[0]; i++ {
		if a.Way[i] != b.Way[i] {
			x, y := old.Things[a.Way[i]], now.Things[b.Way[i]]
			return x.Menu == y.Menu && x.Option && y.Option
		}
	}
	return false
}

// replaces reports whether a new option has the menu, target and effect of one that was removed. No reader could tell that from a rewording.
func replaces(old, now *tale.Draft, number int) bool {
	_, existed := old.Things[number]
	for other, was := range old.Things {
		if _, survives := now.Things[other]; !existed && !survives && was.Menu == now.Things[number].Menu && was.Does == now.Things[number].Does {
			return true
		}
	}
	return false
}

// Stories are played, saved, given 3 to 25 edits and loaded. The figures in docs/saves.md come from -tales 1000 -v.
func TestEditedTales(t *testing.T) {
	count := map[string]int{}
	for seed := range uint64(*tales) {
		seed += uint64(*firstTale)
		story, random := tale.New(seed), rand.New(rand.NewPCG(seed, 1))
		old := draft(t, story)
		saves := savesOf(t, old, random, 10)
		story.Edit(3 + random.IntN(23))
		now := draft(t, story)
		note := func(outcome string, fault bool, format string, args ...any) {
			count[outcome]++
			if fault {
				t.Errorf("seed %d: %s: %s", seed, outcome, fmt.Sprintf(format, args...))
			}
		}
		for _, data := range saves {
			was, _ := old.read(data)
			is, loads := now.read(data)
			line, landed := old.Things[was.waits], now.Things[is.waits]
			_, survives := now.Things[was.waits]
			warned := strings.Contains(is.warnings, "goes on here")
			switch about := fmt.Sprintf("%v goes on at %v\n%s", line, landed, is.warnings); {
			case !loads:
				note("save refused", survives, "%v", line)
				continue
			case is.waits == was.waits && warned:
				note("line survives: exact, with a warning", false, "")
			case is.waits == was.waits:
				note("line survives: exact", false, "")
			case !warned && landed.Text == line.Text && landed.Speaker == line.Speaker && slices.Equal(landed.Way, line.Way):
				note("at a line with the same words, speaker and branch, in silence", false, "")
			case !warned:
				note("elsewhere in silence", true, "%s", about)
			case otherBranch(old.Draft, now.Draft, line, landed):
				note("in another branch, with a warning", survives, "%s", about)
			case survives:
				note("line survives: elsewhere, with a warning", false, "")
			default:
				note("line deleted: goes on with a warning", false, "")
			}
			for number, option := range now.Things {
				switch {
				case !was.used[number] && !is.used[number]:
				case was.used[number] == is.used[number]:
					note("used option kept", false, "")
				case strings.Contains(is.warnings, "used option"):
					note("used option wrong, with a warning", false, "")
				case replaces(old.Draft, now.Draft, number):
					note("new option taken for a removed one that did the same", false, "")
				default:
					note("used option wrong in silence", true, "%v is used: %t, after %q", option, is.used[number], story.Edits)
				}
			}
			for i, visits := range was.visits {
				switch {
				case visits == 0 && is.visits[i] == 0:
				case visits == is.visits[i]:
					note("visits kept", false, "")
				case strings.Contains(is.warnings, "visits"):
					note("visits wrong, with a warning", false, "")
				default:
					note("visits wrong in silence", true, "%s\n%s", now.Labels[i], is.warnings)
				}
			}
		}
	}
	var lines []string
	for outcome, n := range count {
		lines = append(lines, fmt.Sprintf("%-64s %6d", outcome, n))
	}
	slices.Sort(lines)
	t.Log("\n" + strings.Join(lines, "\n"))
	exact := count["line survives: exact"] + count["line survives: exact, with a warning"]
	if missed := count["line survives: elsewhere, with a warning"]; missed*50 > exact {
		t.Errorf("%d saves go on at their line, and %d do not", exact, missed)
	}
}
