package main

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
)

// changing plays a script that changes a collection and shows a line, so many times, with rollback on.
func changing(b *testing.B, folder func(items int) fstest.MapFS) {
	sizes(b, 2000, func(items int) func() {
		project := must(weft.Load(folder(items), nil))
		return func() {
			g := project.NewGame(weft.Options{History: 250})
			story := must(g.Start(""))
			for range items {
				tick(g)
				story.Advance()
			}
		}
	})
}

// repeated returns a JSON list's items: a format with each number from 0.
func repeated(format string, items int) string {
	all := make([]string, items)
	for i := range all {
		all[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(all, ",")
}

// In these, n counts the lines, and scattered goes through the numbers below SIZE in no order.
func BenchmarkScaleRollback(b *testing.B) {
	const numbers, texts, records, entries = "[%d]", `["item %d"]`, `[{"id": %d}]`, `{"%d": 1}`
	for _, w := range []struct{ name, first, change string }{
		{"adding to a list", "[]", "all += n"},
		{"adding to a map", "{}", "all[n] = n"},
		{"changing a list", numbers, "all[n] = 0"},
		{"a queue", numbers, "all = slice(all, 1)"},
		{"a queue of maps, by value", records, "all -= all[0]"},
		{"a stack", numbers, "all = slice(all, 0, -1)"},
		{"a stack that is also pushed", numbers, "all = slice(all, 0, -2) + n"},
		{"removing a number", numbers, "all -= scattered"},
		{"removing a text", texts, "all -= one_of(all)"},
		{"removing a key", entries, "all -= scattered"},
	} {
		b.Run(w.name, func(b *testing.B) {
			changing(b, func(items int) fstest.MapFS {
				first := w.first
				if item := first[1 : len(first)-1]; item != "" {
					first = first[:1] + repeated(item, items) + first[len(first)-1:]
				}
				return sketch.Folder("weft.json", `{"variables": {"all": `+first+`}}`, "script.txt",
					fmt.Sprintf("[n = 0]\n# top\n[scattered = n * 7919 %% %d] [%s] [n += 1] Hello.\n-> top", items, w.change))
			})
		})
	}
}

// In these, "n" is the collection's size, "last" is one less, and "half" is half of it.
func BenchmarkScaleRollbackStoryFlow(b *testing.B) {
	const (
		array = `"type": "integer", "isArray": true`
		table = `"type": "map", "keyType": "integer", "valueType": "integer"`
		entry = `{"key": %d, "value": 0}`
	)
	for _, w := range []struct{ name, variable, item, change, wires string }{
		{"adding to an array", array, "", "addToIntArray", "n,integer-,change,integer-3"},
		{"the same with its output wired", array, "", "addToIntArray", "n,integer-,change,integer-3 change,integer-array-,size,integer-array-1"},
		{"the same with its output stored", array, "", "addToIntArray", "n,integer-,change,integer-3 change,integer-array-,store,integer-array-2"},
		{"a queue", array, "%d", "removeFromIntArray", ""},
		{"a stack", array, "%d", "removeFromIntArray", "last,integer-,change,integer-3"},
		{"removing from the middle", array, "%d", "removeFromIntArray", "half,integer-,change,integer-3"},
		{"adding to a map", table, "", "setMapValue", "n,integer-,change,integer-3"},
		{"changing a map", table, entry, "setMapValue", "half,integer-,change,integer-3 n,integer-,change,integer-4"},
		{"removing a key", table, entry, "removeMapKey", "last,integer-,change,integer-3"},
	} {
		get, size, wires := "getIntArray", "arrayLengthInt", "all,integer-array-,n,integer-array-1 all,integer-array-,change,integer-array-2 "
		if w.variable == table {
			get, size, wires = "getMap", "mapSize", "all,map-integer-integer,n,map-integer-integer-1 all,map-integer-integer,change,map-integer-integer-2 "
		}
		wires += "0,,change, change,1,note, note,1,store, store,1,line, line,,change, size,integer-,note,integer-2 n,integer-,last,integer-1 n,integer-,half,integer-1 "
		b.Run(w.name, func(b *testing.B) {
			changing(b, func(items int) fstest.MapFS {
				first := ""
				if w.item != "" {
					first = repeated(w.item, items)
				}
				return sketch.Folder("project.json", `{"startupScript": "main.json"}`,
					"global-variables.json", `{"variables": {"all": {"name": "all", `+w.variable+`, "value": [`+first+`]},
						"copy": {"name": "copy", `+array+`, "value": []}, "noted": {"name": "noted", "type": "integer"}}}`,
					"main.json", `{"nodes": {"0": {"type": "start"}, "line": {"type": "dialogue", "text": "Hello."},
						"change": {"type": "`+w.change+`", "keyType": "integer", "valueType": "integer"},
						"all": {"type": "`+get+`", "variable": "all", "isGlobal": true}, "n": {"type": "`+size+`"},
						"last": {"type": "minus", "value2": 1}, "half": {"type": "divide", "value2": 2},
						"store": {"type": "setIntArray", "variable": "copy", "isGlobal": true},
						"size": {"type": "arrayLengthInt"}, "note": {"type": "setInt", "variable": "noted", "isGlobal": true}},
						"connections": `+connections(wires+w.wires)+`}`)
			})
		})
	}
}
