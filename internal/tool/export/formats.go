package export

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/diag"
)

// doubtfulFormats gives the formats that some Safari in use cannot play, each with one that all browsers do.
var doubtfulFormats = map[string]string{".ogg": ".m4a or .mp3", ".opus": ".m4a or .mp3", ".webm": ".mp4"}

func extensionOf(file string) string { return strings.ToLower(path.Ext(file)) }

// withOtherFormats returns the media with every other format of each sound and video, from which the page picks.
// It warns of those that have only a doubtful one.
func withOtherFormats(media []string, index *assets.Index) (all []string, warnings diag.List) {
	doubtful := map[string][]string{} // by extension
	for _, file := range sorted(media) {
		formats := index.Formats(file)
		all = append(append(all, file), formats...)
		safe := func(other string) bool { return doubtfulFormats[extensionOf(other)] == "" }
		if !safe(file) && !slices.ContainsFunc(formats, safe) {
			doubtful[extensionOf(file)] = append(doubtful[extensionOf(file)], file)
		}
	}
	for _, file := range sorted(media) {
		files := doubtful[extensionOf(file)]
		if len(files) == 0 || files[0] != file {
			continue
		}
		which := "this file"
		if len(files) > 1 {
			which = fmt.Sprintf("this file and %d more like it", len(files)-1)
		}
		d := diag.Warnf(diag.BadAsset, "Safari may not play %s, and there is no other format to fall back on", which)
		d.File, d.Mend = file, fmt.Sprintf("put a copy of the same name beside it, as %s", doubtfulFormats[extensionOf(file)])
		warnings = append(warnings, d)
	}
	return sorted(all), warnings
}
