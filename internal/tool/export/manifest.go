package export

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // the page's template
	"fmt"
	"html/template"
	"net/url"
)

const indexFile = "index.html"

//go:embed index.html
var indexTemplate string

// manifest is what the page is told of the game. web/player/src/site/manifest.ts describes it.
type manifest struct {
	ID        string             `json:"id"`
	Title     string             `json:"title"`
	Edition   string             `json:"edition"`
	File      string             `json:"file"`
	Start     string             `json:"start"`
	Language  string             `json:"language"`
	Languages []string           `json:"languages"`
	Scripts   []string           `json:"scripts"`
	Media     []string           `json:"media"`
	Needs     []string           `json:"needs"`
	Files     map[string]listing `json:"files"`
	Draft     bool               `json:"draft"`
	Problems  string             `json:"problems"`
}

// listing is how the page finds a file: by itself, with a checksum, or in a pack.
type listing struct {
	Sum      string `json:"sum,omitempty"`
	Pack     string `json:"pack,omitempty"`
	At       int64  `json:"at,omitempty"`
	Size     int64  `json:"size,omitempty"`
	Language string `json:"language,omitempty"`
}

// addIndex completes the manifest from the site's files, and adds the page. Icon is a path in the project, or "".
func (s *Site) addIndex(m manifest, language, icon string) error {
	m.Files = s.pack()
	m.Media = append([]string{}, m.Media...) // a list, even if it is empty
	for name, f := range s.files {
		sum, err := f.sum()
		if err != nil {
			return err
		}
		m.Files[name] = listing{Sum: sum, Language: f.language}
	}
	edition := sha256.Sum256(fmt.Append(nil, m))
	m.Edition = fmt.Sprintf("%x", edition[:6])

	address := func(name string) string {
		if _, found := s.files[name]; !found {
			return ""
		}
		return (&url.URL{Path: name, RawQuery: "v=" + m.Files[name].Sum}).String()
	}
	page := template.Must(template.New(indexFile).Funcs(template.FuncMap{"address": address}).Parse(indexTemplate))
	var index bytes.Buffer
	err := page.Execute(&index, map[string]any{
		"Title": m.Title, "Language": language, "Manifest": m, "Icon": address(gameDir + icon), "Style": address(gameDir + StyleFile),
	})
	s.files[indexFile] = inMemory(index.Bytes(), program)
	return err
}
