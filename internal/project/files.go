package project

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/format"
)

// MaxFiles is the most files that a project folder may hold.
const MaxFiles = 200_000

// ExportMarker is a file by which a folder says that it was made by `weft export`, and is no part of a project around it.
const ExportMarker = ".weft-export"

// LocalesDir holds translations and recording sheets, and no scripts.
const LocalesDir = "locales"

// listFiles returns the project's files, leaving out hidden ones and folders that hold no content.
func listFiles(fsys fs.FS) ([]string, error) {
	var files []string
	var walk func(dir string) error
	walk = func(dir string) error {
		entries, err := fs.ReadDir(fsys, dir)
		if dir != "." && (err != nil || slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ExportMarker })) {
			return nil
		}
		for _, entry := range entries {
			switch name := entry.Name(); {
			case name[0] == '.' || strings.HasPrefix(name, "~$") || name == "node_modules" || name == "__MACOSX":
			case entry.IsDir():
				err = walk(path.Join(dir, name))
			default:
				files = append(files, path.Join(dir, name))
			}
			if err == nil && len(files) > MaxFiles {
				err = diag.Mended(diag.Errorf(diag.Limit, "the folder holds more than %d files", MaxFiles), "give the project a folder of its own")
			}
			if err != nil {
				break
			}
		}
		return err
	}
	err := walk(".")
	if failed := new(fs.PathError); errors.As(err, &failed) {
		err = diag.Errorf(diag.MissingFile, "cannot read the project's folder: %v", failed.Err)
	}
	return files, err
}

// paperwork reports whether a .txt or .json file is one that projects keep beside their scripts.
func paperwork(file string) bool {
	base := path.Base(file)
	lower := strings.ToLower(base)
	stem, _ := format.SplitName(base)
	if slices.Contains([]string{"NOTICE", "NOTICES", "AUTHORS", "CREDITS", "TODO", "OFL", "CONTRIBUTING", "VERSION", "CHANGES"}, stem) ||
		slices.Contains([]string{SettingsFile, "package.json", "package-lock.json", "biome.json", "requirements.txt", "robots.txt", "cmakelists.txt"}, lower) {
		return true
	}
	for _, word := range [...]string{"readme", "license", "licence", "copying", "changelog", "tsconfig", "jsconfig"} {
		if rest, ok := strings.CutPrefix(lower, word); ok && (rest[0] == '.' || rest[0] == '-' || base[:len(word)] == strings.ToUpper(word)) {
			return true
		}
	}
	return strings.HasPrefix(file, LocalesDir+"/") || strings.HasSuffix(lower, ".schema.json")
}
