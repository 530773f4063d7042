package catalog

import (
	"encoding/csv"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
)

func read(name, text string) (*File, diag.List) {
	fsys := fstest.MapFS{name: {Data: []byte(text)}}
	if strings.HasSuffix(name, ".po") {
		return ReadPO(fsys, name)
	}
	return ReadCSV(fsys, name, Translations)
}

func rows(f *File) [][3]string {
	var all [][3]string
	for _, e := range f.Entries {
		all = append(all, [3]string{e.ID, e.Source, e.Translation})
	}
	return all
}

var awkward = []string{
	"=1+1", "+1", "-Hello", "@home", "'=quoted", "''@twice", "'Tis", "'90s", " =spaced", "\t=tab", "＝wide", "007", "1/2", "TRUE",
	`"quoted", and; more`, "two\nlines", "ends\n", `back\slash\n`, "日本語 🙂", "# not a comment", "\x01", " lead and trail ",
}

func TestAwkwardTextComesBackUnchanged(t *testing.T) {
	f := new(File)
	for _, s := range awkward {
		f.Entries = append(f.Entries, &Entry{ID: "id", Source: s, Translation: s, Previous: s, Review: true, Obsolete: len(s)%2 == 0})
	}
	for name, data := range map[string][]byte{"a.po": f.PO("", "de"), "a.csv": f.CSV(Translations)} {
		back, problems := read(name, string(data))
		if problems != nil || !reflect.DeepEqual(rows(back), rows(f)) {
			t.Fatalf("%s: %v\n%q", name, problems, rows(back))
		}
		for i, e := range back.Entries {
			if e.Previous != awkward[i] || !e.Review || e.Obsolete != f.Entries[i].Obsolete {
				t.Errorf("%s: %+v", name, e)
			}
		}
	}
}

func TestNoCellIsAFormula(t *testing.T) {
	f := new(File)
	for _, s := range awkward {
		f.Entries = append(f.Entries, &Entry{ID: s, Source: s, Translation: s, Comment: s, Speaker: s, Place: s, Context: []string{s}, Extra: map[string]string{"x": s}})
	}
	all, err := csv.NewReader(strings.NewReader(string(f.CSV(Translations)))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range all {
		for _, cell := range row {
			cell = strings.TrimSpace(cell)
			if cell != "" && strings.ContainsAny(cell[:1], "=+-@") || cell == "007" || cell == "TRUE" {
				t.Errorf("the cell %q is not guarded", cell)
			}
		}
	}
}

func TestCSVAsSpreadsheetsSaveIt(t *testing.T) {
	const plain = "id,source,translation\na,\"Yes, sir\",Ja; Herr\nb,'-Hm,\"Zwei\nZeilen\"\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("id\tsource\ttranslation\r\na\tYes, sir\tJa; Herr\r\nb\t'-Hm\t\"Zwei\nZeilen\"\r\n")
	want := [][3]string{{"a", "Yes, sir", "Ja; Herr"}, {"b", "-Hm", "Zwei\nZeilen"}}
	for name, text := range map[string]string{
		"plain":           plain,
		"mark and CRLF":   "\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"semicolons":      "id;source;translation\na;Yes, sir;\"Ja; Herr\"\nb;-Hm;\"Zwei\nZeilen\"",
		"sep line":        "sep=;\nid;source;translation\na;Yes, sir;\"Ja; Herr\"\nb;-Hm;\"Zwei\nZeilen\"",
		"spaced":          "id, source, translation\na, \"Yes, sir\", Ja; Herr\nb, '-Hm, \"Zwei\nZeilen\"\n",
		"Unicode text":    utf16,
		"reordered":       "Translation , ID,notes,SOURCE\nJa; Herr,a,x,\"Yes, sir\"\n\"Zwei\nZeilen\",b ,,-Hm\n",
		"blank rows":      "My \"game\",,\n,,\n\n" + strings.Replace(plain, "\nb,", "\n,,\n\n , ,\nb,", 1) + ",,\n",
		"trailing commas": "id,source,translation,,\na,\"Yes, sir\",Ja; Herr,,,\nb,'-Hm,\"Zwei\nZeilen\",,\n",
	} {
		f, problems := read("a.csv", text)
		if problems != nil || !reflect.DeepEqual(rows(f), want) {
			t.Errorf("%s: %v %q", name, problems, rows(f))
		}
		if again, problems := read("a.csv", string(f.CSV(Translations))); problems != nil || !reflect.DeepEqual(rows(again), want) || again.comma != f.comma {
			t.Errorf("%s, written again: %v %q", name, problems, rows(again))
		}
	}
}

func TestMistakesAreNamedAndPlaced(t *testing.T) {
	const head, entry = "id,source,translation\n", "msgid \"a\"\nmsgstr \"b\"\n\n"
	for _, c := range [][3]string{
		{"a.csv", "id,source,German\n", `a.csv:1:1: there is no column headed "translation"`},
		{"a.csv", "id,source,translation,Source\n", `two columns are headed "source"`},
		{"a.csv", head + "a,b,c\n\na,Yes, sir,Ja\n", "a.csv:4:1: this row has 4 cells"},
		{"a.csv", head + "a,b,\"cut\nshort", "a.csv:2:1: the quotes in this row do not match"},
		{"a.csv", head + "a,b,Gr\xfc\xdfe\n", `a.csv:2:7: this character is not UTF-8 (save it as "CSV UTF-8")`},
		{"a.csv", head + "a,-Hi,#NAME?\n", "took this translation for a formula"},
		{"a.po", entry + "msgid \"c\"\nmsgstr \"say \"no\"\"\n", "a.po:5:1: there is more after the closing quote"},
		{"a.po", entry + "msgid \"c\"\nmsgstr “d”\n", "a.po:5:1: a string in straight quotes"},
		{"a.po", entry + "msgid \"c\"\nmsgstr \"d\n", "a.po:5:1: this string is never closed"},
		{"a.po", entry + "msgid \"c\"\n", "a.po:4:1: this entry has no msgstr"},
		{"a.po", entry + "msgid \"c\"\nmsgstr \"\\{\"\n", "backslash"},
		{"a.po", entry + "msgid \"c\"\nmsgid_plural \"d\"\nmsgstr[0] \"e\"\n", "a.po:5:1: Weft does not use gettext's plural entries"},
		{"a.po", "<<<<<<< HEAD\n" + entry, "merge conflict"},
	} {
		if _, problems := read(c[0], c[1]); len(problems) != 1 || !strings.Contains(problems.Error(), c[2]) {
			t.Errorf("%q gives %q, want %q", c[1], problems, c[2])
		}
	}
}

// Anchors are in translators' files, so what an earlier release wrote must keep its meaning.
func TestStoredAnchor(t *testing.T) {
	const stored = "w1AAAEAQAAPlCwAQAAAADz0MHoqO10ANOb_Rv46LplajIZnA pier"
	r := DecodeAnchor(stored).First
	if r == nil || r.Label != "pier" || r.Fingerprint != anchor.Hash("Mind the left oar. It has opinions.") || len(r.Before) != 4 || len(r.After) != 1 {
		t.Errorf("%+v", r)
	}
	for cut := range strings.Index(stored, " ") {
		if DecodeAnchor(stored[:cut]).First != nil {
			t.Errorf("%q was read", stored[:cut])
		}
	}
}

// What is read without a problem can be written and read again, with no entry lost.
func FuzzRead(f *testing.F) {
	f.Add("# c\n#, fuzzy\n#| msgid \"p\"\nmsgctxt \"a\"\nmsgid \"b\"\nmsgstr \"\"\n\"c\\n\"\n\n#~ msgid \"d\"\n#~ msgstr \"e\"\n")
	f.Add("title\nid;source;translation;x\na;\"b;\";'=c;d\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.po", "a.csv"} {
			file, problems := read(name, text)
			if problems != nil {
				continue
			}
			data := file.CSV(Translations)
			if name == "a.po" {
				data = file.PO("", "de")
			}
			if again, problems := read(name, string(data)); problems != nil || len(again.Entries) != len(file.Entries) {
				t.Fatalf("%v\n%s", problems, data)
			}
		}
	})
}

func TestSpreadsheetErrorsInAnyLanguage(t *testing.T) {
	for cell, spoilt := range map[string]bool{
		"#NAME?": true, "#NOM?": true, "#¿NOMBRE?": true, "#ИМЯ?": true, "#WERT!": true, "#¡VALOR!": true, "#DIV/0!": true, "#N/A": true, "#NÉV?": true, "#名前?": true,
		"Err:508": true, "Fehler:509": true, "Err :510": true, "#1 fan!": false, "#Hallo!": false, "Zimmer: 501": false,
	} {
		if _, problems := read("a.csv", "id,source,translation\na,- Hello,"+cell); (problems != nil) != spoilt {
			t.Errorf("%s: %v", cell, problems)
		}
	}
	if _, problems := read("a.csv", "id,source,translation\na,#HELP!,#HILFE!"); problems != nil {
		t.Error(problems)
	}
}

func TestEscapesOfC(t *testing.T) {
	f, problems := read("a.po", `msgid "a"`+"\n"+`msgstr "\33[1m\0331\7\x41\xa!\303\251\'\?\a"`)
	if problems != nil || f.Entries[0].Translation != "\x1b[1m\x1b1\aA\n!é'?\a" {
		t.Errorf("%v %q", problems, rows(f))
	}
}
