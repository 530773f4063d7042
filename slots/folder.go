package slots

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"
)

// dataDir returns where the system keeps what programs store for this user.
func dataDir() (string, error) {
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir() // there, data and settings share a folder
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// folderName makes a name that a player can recognise, that every file system
// takes, and that two games do not share. Changing it would orphan every save.
func folderName(game string) string {
	const longest = 40
	words := strings.FieldsFunc(strings.ToLower(game), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	readable := []rune(strings.Join(words, "-"))
	sum := sha256.Sum256([]byte(game))
	return strings.TrimPrefix(fmt.Sprintf("%s-%x", string(readable[:min(len(readable), longest)]), sum[:4]), "-")
}
