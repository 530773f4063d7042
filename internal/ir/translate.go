package ir

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/text"
)

// TextKey names a translatable text. Part is empty for the text of a line or
// option, and is otherwise made by one of the functions below.
type TextKey struct {
	Node int32 // or None
	Part string
}

// SpeakerKey names a speaker's display name.
func SpeakerKey(name string) TextKey { return TextKey{None, "speaker " + name} }

// ValueKey names a phrase that is a value, by its [ValuePhrase.Key].
func ValueKey(key string) TextKey { return TextKey{None, "value " + key} }

// PromptKey names the prompt of an input.
func PromptKey(prompt string) TextKey { return TextKey{None, "prompt " + prompt} }

// CaptionKey names a text that players see and no line holds, such as the game's title.
func CaptionKey(text string) TextKey { return TextKey{None, "caption " + text} }

// WordKey names one of the browser player's own words.
func WordKey(key string) TextKey { return TextKey{None, "player " + key} }

// IsCaption reports whether a key was made by [CaptionKey] or [WordKey].
func (k TextKey) IsCaption() bool {
	return k.Node == None && (strings.HasPrefix(k.Part, "caption ") || strings.HasPrefix(k.Part, "player "))
}

// ReasonKey names the reason of a disabled option.
func ReasonKey(node int32) TextKey { return TextKey{node, "reason"} }

// TakeKey names the recording of one of a line's several wordings, counting from 1.
func TakeKey(node int32, n int) TextKey { return TextKey{node, "take " + strconv.Itoa(n)} }

// TitleKey names the title of a line.
func TitleKey(node int32) TextKey { return TextKey{node, "title"} }

// BlockKey names a further paragraph of a line.
func BlockKey(node int32, id string) TextKey { return TextKey{node, "block " + id} }

// Catalog is one language's translations and voice clips, already matched to today's nodes.
type Catalog struct {
	Texts  map[TextKey]Translation
	Voices map[int32][]Clip // by node
	// Rewrite, if set, makes the language out of the source text, as a pseudo-locale does.
	Rewrite func(*text.Template) *text.Template
}

// Translation is a text in another language.
type Translation struct {
	Text   string
	Of     string       // the source text that it was made from; empty if that is sure to be today's
	File   *source.File // where it is written, or nil
	Offset int32
}

// Fits reports whether there is a translation, and today's source text is still what it translates, give or take a correction.
func (t Translation) Fits(src string) bool {
	return t.Text != "" && (t.Of == "" || anchor.Alike(t.Of, src))
}

// Clip is the recording of a line.
type Clip struct {
	Path      string // from the project root
	Actor     string // the [Line.Actor] that it was recorded for
	Words     string // as they are read out
	OfSeveral bool   // it is for one of several wordings
}

// Narrator is the actor of lines that have no speaker.
const Narrator = "narrator"

// Actor returns who says a line: a character's id, else the speaker as it is written, else [Narrator].
func (l *Line) Actor() string {
	if l.Speaker == nil {
		return Narrator
	}
	return cmp.Or(l.Speaker.Character, l.Speaker.Written, Narrator)
}
