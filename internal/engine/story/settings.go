package story

import (
	"cmp"
	"strings"

	"golang.org/x/text/language"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// Skip says which lines pass without the player.
type Skip uint8

// The skip modes. Skipping turns itself off at a menu, at an input, and for SkipRead at a line not read before.
const (
	SkipOff Skip = iota
	SkipRead
	SkipAll
)

// SetSkip sets the skip mode. One line passes with each update.
func (t *Teller) SetSkip(mode Skip) { t.skip = mode }

// Skipping returns the skip mode.
func (t *Teller) Skipping() Skip { return t.skip }

// SetAuto makes each whole line advance after so many seconds. 0 turns that off.
func (t *Teller) SetAuto(seconds float64) { t.auto = seconds }

// Auto returns what [Teller.SetAuto] set.
func (t *Teller) Auto() float64 { return t.auto }

// SetTextSpeed changes the option of that name.
func (t *Teller) SetTextSpeed(clustersPerSecond float64) { t.g.Options.TextSpeed = clustersPerSecond }

// SetHeadless changes the option of that name, for a player that replays picks before it hands over.
func (t *Teller) SetHeadless(headless bool) { t.g.Options.Headless = headless }

// SetLanguage switches language, and shows each waiting line and menu again in it. Nothing runs.
func (t *Teller) SetLanguage(code string) error {
	g := t.g
	i, problem := g.Project.LanguageIndex(code)
	if problem != nil && strings.EqualFold(code, ir.PseudoCode) {
		i, g.UsedPseudo = ir.Pseudo, true
	} else if problem != nil {
		return problem
	}
	if problem := g.Project.ReadLanguage(i); problem != nil {
		return problem
	}
	if i == g.Env.Language {
		return nil
	}
	g.Env.Language = i
	t.setPen()
	g.TranslateState()
	for _, s := range t.stories {
		if s.history != nil {
			s.history.Rewrite(g.Translate)
		}
		s.showAgain()
	}
	return nil
}

func (t *Teller) setPen() {
	tag := func(code string) language.Tag {
		if code == "en" { // the pen's default, which needs no parsing
			return language.Tag{}
		}
		return language.Make(code)
	}
	t.pen.Source, t.pen.Language = tag(t.g.Project.Languages[0]), tag(t.g.Language())
}

// Settings is how one story departs from the player's settings. weft.StorySettings describes the fields.
type Settings struct {
	Ambient   bool
	TextSpeed float64
	Auto      float64 // seconds
}

// Settings returns the story's own settings.
func (s *Story) Settings() Settings { return s.own }

// SetSettings replaces them.
func (s *Story) SetSettings(own Settings) {
	var note value.Value
	if own != (Settings{}) {
		note = value.SetField(note, "ambient", value.OfBool(own.Ambient))
		note = value.SetField(note, "text_speed", value.OfNumber(own.TextSpeed))
		note = value.SetField(note, "auto", value.OfNumber(own.Auto))
	}
	s.st.SetNote(state.NoteSettings, note)
	s.readSettings()
}

// readSettings works out what follows from the story's note of its settings, and from its first script.
func (s *Story) readSettings() {
	s.own, s.historyLimit = Settings{}, 0
	if note := s.st.Note(state.NoteSettings); !note.IsNull() {
		s.own = Settings{note.Field("ambient").Bool(), note.Field("text_speed").Float(), note.Field("auto").Float()}
	}
	p := s.g.Project
	if len(s.st.Frames) > 0 && !s.own.Ambient {
		s.historyLimit = max(0, cmp.Or(s.g.Options.History, p.History(p.Units[s.st.Frames[0].Unit])))
	}
}

// textSpeed returns the grapheme clusters that the story types in a second. If it is not above 0, lines are shown whole.
func (s *Story) textSpeed() float64 {
	if s.own.Ambient || s.own.TextSpeed != 0 {
		return s.own.TextSpeed
	}
	return s.g.Options.TextSpeed
}

// AutoDelay returns the seconds after which a whole line advances. If it is not above 0, none does.
func (s *Story) AutoDelay() float64 {
	if s.own.Ambient || s.own.Auto != 0 {
		return s.own.Auto
	}
	return s.teller.auto
}

// skipped reports whether the player is skipping this story.
func (s *Story) skipped() bool { return s.teller.skip != SkipOff && !s.own.Ambient }

// stopSkipping turns skipping off, because the story needs the player's attention.
func (s *Story) stopSkipping() {
	if !s.own.Ambient {
		s.teller.skip = SkipOff
	}
}
