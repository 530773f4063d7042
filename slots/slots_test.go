package slots

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSlotsAreApartFromMarksAndSettings(t *testing.T) {
	s := At(filepath.Join(t.TempDir(), "game"))
	if list, err := s.List(); list != nil || err != nil {
		t.Fatalf("an empty store lists %v, %v", list, err)
	}
	if marks, err := s.ReadMarks(); marks != nil || err != nil {
		t.Fatalf("an empty store has marks %q, %v", marks, err)
	}
	must(t, errors.Join(s.Save("Read", []byte("a")), s.Save("第一章", []byte("b")), s.SetReadMarks([]byte("marks")), s.SetSettings([]byte("settings"))))
	must(t, os.Chtimes(filepath.Join(s.Dir(), "saves", "read.json"), time.Time{}, time.Now().Add(-time.Hour)))
	if list, _ := s.List(); len(list) != 2 || list[0].Name != "第一章" || list[1].Name != "read" {
		t.Errorf("slots: %v", list)
	}
	save, _ := s.Load("READ")
	must(t, errors.Join(s.Delete("read"), s.Delete("read")))
	marks, _ := s.ReadMarks()
	settings, _ := s.Settings()
	if got := fmt.Sprintf("%s %s %s", save, marks, settings); got != "a marks settings" {
		t.Errorf("read back %q", got)
	}
	if _, err := s.Load("read"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an empty slot gives %v", err)
	}
}

func TestNamesStayInTheFolder(t *testing.T) {
	s := At(t.TempDir())
	for _, name := range []string{"", "..", "../settings", `a\b`, "a:b", "NUL", "com1", "a b", "a\n"} {
		if s.Save(name, nil) == nil {
			t.Errorf("%q was taken as a name", name)
		}
	}
}

func TestEachGameKeepsItsFolder(t *testing.T) {
	data := t.TempDir()
	t.Setenv("XDG_DATA_HOME", data)
	for game, want := range map[string]string{"The Last Ferry": "the-last-ferry-cf5052a5", "the last ferry": "the-last-ferry-6c764af3", "../..": "0cfd1c96", "渡し舟": "渡し舟-725d762e"} {
		s, err := Open(game)
		must(t, err)
		if s.Dir() != filepath.Join(data, "weft", want) {
			t.Errorf("%q is kept in %s", game, s.Dir())
		}
	}
}

const saveSize = 1 << 20

// TestMain lets the test binary stand in for a game that saves without pause.
func TestMain(m *testing.M) {
	for dir, n := os.Getenv("SLOTS_TEST_SAVER"), byte(0); dir != ""; n++ {
		if At(dir).Save("auto", bytes.Repeat([]byte{n}, saveSize)) != nil {
			os.Exit(1)
		}
		fmt.Println("saved")
	}
	os.Exit(m.Run())
}

func TestAKillInMidSaveLeavesAWholeSave(t *testing.T) {
	s := At(t.TempDir())
	for round := range 12 {
		saver := exec.Command(os.Args[0])
		saver.Env = append(os.Environ(), "SLOTS_TEST_SAVER="+s.Dir())
		out, err := saver.StdoutPipe()
		must(t, err)
		must(t, saver.Start())
		_, err = bufio.NewReader(out).ReadString('\n')
		time.Sleep(time.Duration(round) * 300 * time.Microsecond)
		must(t, errors.Join(err, saver.Process.Kill()))
		_ = saver.Wait() // it was killed
		save, err := s.Load("auto")
		must(t, err)
		if len(save) != saveSize || bytes.Count(save, save[:1]) != saveSize {
			t.Fatalf("round %d left a torn save of %d bytes", round, len(save))
		}
		if list, _ := s.List(); len(list) != 1 {
			t.Fatalf("round %d left the slots %v", round, list)
		}
	}
}

func TestDetailsTravelWithTheirSave(t *testing.T) {
	store, save := At(t.TempDir()), `{"format":"weft-save",`+"\n"+`"version":1}`
	details := Details{Label: "The \"inn\",\nat night", Picture: []byte{0, 1, 255}, PlayTime: 90 * time.Minute}
	if err := errors.Join(store.SaveWith("a", []byte(save), details), store.Save("b", []byte(save))); err != nil {
		t.Fatal(err)
	}
	list, _ := store.List()
	for _, slot := range list {
		want := map[string]Details{"a": details}[slot.Name]
		loaded, _ := store.Load(slot.Name)
		picture, err := store.Picture(slot.Name)
		if err != nil || string(loaded) != save || slot.Label != want.Label || slot.PlayTime != want.PlayTime || string(picture) != string(want.Picture) {
			t.Errorf("%+v has the save %q and the picture %v: %v", slot, loaded, picture, err)
		}
	}
	file, _ := os.ReadFile(filepath.Join(store.Dir(), "saves", "a.json"))
	if len(list) != 2 || !json.Valid(file) {
		t.Errorf("there are %d slots, and the first is %s", len(list), file)
	}
}
