package lanes_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// drawer writes a random graph, mostly of arithmetic, whose entities branch apart because each starts from its own position.
type drawer struct {
	*rand.Rand
	lines    []string
	numbers  []string // outputs
	callees  []string
	callable bool
}

func (d *drawer) add(format string, args ...any) string {
	id := fmt.Sprint("n", len(d.lines))
	d.lines = append(d.lines, id+" = "+fmt.Sprintf(format, args...))
	return id
}

func (d *drawer) pick(from ...string) string { return from[d.IntN(len(from))] }

// number returns what feeds a port: a literal, or a wire from new or earlier nodes.
func (d *drawer) number(depth int) string {
	switch roll := d.IntN(10); {
	case roll == 0:
		return "=" + d.pick("0", "1", "-2", "0.5", "7", "1e308")
	case roll == 1 && d.IntN(4) == 0:
		return "<" + d.outside()
	case roll < 4 || depth == 0:
		return "<" + d.pick(d.numbers...)
	}
	kind := d.pick("add", "add", "subtract", "multiply", "divide", "min", "max")
	d.numbers = append(d.numbers, d.add("math.%s a%s b%s", kind, d.number(depth-1), d.number(depth-1))+".result")
	return "<" + d.numbers[len(d.numbers)-1]
}

// outside returns an output that reads beyond the entity: a random number, or a field of one entity for all, or of its own for each.
func (d *drawer) outside() string {
	var entity string
	switch d.IntN(5) {
	case 0, 1:
		return d.add("math.random min=0 max%s", d.number(0)) + ".result"
	case 2:
		entity = d.add("math.add a<%s.entity b=%s", d.add("entity.self"), d.pick("-40", "-1", "0", "1", "3"))
	default:
		entity = d.add("entity.byName name=%s", d.pick("e0", "e70", "e299", "late", "nobody")) + ".entity"
	}
	return d.add("property.get path=Transform.position.%s entity<%s", d.pick("x", "y"), entity) + ".value"
}

func (d *drawer) condition() string {
	return "<" + d.add("compare.%s a%s b%s", d.pick("less", "less", "greater", "equal"), d.number(1), d.number(1))
}

// chain returns the first of some exec nodes that lead to next.
func (d *drawer) chain(length, depth int, next string) string {
	for range length {
		next = d.statement(depth, next)
	}
	return next
}

func wire(pin, to string) string {
	if to == "" {
		return ""
	}
	return pin + ">" + to
}

func (d *drawer) statement(depth int, next string) string {
	then := wire("then", next)
	switch roll := d.IntN(20); {
	case roll < 5 && depth > 0:
		return d.add("flow.branch cond%s %s %s", d.condition(), wire("true", d.chain(d.IntN(3), depth-1, next)), wire("false", d.chain(d.IntN(2), depth-1, next)))
	case roll == 5 && depth > 0: // a loop whose length differs between entities, and may pass the budget
		name := fmt.Sprint("i", depth)
		counter := d.add("var.get name=%s", name) + ".value"
		count := d.add("var.set name=%s value<%s %s", name, d.add("math.add a<%s b=1", counter), wire("then", d.chain(d.IntN(3), depth-1, "")))
		limit := d.add("math.min a%s b=%s", d.number(1), d.pick("4", "9", "60"))
		loop := d.add("flow.while cond<%s body>%s %s", d.add("compare.less a<%s b<%s", counter, limit), count, wire("done", next))
		return d.add("var.set name=%s value=0 then>%s", name, loop)
	case roll < 8 && d.callees != nil:
		call := d.add("graph.call graph=%s x%s %s", d.pick(d.callees...), d.number(1), then)
		d.numbers = append(d.numbers, call+".y")
		return call
	case roll < 10:
		return d.add("property.set path=Transform.position.%s value%s %s", d.pick("x", "y"), d.number(2), then)
	case roll < 13: // now and then, something that lanes leave to the machine
		rare := d.add("compare.less a<%s b=%s", d.add("math.abs a%s", d.pick(d.number(1), "<n2.value", "<n3.value")), d.pick("1", "3"))
		return d.add("flow.branch cond<%s true>%s %s", rare, d.effect(then), wire("false", next))
	}
	return d.add("var.set name=%s value%s %s", d.pick("a", "b"), d.number(3), then)
}

func (d *drawer) effect(then string) string {
	other := d.add("math.add a<%s.entity b=%s", d.add("entity.self"), d.pick("-2", "1", "5")) // a neighbour's handle
	switch roll := d.IntN(14); {
	case roll == 0:
		return d.add("global.set name=level value%s %s", d.number(1), then)
	case roll == 1:
		return d.add("property.set path=Transform.position.x value%s entity<%s %s", d.number(1), other, then)
	case roll == 2:
		return d.add("var.set name=a value<%s.value %s", d.add("property.get path=Transform.position.x entity<%s", other), then)
	case roll == 3:
		return d.add("var.set name=b value<%s %s", d.add("math.random min=0 max=9"), then)
	case roll == 4 && !d.callable:
		return d.add("flow.delay seconds=0.6 %s", then)
	case roll == 5:
		return d.add("property.set path=Transform.position value={} %s", then)
	case roll == 6:
		return d.add("entity.despawn entity<%s %s", other, then)
	case roll == 8:
		return d.add("property.set path=Name.value value=%s %s", d.pick("late", "e70"), then)
	case roll == 9:
		return d.add("entity.spawn prefab=late.esprefab x%s %s", d.number(1), then)
	case roll == 10:
		return d.add("meddle with<%s how=%d %s", other, d.IntN(5), then)
	case roll == 11 && !d.callable:
		return d.add("flow.delay seconds=0.3 %s", then)
	case roll == 7:
		return d.add("property.set path=ScriptGraphAgent.graph value=two.esgraph entity<%s %s", other, then)
	}
	return d.add("debug.log message%s %s", d.number(1), then)
}

func drawGraph(r *rand.Rand, callable bool, callees ...string) string {
	d := &drawer{Rand: r, callees: callees, callable: callable}
	for _, source := range []string{"var.get name=a", "var.get name=b", "property.get path=Transform.position.x", "property.get path=Transform.position.y", "global.get name=level"} {
		d.numbers = append(d.numbers, d.add("%s", source)+".value")
	}
	head := "variables a number 1\nvariables b number\nvariables i1 number\nvariables i2 number\n"
	if callable {
		d.numbers = append(d.numbers, "in.x")
		first := d.chain(1+d.IntN(3), 1, d.add("graph.output y%s", d.number(2)))
		return head + "inputs x number\noutputs y number\nin = graph.input then>" + first + "\n" + strings.Join(d.lines, "\n")
	}
	d.numbers = append(d.numbers, "up.dt", d.add("input.axis negative=ArrowLeft positive=ArrowRight")+".result")
	if d.IntN(4) == 0 {
		d.add("event.update then>%s", d.chain(1, 1, ""))
	}
	d.add("event.on type=poke then>%s", d.chain(1, 1, ""))
	if d.IntN(3) == 0 { // a timer, whose turn may fall among the lanes
		d.add("event.start then>%s", d.add("flow.delay seconds<n3.value then>%s", d.chain(1, 1, "")))
	}
	first := d.chain(2+d.IntN(4), 2, "")
	return head + "up = event.update then>" + first + "\n" + strings.Join(d.lines, "\n")
}

const crowd = 300

func drawScene(r *rand.Rand) string {
	entities, mixed := make([]string, crowd), r.IntN(3)
	for i := range entities {
		graph := "one"
		if mixed > 0 && r.IntN(1+mixed*mixed) == 0 {
			graph = "two"
		}
		if r.IntN(50) == 0 {
			graph = "timed"
		}
		entities[i] = fmt.Sprintf(`{"id": %d, "name": "e%[1]d", "components": [{"type": "Transform", "data": {"position": {"x": %d, "y": %d}}},
{"type": "ScriptGraphAgent", "data": {"graph": "%s.esgraph"}}]}`, i, r.IntN(200)-50, r.IntN(40), graph)
	}
	return `{"entities": [` + strings.Join(entities, ",") + `]}`
}

// meddler returns a verb of a game's own, which reads or changes another entity.
func meddler() *verb.Registry {
	verbs := new(verb.Registry)
	verbs.Add(&verb.Verb{Name: "meddle", Params: verb.Ports("with how"), Effect: verb.Irreversible, Run: func(c *verb.Call) error {
		g := engine.Calling(c)
		row := g.World.Row(c.Args[0].Float())
		switch how := c.Args[1].Int(); {
		case row < 0:
		case how == 0:
			g.Despawn(row)
		case how == 1:
			g.Emit(row, "poke", 0, false)
		case how == 2:
			g.EditWorld().SetKey("ArrowRight", row%2 == 0)
		case how == 3:
			_ = g.SetVariable(row, "a", value.OfNumber(5)) // it may have no graph yet
		default:
			g.Tell(event.Log).Text = g.Variables(row).String()
		}
		return nil
	}})
	return verbs
}

// run returns every event of some ticks and then the whole state, and how many turns were taken in lanes.
// A project that is lowered for debugging yields at each node, so none of its turns is.
func run(t *testing.T, files []string, singly bool) (log []string, inLanes int) {
	p, err := engine.Load(sketch.Folder(files...), project.Options{Debug: singly, Verbs: meddler()})
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range p.Findings {
		if d.Code != "unreachable" {
			t.Fatal(d)
		}
	}
	g := engine.New(p, engine.Options{Limits: project.Limits{Steps: 150, GraphDepth: 3, Entities: 2 * crowd}})
	if err := g.LoadScene("scene.esscene"); err != nil {
		t.Fatal(err)
	}
	for tick := range 8 {
		g.World.SetKey("ArrowRight", tick%3 == 1)
		g.Tick(0.25 + float64(tick/6)/8)
		for e := g.Next(); e != nil; e = g.Next() {
			log = append(log, fmt.Sprint(tick, e.Kind, e.Entity, e.Node, e.Text, e.Problem))
		}
	}
	save, err := g.Save()
	if err != nil {
		t.Fatal(err)
	}
	return append(log, strings.Split(string(save), `"name"`)...), g.InLanes()
}

func TestLanesChangeNothing(t *testing.T) {
	const seeds = 100
	gained := 0
	for seed := uint64(1900); seed < 1900+seeds; seed++ { // in 1948, some lanes lack the frames of two nested calls
		r := rand.New(rand.NewPCG(seed, 2))
		files := []string{
			"weft.json", `{"variables": {"level": 2}}`, "scene.esscene", drawScene(r),
			"one.esgraph", drawGraph(r, false, "outer.esgraph", "inner.esgraph"), "two.esgraph", drawGraph(r, false, "inner.esgraph"),
			"late.esprefab", sketch.Prefab("late", "two.esgraph"),
			"timed.esgraph", "start = event.start then>wait\nwait = flow.delay seconds=0.4 then>move\nmove = property.set path=Transform.position.x value<roll then>wait\nroll = math.random max=50",
			"outer.esgraph", drawGraph(r, true, "inner.esgraph", "inner.esgraph", "outer.esgraph"), "inner.esgraph", drawGraph(r, true),
		}
		want, _ := run(t, files, true)
		got, inLanes := run(t, files, false)
		if !slices.Equal(got, want) {
			at := 0
			for at < min(len(got), len(want))-1 && got[at] == want[at] {
				at++
			}
			t.Fatalf("seed %d: in lanes\n%s\nsingly\n%s", seed, got[at], want[at])
		}
		if inLanes > crowd {
			gained++
		}
	}
	if gained < seeds/2 {
		t.Errorf("lanes ran in only %d of %d worlds", gained, seeds)
	}
}
