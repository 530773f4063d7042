package explore

import (
	"flag"
	"fmt"
	"hash/maphash"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/inside"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/vm"
)

var stories = flag.Int("stories", 150, "how many random stories of each kind to compare with brute force")

var first = flag.Uint64("first", 0, "the seed of the first")

// played is a list of picks played from the start in a new game, as `weft trace` plays it.
type played struct {
	story    *engine.Story
	shown    []int32
	last     int32
	lastText string
	problems []string
	draw     *vm.Draw // the first that no roll was given for
	asked    bool     // an input took its default after the last pick
	outside  bool     // the game was asked something
	left     bool     // some picks were not used
}

func problemName(d *diag.Diagnostic) string {
	if d.Code == diag.StepBudget {
		return string(d.Code) // it is wherever in the loop the budget ends
	}
	return fmt.Sprintf("%s %s:%d %s", d.Code, d.File, d.Line, d.Node)
}

// playList stops noting things at the first draw that has no roll, unless seeded is set.
func playList(p *project.Project, list string, seeded bool) *played {
	queue, _ := picks.Parse(list)
	g, out := engine.New(p, engine.Options{Headless: true, History: engine.Off, Backlog: engine.Off}), &played{last: ir.None}
	g.SetHooks(engine.Hooks{Host: func(*verb.Verb) { out.outside = true }, Dice: func(d vm.Draw) (float64, bool) {
		roll, given := queue.Dice()
		if !given && !seeded && out.draw == nil {
			out.draw = &d
		}
		return roll, given
	}})
	out.story, _ = g.Start("")
	for {
		for e := g.Next(); e != nil && out.draw == nil; e = g.Next() {
			out.note(e)
		}
		_, out.left = queue.Peek()
		if out.draw != nil || out.story.Waiting() == state.Ended {
			return out
		}
		out.asked = out.asked || !out.left && out.story.Waiting() == state.AtInput
		if answered, err := queue.Answer(inside.PublicStory(out.story)); !answered || err != nil {
			out.left = err != nil
			return out
		}
	}
}

func (p *played) note(e *engine.Event) {
	switch e.Kind {
	case engine.LineShown:
		p.last, p.lastText = engine.GameOf(p.story).Project().Lines[p.story.State().Top().Line].Node, e.Text
		p.shown = append(p.shown, p.last)
		p.noteWordings(graphOf(p.story).LineWordings(&graphOf(p.story).Lines[p.story.State().Top().Line]))
	case engine.Choices:
		for i := range e.Options {
			p.shown = append(p.shown, p.story.OptionNode(i))
			p.noteWordings(graphOf(p.story).OptionWordings(p.story.OptionAt(i)))
		}
	case engine.Warning, engine.Error:
		p.problems = append(p.problems, problemName(e.Problem))
	}
}

var lastGraph *analysis.Graph

func graphOf(s *engine.Story) *analysis.Graph {
	if p := engine.GameOf(s).Project(); lastGraph == nil || lastGraph.Project != p {
		lastGraph = analysis.New(p)
	}
	return lastGraph
}

func (p *played) noteWordings(selectors []analysis.Selector) {
	for _, s := range selectors {
		if st := p.story.State(); s.Holds(st.V[st.Top().V:]) {
			p.shown = append(p.shown, int32(len(graphOf(p.story).Nodes))+s.Wording)
		}
	}
}

// whole writes down every variable of a game, live or not. It only knows how the random stories are written:
// that no visit count is compared with more than 2, and that `shown` steers nothing.
func (p *played) whole() string {
	g, st := engine.GameOf(p.story), p.story.State()
	out := fmt.Append(nil, p.last, st.Wait, st.Timers)
	var aliases []value.Value
	add := func(v value.Value) {
		out = append(value.AppendJSON(out, v), byte(v.Kind()))
		if v.Kind() == value.Map {
			out, aliases = fmt.Append(out, slices.IndexFunc(aliases, func(m value.Value) bool { return value.Same(m, v) })), append(aliases, v)
		}
	}
	for slot, v := range g.State().Shared {
		if g.Project().Shared[slot].Name != "shown" {
			add(v)
		}
	}
	for _, n := range g.State().Visits {
		out = fmt.Append(out, min(n, 3), " ")
	}
	for _, f := range st.Frames {
		out = fmt.Append(out, f.PC, f.Shares)
		u, node := g.Project().Units[f.Unit], g.Project().Owner(g.Project().MarkAt(f.PC).Node)
		for _, v := range u.Vars {
			add(st.Get(f.Base, v.Index, v.Kind))
		}
		for _, s := range u.Kept {
			if s.Holds != ir.HoldsEpoch {
				add(st.Get(f.Base, s.Index, s.Kind))
			}
		}
		for name, s := range g.Project().Held(node) {
			if !strings.Contains(name, "shown") || s.Kind == value.Bool {
				add(st.Get(f.Base, s.Index, s.Kind))
			}
		}
	}
	return string(out)
}

// brute is what trying every list of picks, shortest first, finds.
type brute struct {
	finished bool
	shown    map[int32]bool
	endings  map[int32]int // by last line, the fewest picks
	problems map[string]bool
	stops    map[int]bool  // the menus from which one pick can end the story or fail; -1 is the start
	next     map[int][]int // from menu to menu
	menus    []int32       // their nodes
	routes   []string      // and the picks to them
}

func bruteForce(p *project.Project, prefix string) *brute {
	const mostLists, mostRolls = 1500, 5
	b := &brute{finished: true, shown: map[int32]bool{}, endings: map[int32]int{}, problems: map[string]bool{}, stops: map[int]bool{}, next: map[int][]int{}}
	type list struct {
		picks              string
		length, rolls, was int // was is the menu that it passed last
	}
	seen, queue := map[string]int{}, []list{{prefix, 0, 0, -1}}
	for i := 0; i < len(queue); i++ {
		l := queue[i]
		if i == mostLists || l.rolls > mostRolls {
			b.finished = false
			if i == mostLists {
				break
			}
			continue
		}
		run := playList(p, l.picks, false)
		extend := func(pick string, rolls, was int) {
			queue = append(queue, list{joinPicks(l.picks, pick), l.length + 1, rolls, was})
		}
		for _, node := range run.shown {
			b.shown[node] = true
		}
		for _, name := range run.problems {
			b.problems[name] = true
		}
		b.finished = b.finished && !run.outside && !run.asked
		if run.asked {
			extend("text=yes", l.rolls+1, l.was)
		}
		switch s := run.story; {
		case run.draw != nil:
			for n := run.draw.Low; n <= run.draw.High; n++ {
				if run.draw.High > 10 && n != 1 && n != 77 {
					b.finished = false
				} else if run.draw.Weights == nil || run.draw.Weights[int(n)-1].Float() > 0 {
					extend(fmt.Sprint("roll=", n), l.rolls+1, l.was)
				}
			}
		case s.Waiting() == state.Ended:
			if _, known := b.endings[run.last]; !known && !s.Failed() {
				b.endings[run.last] = l.length
			}
			b.stops[l.was] = true
		case s.Waiting() == state.AtMenu:
			whole := run.whole()
			id, known := seen[whole]
			if !known {
				id, b.menus, b.routes = len(b.menus), append(b.menus, s.Node()), append(b.routes, l.picks)
				for _, pick := range picksAt(s) {
					extend(pick, 0, id)
				}
			}
			seen[whole], b.next[l.was] = id, append(b.next[l.was], id)
		}
	}
	return b
}

func picksAt(s *engine.Story) []string {
	var all []string
	for i, o := range s.Options() {
		if o.Enabled {
			all = append(all, fmt.Sprint(i+1))
		}
	}
	if _, running := s.TimeLeft(); running {
		all = append(all, "wait")
	}
	return all
}

// traps returns the first menus from which nothing stops the story.
func (b *brute) traps(p *project.Project) []string {
	free := maps.Clone(b.stops)
	for grew := true; grew; {
		grew = false
		for from, next := range b.next {
			if !free[from] && slices.ContainsFunc(next, func(to int) bool { return free[to] }) {
				free[from], grew = true, true
			}
		}
	}
	places := map[string]bool{}
	for from, next := range b.next {
		for _, to := range next {
			if node := p.Nodes[b.menus[to]]; (free[from] || from == -1) && !free[to] {
				places[p.Units[node.Unit].Name+" "+node.Name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(places))
}

func pickCount(list string) int {
	return len(slices.DeleteFunc(strings.Split(list, ","), func(pick string) bool { return pick == "" || pick == "text=" }))
}

// checkReplays fails if a report has a finding that its picks do not give.
func checkReplays(t *testing.T, p *project.Project, r *Report) {
	t.Helper()
	for _, e := range r.Endings {
		if run := playList(p, e.Choose, true); run.left || run.story.Waiting() != state.Ended || run.story.Failed() || run.last != e.Index || run.lastText != e.Text {
			t.Errorf("%q does not end at %q, but stops after %q", e.Choose, e.Text, run.lastText)
		}
	}
	for _, problem := range r.Problems {
		run := playList(p, problem.Choose, true)
		if problem.Code != diag.Trap {
			if !slices.Contains(run.problems, problemName(problem.Diagnostic)) {
				t.Errorf("%q gives %v, not %s", problem.Choose, run.problems, problemName(problem.Diagnostic))
			}
		} else if b := bruteForce(p, problem.Choose); len(b.stops) > 0 || run.story.Waiting() == state.Ended {
			t.Errorf("%q is called a trap, and the story can stop after it", problem.Choose)
		}
	}
}

// checkProof fails if brute force finds what a complete report lacks, or, where it too has finished, anything else at all.
func checkProof(t *testing.T, p *project.Project, r *Report, b *brute) {
	t.Helper()
	for node := range r.Shown {
		if found := b.shown[int32(node)]; found && !r.Shown[node] || b.finished && !found && r.Shown[node] {
			t.Errorf("text %d of %d: brute force shows it: %v; the search: %v", node, len(p.Nodes), found, r.Shown[node])
		}
	}
	for node, fewest := range b.endings {
		i := slices.IndexFunc(r.Endings, func(e Ending) bool { return e.Index == node })
		if i < 0 || pickCount(r.Endings[i].Choose) > fewest {
			t.Errorf("brute force ends at node %d with %d picks; the search has %+v", node, fewest, r.Endings)
		}
	}
	var problems, traps []string
	for _, problem := range r.Problems {
		problems = append(problems, problemName(problem.Diagnostic))
		if problem.Code == diag.Trap {
			traps = append(traps, problem.Script+" "+problem.Node)
		}
	}
	for name := range b.problems {
		if !slices.Contains(problems, name) {
			t.Errorf("the search misses %s", name)
		}
	}
	slices.Sort(traps)
	if b.finished && !slices.Equal(traps, b.traps(p)) {
		t.Errorf("the traps are %v, and the search has %v", b.traps(p), traps)
	}
}

// checkMerges fails if two states that the search would take for one can be told apart by any pick.
// A wrong merge seldom changes a report, since another route tends to find the same things, so this is the sharper test.
func checkMerges(t *testing.T, p *plan, b *brute) (merged int) {
	t.Helper()
	k := &keyer{plan: p, seeds: [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}, sites: map[[2]int32]*site{}}
	keyOf := func(run *played) key {
		if run.story.Waiting() == state.Ended {
			return key{}
		}
		return k.of(engine.GameOf(run.story).State(), run.story.State(), run.last)
	}
	futures := map[key]string{}
	for _, route := range b.routes[:min(len(b.routes), 60)] {
		run, future := playList(p.Project, route, true), ""
		for _, pick := range picksAt(run.story) {
			for _, rolls := range []string{",roll=1x9999", ",roll=2x9999"} {
				next := playList(p.Project, joinPicks(route, pick)+rolls, true)
				if !slices.Contains(next.problems, string(diag.StepBudget)) {
					future += fmt.Sprintln(pick, next.shown[len(run.shown):], next.problems[len(run.problems):], next.story.Failed(), keyOf(next))
				}
			}
		}
		if other, ok := futures[keyOf(run)]; ok {
			merged++
			if other != future {
				t.Errorf("after %q the story goes on\n%sand from a state with the same key\n%s", route, future, other)
			}
		}
		futures[keyOf(run)] = future
	}
	return merged
}

// checkRealPlayers fails if a player who takes their time, in a game that types its lines, sees one that a complete report lacks.
func checkRealPlayers(t *testing.T, p *project.Project, r *Report) {
	t.Helper()
	for seed := range uint64(20) {
		chance := rand.New(rand.NewPCG(seed, 1))
		g, run := engine.New(p, engine.Options{Seed: seed, TextSpeed: 10, History: engine.Off}), new(played)
		run.story, _ = g.Start("")
		for turn := 0; turn < 60 && run.story.Waiting() != state.Ended; turn++ {
			for e := g.Next(); e != nil; e = g.Next() {
				run.note(e)
			}
			switch s := run.story; {
			case chance.IntN(3) == 0:
				g.Update(3 * chance.ExpFloat64())
			case s.Waiting() == state.AtMenu:
				_ = s.Pick(chance.IntN(len(s.Options()))) // a disabled one is a turn lost
			case s.Waiting() == state.AtInput:
				_ = s.Answer("")
			default:
				s.Advance()
			}
		}
		if i := slices.IndexFunc(run.shown, func(node int32) bool { return !r.Shown[node] }); i >= 0 {
			t.Fatalf("player %d sees text %d, which is called unreachable", seed, run.shown[i])
		}
	}
}

func TestAgainstBruteForce(t *testing.T) {
	for name, write := range map[string]func(uint64) []string{"dialogue": sketch.RandomDialogue, "StoryFlow": sketch.RandomStoryFlow, "rich": sketch.RandomRich} {
		t.Run(name, func(t *testing.T) {
			proved, trapped, merged, inSets, count := 0, 0, 0, 0, *stories
			if name == "rich" { // brute force takes longer on these
				count /= 3
			}
			for seed := *first; seed < *first+uint64(count); seed++ {
				files := write(seed)
				target := load(t, files...)
				b := bruteForce(target.Project, "")
				for i, limit := range []int{5000, 1 + int(seed%7), 3000} {
					o := Options{MaxStates: limit, patience: 100, handover: math.MaxInt}
					if i == 2 {
						o.handover, o.garbage = -1, 20
					}
					r := explored(t, target, o)
					if why := strings.Join(r.Why, "\n"); strings.Contains(why, "when its picks are replayed") && !r.plan.hasTimers() {
						t.Error(why)
					}
					if r.Complete && i == 2 {
						inSets++
					}
					checkReplays(t, target.Project, r)
					if r.Complete {
						checkProof(t, target.Project, r, b)
					}
					if t.Failed() {
						t.Fatalf("seed %d, with %+v:\n%s", seed, o, strings.Join(files, "\n"))
					}
					if limit == 5000 && r.Complete && r.plan.hasTimers() {
						checkRealPlayers(t, target.Project, r)
					}
					if limit == 5000 && r.Complete && b.finished {
						proved, trapped, merged = proved+1, trapped+min(1, len(b.traps(target.Project))), merged+checkMerges(t, r.plan, b)
					}
				}
				if t.Failed() {
					t.Fatalf("seed %d:\n%s", seed, strings.Join(files, "\n"))
				}
			}
			t.Logf("both finished %d stories, %d of them with traps, and %d merges were tried; sets finished %d", proved, trapped, merged, inSets)
			if min(proved, inSets) < count/3 || merged < count/2 || trapped < count/100 {
				t.Error("that is too few to tell much")
			}
		})
	}
}
