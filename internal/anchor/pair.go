package anchor

import (
	"slices"
	"strings"
)

// PairWords gives each of a line's wordings the thing that was made for it, or nil. That is one with the same words, or
// else, after a correction, the only one left that is like it. Wordings of one line are often alike, so it does not choose among several.
func PairWords[T any](wordings []string, things []T, words func(T) string) []*T {
	paired, taken := make([]*T, len(wordings)), make([]bool, len(things))
	for i, wording := range wordings {
		for j := range things {
			if paired[i] == nil && !taken[j] && slices.Equal(strings.Fields(words(things[j])), strings.Fields(wording)) {
				paired[i], taken[j] = &things[j], true
			}
		}
	}
	var likes [][2]int
	ofWording, ofThing := map[int]int{}, map[int]int{}
	for i, wording := range wordings {
		for j := range things {
			if paired[i] == nil && !taken[j] && Alike(words(things[j]), wording) {
				likes = append(likes, [2]int{i, j})
				ofWording[i]++
				ofThing[j]++
			}
		}
	}
	for _, pair := range likes {
		if ofWording[pair[0]] == 1 && ofThing[pair[1]] == 1 {
			paired[pair[0]] = &things[pair[1]]
		}
	}
	return paired
}
