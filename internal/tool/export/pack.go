package export

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"
)

// What itch.io takes in an HTML project.
const (
	mostFiles   = 1000
	longestPath = 240         // characters
	largestFile = 200_000_000 // bytes
	largestSite = 500_000_000
)

const (
	// smallestPack is in bytes. A pack is fetched whole, so packs are as small as the limit on files allows.
	smallestPack = 1 << 19
	largestPack  = 1 << 25
	// unlisted is the files that are added after packing: the page, and a folder's marker.
	unlisted = 2
)

// pack joins small media into packs if the site has too many files, and media whose paths are too long.
// It returns where each packed file went.
func (s *Site) pack() map[string]listing {
	names := slices.DeleteFunc(s.Names(), func(name string) bool { return s.files[name].role != medium })
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(s.files[a].language, s.files[b].language) })

	var groups [][]string
	for size := int64(0); size <= largestPack; size = max(2*size, smallestPack) {
		groups = s.group(names, size)
		count := len(s.files) + unlisted
		for _, group := range groups {
			count -= len(group) - 1
		}
		if count <= mostFiles {
			break
		}
	}

	listed := map[string]listing{}
	for i, group := range groups {
		packName := fmt.Sprintf("packs/%d.bin", i+1)
		pack := file{role: medium, language: s.files[group[0]].language}
		for _, name := range group {
			part := s.files[name]
			listed[name] = listing{Pack: packName, At: pack.size, Size: part.size, Language: part.language}
			pack.parts = append(pack.parts, part)
			pack.size += part.size
			delete(s.files, name)
		}
		s.files[packName] = pack
	}
	return listed
}

// group returns packs of up to size bytes, each of one language. Neighbours by name go together,
// since those are likely to be needed together.
func (s *Site) group(names []string, size int64) (groups [][]string) {
	var filled int64
	for _, name := range names {
		f := s.files[name]
		if f.size >= size && !tooLong(name) {
			continue
		}
		last := len(groups) - 1
		if last < 0 || filled+f.size > size || s.files[groups[last][0]].language != f.language {
			groups, filled, last = append(groups, nil), 0, last+1
		}
		groups[last] = append(groups[last], name)
		filled += f.size
	}
	return groups
}

func tooLong(name string) bool { return utf8.RuneCountInString(name) > longestPath }

// LimitsPassed says in what ways the site is more than itch.io takes.
func (s *Site) LimitsPassed() []string {
	var passed []string
	var total int64
	for _, name := range s.Names() {
		size := s.files[name].size
		total += size
		if size > largestFile {
			passed = append(passed, fmt.Sprintf("%s is %d MB, and a file may be %d MB", name, megabytes(size), megabytes(largestFile)))
		}
		if tooLong(name) {
			passed = append(passed, fmt.Sprintf("the path %s is longer than %d characters", name, longestPath))
		}
	}
	if len(s.files) > mostFiles {
		passed = append(passed, fmt.Sprintf("it has %d files with its pictures and sounds packed, and may have %d", len(s.files), mostFiles))
	}
	if total > largestSite {
		passed = append(passed, fmt.Sprintf("it is %d MB in all, and may be %d MB", megabytes(total), megabytes(largestSite)))
	}
	return passed
}

// megabytes rounds up, so that a size past a limit never reads as the limit.
func megabytes(size int64) int64 { return (size + 999_999) / 1e6 }
