package locale_test

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/project"
)

// translated returns a project of one script, with pairs of a source text and its translation.
func translated(t *testing.T, language, script string, pairs ...string) *weft.Project {
	var po strings.Builder
	for pair := range slices.Chunk(pairs, 2) {
		fmt.Fprintf(&po, "msgid %q\nmsgstr %q\n\n", pair[0], pair[1])
	}
	p, err := weft.Load(fstest.MapFS{"script.txt": {Data: []byte(script)}, "locales/" + language + ".po": {Data: []byte(po.String())}}, nil)
	must(t, err)
	return p
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, p *weft.Project, language string, o weft.Options) (*weft.Game, *weft.Story) {
	g := p.NewGame(o)
	must(t, g.SetLanguage(language))
	s, err := g.Start("")
	must(t, err)
	return g, s
}

// pull returns the lines, options and sounds that are waiting.
func pull(g *weft.Game) []string {
	var seen []string
	for e := range g.Events() {
		switch e.Kind {
		case weft.EventLine:
			seen = append(seen, e.Text)
		case weft.EventChoices:
			seen = append(seen, "* "+e.Options[0].Text)
		case weft.EventCommand:
			seen = append(seen, fmt.Sprint(e.Args.Field("value"), "@", e.At))
		case weft.EventWarning, weft.EventError:
			seen = append(seen, e.Problem.Error())
		}
	}
	return seen
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

const rolling = "Roll[sfx a] {random(100, 999)}[sfx b] now[sfx c].\n* Take {random(100, 999)}\nThen {random(100, 999)}.\n"

func rollingProject(t *testing.T) *weft.Project {
	return translated(t, "de", rolling,
		"Roll{@c1} {random(100, 999)}{@c2} now{@c3}.", "{@c1}Jetzt wird es eine {random(100, 999)},{@c2} oder{@c3}?",
		"Take {random(100, 999)}", "{random(100, 999)} nehmen")
}

func TestSwitchingAtAnyMomentRunsNothingTwice(t *testing.T) {
	p := rollingProject(t)
	run := func(switches ...int) (sounds string, save []byte) {
		g, s := start(t, p, "en", weft.Options{Seed: 3, TextSpeed: 10})
		for step := 0; step < 60; step++ {
			if i := slices.Index(switches, step); i >= 0 {
				must(t, g.SetLanguage([]string{"de", "en"}[i%2]))
			}
			g.Update(100 * time.Millisecond)
			for _, seen := range pull(g) {
				if name, _, isSound := strings.Cut(seen, "@"); isSound {
					sounds += name
				}
			}
			if line, _ := s.Line(); !strings.HasPrefix(line.Text, s.Typed()) {
				t.Fatalf("%q is typed of %q", s.Typed(), line.Text)
			}
		}
		must(t, s.Pick(0))
		pull(g)
		s.Advance()
		pull(g)
		save, err := g.Save()
		must(t, err)
		return sounds, save
	}
	_, want := run()
	for at := range 40 {
		for _, switches := range [][]int{{at}, {at, at + 1}, {at, at + 7, at + 9}} {
			if sounds, save := run(switches...); sounds != "abc" || string(save) != string(want) {
				t.Fatalf("switching at %v plays %q, and saves\n%s\nnot\n%s", switches, sounds, save, want)
			}
		}
	}
}

func TestMenuBacklogAndSavesFollowTheLanguage(t *testing.T) {
	p := rollingProject(t)
	g, _ := start(t, p, "en", weft.Options{})
	english := pull(g)
	roll, take := english[0][5:8], english[4][7:]
	want := []string{"Jetzt wird es eine " + roll + ", oder?", "* " + take + " nehmen"}
	save, err := g.Save()
	must(t, err)
	must(t, g.SetLanguage("DE"))
	expect(t, pull(g), want...)
	expect(t, []string{g.Backlog()[0].Text}, want[0])

	other, _ := start(t, p, "de", weft.Options{Seed: 9})
	must(t, other.Load(save))
	expect(t, pull(other), want...)
}

func TestTranslationsCannotChangeThePlot(t *testing.T) {
	const source = "Aa{@c1}bb{@c2}cc"
	for translation, c := range map[string]struct{ finding, shown string }{
		"{@c1}X{@c2}YZ":                     {"", "XYZ a@0 b@1"},
		"X{@c1}{@c2}{gold}":                 {"", "X5 a@1 b@1"},
		"X{@c1}YZ":                          {"drops, repeats or reorders", "XYZ a@1 b@3"},
		"XYZ":                               {"drops, repeats or reorders", "XYZ a@3 b@3"},
		"X{@c2}Y{@c1}Z":                     {"drops, repeats or reorders", "XYZ a@1 b@2"},
		"{@c1}X{@c1}Y{@c2}Z{@c9}":           {"drops, repeats or reorders", "XYZ a@0 b@1"},
		"{@c1}{@c2}{random(1, 6)}":          {"which has an effect", "Aabbcc a@2 b@4"},
		"{@c1}{@c2}{round(gold / 2)}":       {"", "3 a@0 b@0"},
		"{@c1}{@c2}{min()}":                 {"not a call that a translation may make", "Aabbcc a@2 b@4"},
		`{@c1}{@c2}X{@plural gold one="Y"}`: {"shows nothing for some numbers", "X a@0 b@0"},
		"{@c1}{@c2}{gold +}":                {"has a mistake", "Aabbcc a@2 b@4"},
		"{@c1}{@c2}{@colour=red}XY":         {"has a mistake", "Aabbcc a@2 b@4"},
	} {
		p := translated(t, "de", "[gold = 5]\nAa[sfx a]bb[sfx b]cc\n", source, translation)
		found := p.Problems()
		if c.finding == "" && found != nil || c.finding != "" && (len(found) != 1 || found[0].Code != "translation" ||
			found[0].Place() != "locales/de.po:2:1" || !strings.Contains(found[0].Message, "script.txt:2") || !strings.Contains(found[0].Message, c.finding)) {
			t.Errorf("%s: %v", translation, found)
		}
		for _, speed := range []float64{0, 3} {
			g, _ := start(t, p, "de", weft.Options{TextSpeed: speed})
			seen := pull(g)
			for range 20 {
				g.Update(time.Second / 4)
				seen = append(seen, pull(g)...)
			}
			expect(t, seen, strings.Fields(c.shown)...)
		}
	}
}

func TestATranslatedVariableNameIsReported(t *testing.T) {
	p := translated(t, "de", "[coins = 2]\n{coins} coins", "{coins} coins", "{Münzen} Münzen")
	if found := p.Problems(); len(found) != 1 || !strings.Contains(found[0].Message, "has {Münzen} in place of {coins}") {
		t.Errorf("%v", found)
	}
	g, _ := start(t, p, "de", weft.Options{})
	expect(t, pull(g), "2 coins")
}

func TestPluralsFollowCLDR(t *testing.T) {
	const source, forms = `{@plural n one="coin" other="coins"}`, `{@plural n zero="zero" one="one" two="two" few="few" many="many" other="other"}`
	for language, want := range map[string]string{ // for 0, 1, 2, 5, 11, 21, 22, 100 and 1.5
		"ru":    "many one few many many one few many other",
		"pl":    "many one few many many many few many other",
		"ar":    "zero one two few many many many other other",
		"fr":    "one one other other other other other other one",
		"pt_BR": "one one other other other other other other one",
		"de-AT": "other one other other other other other other other",
		"ja":    "other other other other other other other other other",
	} {
		p := translated(t, language, source, source, forms)
		var got []string
		for _, n := range []float64{0, 1, 2, 5, 11, 21, 22, 100, 1.5} {
			g, _ := start(t, p, language, weft.Options{})
			must(t, g.Set("n", n))
			got = append(got, pull(g)...)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: %s", language, got)
		}
	}
}

func TestUntranslatedTextKeepsTheSourcesPlurals(t *testing.T) {
	g, _ := start(t, translated(t, "ja", `{@plural 1 one="# coin" other="# coins"}`), "ja", weft.Options{})
	expect(t, pull(g), "1 coin")
}

func TestATranslationMayAddASelect(t *testing.T) {
	p := translated(t, "fr", "[who = \"she\"]\nReady?", "Ready?", `{@select who she="Prête" other="Prêt"} ?`)
	g, _ := start(t, p, "fr", weft.Options{})
	expect(t, pull(g), "Prête ?")
}

func TestPseudoLocale(t *testing.T) {
	fsys := fstest.MapFS{"script.txt": {Data: []byte("[who = \"Ada\"]\nHi[sfx a] {who}, {@plural 1 one=\"# cat\" other=\"# cats\"}\n* Wait")}}
	for range 2 { // and then from its table
		o := project.Options{Locales: locale.LoadWithPseudo}
		if len(fsys) > 1 {
			o.Locales = locale.Load
		}
		p, err := engine.Load(fsys, o)
		must(t, err)
		g := (*weft.Game)(engine.New(p, engine.Options{}).Handle())
		must(t, g.SetLanguage(locale.Pseudo))
		must(t, g.Begin())
		expect(t, pull(g), "[Ĥî Ada, 1 çåţ ···]", "a@3", "* [Ŵåîţ ·]")
		tables, _ := locale.Tables(p)
		for name, data := range tables {
			fsys[name] = &fstest.MapFile{Data: data}
		}
	}
}

func TestStrayFilesAreReported(t *testing.T) {
	p, err := weft.Load(fstest.MapFS{"script.txt": {Data: []byte("Hi.")}, "locales/de (1).po": {}, "locales/en.po": {}, "locales/fr.table": {Data: []byte(`{"weft_table":2}`)}}, nil)
	must(t, err)
	var files []string
	for _, d := range p.Problems() {
		files = append(files, d.File)
	}
	expect(t, files, "locales/de (1).po", "locales/en.po", "locales/fr.table")
}

func TestTheBrowserBuildHasNoCatalogCode(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "../..")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.Output()
	must(t, err)
	if deps := string(out); !strings.Contains(deps, "internal/locale\n") || strings.Contains(deps, "encoding/csv") || strings.Contains(deps, "locale/catalog") {
		t.Errorf("it imports:\n%s", deps)
	}
}
