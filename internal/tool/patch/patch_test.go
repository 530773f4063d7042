package patch

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestOnlyWhatChangedIsRewritten(t *testing.T) {
	for _, c := range []struct{ name, original, edited, want string }{
		{"spelling and order", `{"b": 1.0e1, "a": "\u00e9", "big": 12345678901234567890, "x" : 1 }`, `{"a":"é","b":10,"x":2,"big":12345678901234567000}`,
			`{"b": 1.0e1, "a": "\u00e9", "big": 12345678901234567890, "x" : 2 }`},
		{"a number that the browser cannot hold", `[1e999, -0]`, `[null,0]`, `[1e999, -0]`},
		{"a number for a string", `{"a": "1", "b": 1}`, `{"a":1,"b":"1"}`, `{"a": 1, "b": "1"}`},
		{"a new key", "{\r\n\t\"a\": 1\r\n}\r\n", `{"b":{"c":[1]},"a":1}`, "{\r\n\t\"a\": 1,\r\n\t\"b\": {\r\n\t\t\"c\": [\r\n\t\t\t1\r\n\t\t]\r\n\t}\r\n}\r\n"},
		{"a first element", "{\n  \"nodes\": []\n}", `{"nodes":[{"id":"a"}]}`, "{\n  \"nodes\": [\n    {\n      \"id\": \"a\"\n    }\n  ]\n}"},
		{"an element like its neighbour", "[\n  { \"id\": 1 }\n]", `[{"id":1},{"id":2,"at":{"x":0}}]`, "[\n  { \"id\": 1 },\n  { \"id\": 2, \"at\": { \"x\": 0 } }\n]"},
		{"minified", `{"n":[{"id":1}]}`, `{"n":[{"id":1,"x":2},{"id":2}]}`, `{"n":[{"id":1,"x":2},{"id":2}]}`},
		{"the first element goes", `[ {"id":1} , {"x":1.50, "id":2} ]`, `[{"id":2,"x":1.5}]`, `[ {"x":1.50, "id":2} ]`},
		{"the last element goes", `[1 , 2]`, `[1]`, `[1]`},
		{"every element goes", "{\"a\": [\n  1\n]}", `{"a":[]}`, `{"a": []}`},
		{"a repeated key", `{"a": 1, "x": 0, "a": 2}`, `{"a":2,"x":5}`, `{"a": 1, "x": 5, "a": 2}`},
		{"a rename", `[{"default": 1.0,  "name": "a"}]`, `[{"name":"b","default":1}]`, `[{"default": 1.0,  "name": "b"}]`},
	} {
		if got, err := Apply([]byte(c.original), []byte(c.edited)); err != nil || string(got) != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func randomValue(r *rand.Rand, depth int) any {
	switch kind := r.IntN(3 + 3*min(depth, 1)); kind {
	case 0:
		return float64(r.IntN(4))
	case 1:
		return []any{nil, true, false}[r.IntN(3)]
	case 2:
		return []string{"", "1", "a\"\n"}[r.IntN(3)]
	case 3:
		list := []any{}
		for range r.IntN(5) {
			list = append(list, randomValue(r, depth-1))
		}
		return list
	}
	object := map[string]any{}
	for range r.IntN(5) {
		object[[]string{"id", "name", "x", "y", ""}[r.IntN(5)]] = randomValue(r, depth-1)
	}
	return object
}

func TestAnyEditGivesItsValue(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		before, after := randomValue(r, 3), randomValue(r, 3)
		indented, _ := json.MarshalIndent(before, "", "\t")
		original := strings.NewReplacer("\n", []string{"\n", "\r\n", "", " "}[r.IntN(4)], ",", []string{",", " ,"}[r.IntN(2)]).Replace(string(indented))
		same, _ := json.Marshal(before)
		if got, _ := Apply([]byte(original), same); string(got) != original {
			t.Fatalf("no edit turned %q into %q", original, got)
		}
		edited, _ := json.Marshal(after)
		text, _ := Apply([]byte(original), edited)
		var got any
		if err := json.Unmarshal(text, &got); err != nil || !reflect.DeepEqual(got, after) {
			t.Fatalf("%q edited to %s gave %q (%v)", original, edited, text, err)
		}
	}
}
