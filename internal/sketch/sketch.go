// Package sketch writes small projects in a few words, for tests and benchmarks.
package sketch

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/weft/weft/internal/format/esgraph" // it writes graphs for tests
	"github.com/weft/weft/internal/source"
)

type object = map[string]any

// Folder returns a project of files given as a name, then its contents. An .esgraph is given as for [Graph].
func Folder(files ...string) fstest.MapFS {
	folder := fstest.MapFS{}
	for file := range slices.Chunk(files, 2) {
		contents := file[1]
		if strings.HasSuffix(file[0], ".esgraph") {
			contents = Graph(contents)
		}
		folder[file[0]] = &fstest.MapFile{Data: []byte(contents)}
	}
	return folder
}

// Graph returns the JSON of a script graph that is given a line to a node or variable:
//
//	variables hp number 3
//	start = event.start then>say
//	say = debug.log message<hp.value
//	hp = var.get name=hp
//
// After a node's kind or verb, name=word is a literal, pin>node an exec wire, and
// input<node.output a data wire, whose output is "result" if it is left out.
func Graph(lines string) string {
	lists := map[string][]object{"nodes": {}, "edges": {}}
	for line := range strings.Lines(lines) {
		switch words := strings.Fields(line); {
		case len(words) == 0:
		case words[1] != "=":
			declared := object{"name": words[1], "type": words[2]}
			if len(words) > 3 {
				declared["default"] = source.Loose(words[3])
			}
			lists[words[0]] = append(lists[words[0]], declared)
		default:
			addNode(lists, words[0], words[2], words[3:])
		}
	}
	return JSON(lists)
}

func addNode(lists map[string][]object, id, kind string, words []string) {
	literals := object{}
	node := object{"id": id, "kind": kind, "literals": literals}
	if !slices.ContainsFunc(esgraph.Kinds, func(k esgraph.Kind) bool { return k.Name == kind }) {
		node["kind"], node["ref"] = "call", kind
	}
	lists["nodes"] = append(lists["nodes"], node)
	wire := func(from, fromPort, to, toPort string) {
		lists["edges"] = append(lists["edges"], object{"id": strconv.Itoa(len(lists["edges"])), "from": from, "fromPort": fromPort, "to": to, "toPort": toPort})
	}
	for _, word := range words {
		at := strings.IndexAny(word, "=<>")
		name, rest := word[:at], word[at+1:]
		switch word[at] {
		case '=':
			literals[name] = source.Loose(rest)
		case '>':
			wire(id, name, rest, "")
		default:
			from, port, named := strings.Cut(rest, ".")
			if !named {
				port = "result"
			}
			wire(from, port, id, name)
		}
	}
}

// JSON returns data as JSON. It panics if there is none for it.
func JSON(data any) string {
	text, err := json.Marshal(data)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// Prefab returns a prefab of one entity that has a Transform and runs a graph.
func Prefab(name, graph string) string {
	return JSON(object{"version": "2", "name": name, "rootEntityId": "root", "entities": []object{{
		"prefabEntityId": "root", "name": name,
		"components": []object{{"type": "Transform"}, {"type": "ScriptGraphAgent", "data": object{"graph": graph}}},
	}}})
}
