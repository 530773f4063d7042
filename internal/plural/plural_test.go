package plural

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/text/language"
)

func TestRulesThatHaveChanged(t *testing.T) {
	for _, c := range [][3]string{
		{"mk", "11", "other"}, {"mk", "21", "one"}, {"he", "20", "other"}, {"mt", "2", "two"}, {"fr", "1000000", "many"}, {"fr", "1.5", "one"},
		{"pt-BR", "0", "one"}, {"pt-PT", "0", "other"}, {"sr-Latn", "22", "few"}, {"ru", "1000000000000000000001", "one"}, {"en", "1000000000000000000001", "other"},
	} {
		if got := For(language.Make(c[0])).Cardinal([]byte(c[1])); got != c[2] {
			t.Errorf("%v: got %s", c, got)
		}
	}
}

const askIntl = `
const numbers = [1000, 1001, 1011, 21000, 100000, 1000000, 1000001, 2000000, 0.1, 0.5, 0.11, 0.21, 1.1, 1.5, 2.3, 10.12, 11.01, 101.125];
for (let n = 0; n < 130; n++) numbers.push(n);
const letters = [..."abcdefghijklmnopqrstuvwxyz"];
const codes = letters.flatMap(a => letters.flatMap(b => ["", ...letters].map(c => a + b + c)));
const forms = {};
for (const code of Intl.PluralRules.supportedLocalesOf([...codes, "pt-PT"]))
  forms[code] = ["cardinal", "ordinal"].map(type => { const rules = new Intl.PluralRules(code, {type}); return numbers.map(n => rules.select(n)) });
console.log(JSON.stringify({cldr: process.versions.cldr, numbers: numbers.map(String), forms}));`

func TestAgainstNode(t *testing.T) {
	out, err := exec.Command("node", "-e", askIntl).Output()
	if err != nil {
		t.Skip("this needs Node:", err)
	}
	var intl struct {
		CLDR    string
		Numbers []string
		Forms   map[string][2][]string
	}
	if err := json.Unmarshal(out, &intl); err != nil || len(intl.Forms) < 200 {
		t.Fatalf("%d locales: %v", len(intl.Forms), err)
	}
	if !strings.HasPrefix(intl.CLDR, CLDR+".") {
		t.Skipf("Node has CLDR %s, and the rules are of %s", intl.CLDR, CLDR)
	}
	for code, want := range intl.Forms {
		for i, n := range intl.Numbers {
			tag := language.Make(code)
			if got := [2]string{For(tag).Cardinal([]byte(n)), For(tag).Ordinal([]byte(n))}; got != [2]string{want[0][i], want[1][i]} {
				t.Errorf("%s %s: got %v, want %s and %s", code, n, got, want[0][i], want[1][i])
				break
			}
		}
	}
	t.Logf("%d locales agree", len(intl.Forms))
}
