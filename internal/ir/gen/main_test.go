package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTheGeneratedArithmeticIsCurrent(t *testing.T) {
	files, err := generate("..")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, _ := os.ReadFile(name); !bytes.Equal(got, want) {
			t.Errorf("%s is out of date: run go generate ./internal/ir", name)
		}
	}
}
