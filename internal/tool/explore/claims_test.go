package explore

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/tool/open"
)

const market = `[var gold = 3] [var trust = 0]
[local mood = "calm"]
# market
The market is loud.
* [once] Buy a hat [gold -= 2] -> market
* [once] Buy a ring [gold -= 2] [trust += 6] [mood = "proud"] -> market
* Leave
# gate
The guard looks at you.
* [show_if gold > 0] Pay
    You are through. -> END
* Turn back
    You go home. -> END
# cellar
Nobody comes here.`

// verdicts writes what a search makes of some claims, with each route's picks or else only how many they are.
func verdicts(t *testing.T, target *open.Target, o Options, inFull bool, asked ...string) string {
	t.Helper()
	o.Claims, _ = ReadClaims(target, asked)
	r := explored(t, target, o)
	var parts []string
	for _, v := range r.Claims {
		part := v.Says()
		for _, e := range v.Evidence {
			if !inFull {
				e.Choose = fmt.Sprint(pickCount(e.Choose))
			}
			part += fmt.Sprintf(" [%s=%s]", e.Text, e.Choose)
		}
		parts = append(parts, part)
	}
	for i, p := range r.Problems {
		if r.aboutClaim(i) {
			parts = append(parts, fmt.Sprintf("%s:%d %s; %s", p.File, p.Line, p.Message, p.Mend))
		}
	}
	return strings.Join(parts, "\n")
}

func TestClaims(t *testing.T) {
	target := load(t, script(market)...)
	for claim, want := range map[string]string{
		`always gold >= -1`:                     "holds: on every route",
		`always gold >= 0`:                      "fails: a route breaks it [=1,1]",
		`at "You are through" always gold > 0`:  "holds: on every route",
		`reach “guard looks” with trust > 5`:    "holds: a route gets there [=2,2]",
		`reach gate with trust > 6`:             "fails: no route does",
		`never script#cellar`:                   "holds: on every route",
		`never gate with mood == "proud"`:       "fails: a route breaks it [=2,2]",
		`at gate range gold`:                    "-1 to 3 (3 values) [-1=1,1,1] [3=3]",
		`range mood`:                            `"calm", "proud" (2 values) ["calm"=] ["proud"=2]`,
		`at cellar range gold`:                  "no route gets there",
		`from gate reach ending "You go home."`: "holds: on every route",
		`from gate reach every ending`:          "fails: some routes get there, and can no longer reach 1 ending [lost: You are through.=1,1,1]",
		`from cellar reach every ending`:        "fails: no route gets there",
		`always glod >= 0`:                      `--ask:1 there is no variable "glod"; did you mean "gold"?`,
		`reach markte`:                          `--ask:1 there is no label or script "markte"; did you mean "market"?`,
		`reach "The"`:                           `--ask:1 2 lines have the words "The"; give more words or a label, to tell script.txt:4 from script.txt:9`,
		`always random(1, 2) > 0`:               "--ask:1 a claim cannot draw a number or change anything; ask about a variable instead",
		`gold is never negative`:                "--ask:1 this is not a claim; " + claimForms,
	} {
		if got := verdicts(t, target, Options{}, true, claim); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", claim, got, want)
		}
	}
	if got, want := verdicts(t, target, Options{MaxStates: 1, patience: 100}, true, "always gold > -5"), "unproved: the search was incomplete"; got != want {
		t.Errorf("a search that is cut short says %q", got)
	}
}

func TestClaimsAreReadFromTheProject(t *testing.T) {
	target := load(t, "script.txt", market, "routes/money.claims", "\ufeff# Money\r\n\r\n  always gold >= -1\r\nreach nowhere\r\n")
	want := "holds: on every route\nroutes/money.claims:4 there is no label or script \"nowhere\"; put the words of a line in quotes"
	if got := verdicts(t, target, Options{}, true); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSetsAndSingleStatesAgreeOnClaims(t *testing.T) {
	claims := []string{`always n < 2`, `reach p1 with n > 0 and visits("p0") > 1`, "at p2 range n", "range length(bag)", "from p1 reach every ending", `from p2 reach ending "Out"`}
	compared := 0
	for seed := range uint64(30) {
		files := sketch.RandomRich(seed)
		target := load(t, files...)
		singly := verdicts(t, target, Options{MaxStates: 5000, patience: 1, handover: math.MaxInt}, false, claims...)
		if strings.Contains(singly, "incomplete") || strings.Contains(singly, "at least") || strings.Contains(singly, "was tried") || slices.ContainsFunc(files, draws) {
			continue
		}
		compared++
		if inSets := verdicts(t, target, Options{patience: 1, handover: -1, garbage: 20}, false, claims...); inSets != singly {
			t.Fatalf("seed %d: singly\n%s\nin sets\n%s\n%s", seed, singly, inSets, strings.Join(files, "\n"))
		}
	}
	if compared < 10 {
		t.Errorf("only %d stories were compared", compared)
	}
}

// draws reports whether a script has random draws, whose rolls a route may or may not need to give.
func draws(text string) bool {
	return strings.Contains(text, "random(") || strings.Contains(text, "shuffle")
}
