package host

import "testing"

func TestAPageGetsPastAHeldActionAndAsksAgainAfterABlankAnswer(t *testing.T) {
	p := start(t, map[string]string{
		"weft.json":  `{"commands": {"walk": {"holds": true}}}`,
		"script.txt": "[walk] [input name]\nHello, {name}.",
	})
	p.send(`"op":"answer","turn":%d,"text":"  "`, p.shown.Turn)
	if runs := p.shown.Line.Runs; len(runs) > 0 || p.last.Error != "" {
		t.Fatalf("a blank answer gives %v, and the error %q", runs, p.last.Error)
	}
	p.send(`"op":"answer","turn":%d,"text":" Ann "`, p.shown.Turn)
	if runs := p.shown.Line.Runs; len(runs) != 1 || runs[0].Text != "Hello, Ann." {
		t.Errorf("the line is %v", runs)
	}
}
