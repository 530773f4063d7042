package weft_test

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/weft/weft"
)

func TestAValuePassesThroughGoUnchanged(t *testing.T) {
	type parcel struct {
		Inside weft.Value
		Others []weft.Value
	}
	var verbs weft.Registry
	verbs.Query("wrap", func(v weft.Value) parcel { return parcel{v, []weft.Value{v}} }, "v")
	verbs.Query("unwrap", func(p parcel) weft.Value { return p.Others[0] }, "p")
	p, err := weft.Load(fstest.MapFS{"script.txt": {Data: []byte("Hi.")}}, &verbs)
	if err != nil {
		t.Fatal(err)
	}
	g := p.NewGame(weft.Options{})
	for expression, want := range map[string]string{`wrap("a")`: `{"inside":"a","others":["a"]}`, `unwrap(wrap(3))`: `3`} {
		v, err := g.Evaluate(expression)
		if err == nil {
			err = g.Set("kept", v)
		}
		if got, _ := g.Get("kept").MarshalJSON(); err != nil || string(got) != want {
			t.Errorf("%s = %s, %v; want %s", expression, got, err, want)
		}
	}
	_, err = g.Start("nowhere")
	if d, ok := errors.AsType[*weft.Diagnostic](err); !ok || d.Code != weft.CodeMissingScript || !errors.Is(d, weft.ErrNoScript) {
		t.Errorf("errors.As finds %v in %v", d, err)
	}
}

// go doc shows neither fields nor methods for an alias of another package's type.
func TestOnlyPlainStringsAreAliasesOfInternalTypes(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.TypeSpec)
			if !ok || !spec.Assign.IsValid() || spec.Name.Name == "Code" || spec.Name.Name == "Severity" {
				continue
			}
			if _, foreign := spec.Type.(*ast.SelectorExpr); foreign {
				t.Errorf("%s: %s is an alias", name, spec.Name)
			}
		}
	}
}
