package translate_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/locale/catalog"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/translate"
)

// story is a project on disk, which a test edits as its writer and its translator.
type story struct {
	*testing.T
	dir       string
	extension string // of the German file
}

func newStory(t *testing.T, extension, script string) *story {
	s := &story{t, t.TempDir(), extension}
	s.write("script.txt", script)
	return s
}

// inBothFormats runs a test with a PO file and with a CSV file.
func inBothFormats(t *testing.T, script string, test func(*story)) {
	for _, extension := range []string{locale.PO, locale.CSV} {
		t.Run(extension[1:], func(t *testing.T) { test(newStory(t, extension, script)) })
	}
}

func (s *story) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *story) equal(got, want any) {
	s.Helper()
	if !reflect.DeepEqual(got, want) {
		s.Errorf("got  %#v\nwant %#v", got, want)
	}
}

func (s *story) write(name, text string) {
	file := filepath.Join(s.dir, name)
	s.must(os.MkdirAll(filepath.Dir(file), 0o777))
	s.must(os.WriteFile(file, []byte(text), 0o666))
}

func (s *story) read(name string) string {
	data, err := os.ReadFile(filepath.Join(s.dir, name))
	s.must(err)
	return string(data)
}

func (s *story) replace(name, old, now string) {
	s.Helper()
	if !strings.Contains(s.read(name), old) {
		s.Fatalf("%s has no %q:\n%s", name, old, s.read(name))
	}
	s.write(name, strings.Replace(s.read(name), old, now, 1))
}

func (s *story) open() *translate.Project {
	s.Helper()
	target, err := open.Path(s.dir, project.Options{})
	s.must(err)
	p, err := translate.Open(target)
	s.must(err)
	return p
}

func (s *story) name() string { return "locales/de" + s.extension }

// extract also has GNU gettext judge a PO file.
func (s *story) extract() translate.Progress {
	s.Helper()
	x, err := s.open().Extract("de", s.extension)
	s.must(err)
	if s.extension == locale.PO {
		s.gettext("msgfmt", "--check", "-o", os.DevNull)
	}
	return x.Progress
}

// gettext runs one of GNU gettext's tools on the file, and reports whether it is installed.
func (s *story) gettext(tool string, args ...string) bool {
	if _, err := exec.LookPath(tool); err != nil {
		s.Logf("%s is not installed, so it has not checked the file", tool)
		return false
	}
	if out, err := exec.Command(tool, append(args, filepath.Join(s.dir, s.name()))...).CombinedOutput(); err != nil {
		s.Fatalf("%s: %v\n%s\n%s", tool, err, out, s.read(s.name()))
	}
	return true
}

func (s *story) catalog() *catalog.File {
	f, problems := catalog.ReadPO(os.DirFS(s.dir), s.name())
	if s.extension == locale.CSV {
		f, problems = catalog.ReadCSV(os.DirFS(s.dir), s.name(), catalog.Translations)
	}
	if problems != nil {
		s.Fatal(problems)
	}
	return f
}

// edit changes each entry of the file.
func (s *story) edit(change func(*catalog.Entry)) {
	f := s.catalog()
	for _, e := range f.Entries {
		change(e)
	}
	if s.extension == locale.CSV {
		s.write(s.name(), string(f.CSV(catalog.Translations)))
	} else {
		s.write(s.name(), string(f.PO("", "de")))
	}
}

// shout extracts, and translates everything into capitals.
func (s *story) shout() {
	s.extract()
	s.edit(func(e *catalog.Entry) { e.Translation = strings.ToUpper(e.Source) })
}

func (s *story) entry(source string) *catalog.Entry {
	for _, e := range s.catalog().Entries {
		if e.Source == source {
			return e
		}
	}
	s.Helper()
	s.Fatalf("there is no entry for %q:\n%s", source, s.read(s.name()))
	return nil
}

// play returns the clips, prompts, lines and options of a run that always picks the first option.
func (s *story) play(language string) []string {
	s.Helper()
	p, err := weft.Load(os.DirFS(s.dir), nil)
	s.must(err)
	g := p.NewGame(weft.Options{Headless: true})
	s.must(g.SetLanguage(language))
	run, err := g.Start("")
	s.must(err)
	var shown []string
	for e := range g.Events() {
		switch {
		case e.Kind == weft.EventLine:
			shown = append(shown, strings.TrimPrefix(e.Speaker+": ", ": ")+strings.TrimPrefix(e.Title+"/", "/")+strings.Join(append([]string{e.Text}, e.Blocks...), "/"))
		case e.Kind == weft.EventChoices:
			for _, o := range e.Options {
				shown = append(shown, "* "+o.Text)
			}
			s.must(run.Pick(0))
		case e.Name == "input":
			shown = append(shown, "? "+e.Args.Field("prompt").String())
			s.must(run.Answer("Ada"))
		case e.Name == "voice":
			shown = append(shown, "♪ "+s.read(e.Args.Field("value").String()))
		case e.Problem != nil:
			s.Fatal(e.Problem)
		}
	}
	return shown
}

func (s *story) plays(language string, want ...string) {
	s.Helper()
	s.equal(s.play(language), want)
}
