package ir

import "github.com/weft/weft/internal/text"

// TextKey names a translatable text. Part is empty for the text of a line or
// option, and is otherwise made by one of the functions below.
type TextKey struct {
	Node int32 // or None
	Part string
}

// SpeakerKey names a speaker's display name.
func SpeakerKey(name string) TextKey { return TextKey{None, "speaker " + name} }

// ValueKey names a phrase that is a value, by its [Phrase.Key].
func ValueKey(key string) TextKey { return TextKey{None, "value " + key} }

// PromptKey names the prompt of an input.
func PromptKey(prompt string) TextKey { return TextKey{None, "prompt " + prompt} }

// TitleKey names the title of a line.
func TitleKey(node int32) TextKey { return TextKey{node, "title"} }

// BlockKey names a further paragraph of a line.
func BlockKey(node int32, id string) TextKey { return TextKey{node, "block " + id} }

// Catalog is one language's translations and voice clips, already matched to today's nodes.
type Catalog struct {
	Texts  map[TextKey]string
	Voices map[int32]string // by node, the clip's path from the project root
	// Rewrite, if set, makes the language out of the source text, as a pseudo-locale does.
	Rewrite func(*text.Template) *text.Template
}

// Translations returns a text in the languages after the first. Own, if it is
// not nil, gives what the script's own tables have for a language.
func (b *Builder) Translations(key TextKey, source *text.Template, own func(language string) string, parse func(language, src string) *text.Template) []*text.Template {
	var other []*text.Template
	for i := 1; i < len(b.Languages); i++ {
		var t *text.Template
		src := b.Catalogs[i].Texts[key]
		if src == "" && own != nil {
			src = own(b.Languages[i])
		}
		if src != "" {
			t = parse(b.Languages[i], src)
		} else if rewrite := b.Catalogs[i].Rewrite; rewrite != nil {
			t = rewrite(source)
		}
		if t != nil {
			if other == nil {
				other = make([]*text.Template, len(b.Languages)-1)
			}
			other[i-1] = t
		}
	}
	return other
}

// Verbatim is the parse function for a text that has no tags.
func Verbatim(_, src string) *text.Template { return &text.Template{Plain: src} }

// Voices returns a node's clip in each language, or nil if it has none.
func (b *Builder) Voices(node int32) []string {
	var clips []string
	for i := range b.Catalogs {
		if clip := b.Catalogs[i].Voices[node]; clip != "" {
			if clips == nil {
				clips = make([]string, len(b.Catalogs))
			}
			clips[i] = clip
		}
	}
	return clips
}
