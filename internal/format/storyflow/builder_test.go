package storyflow_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"
)

// obj is a JSON object.
type obj = map[string]any

// node is a node of an export that is being built. Its id is given when its script is written.
type node struct {
	fields  obj
	inputs  []link
	outputs []link
}

// link is a wire as one of its nodes sees it.
type link struct {
	pin, otherPin string
	other         *node
}

// pairs makes an object of keys and values in turn.
func pairs(into obj, keysAndValues ...any) obj {
	for kv := range slices.Chunk(keysAndValues, 2) {
		into[kv[0].(string)] = kv[1]
	}
	return into
}

func n(kind string, fields ...any) *node { return &node{fields: pairs(obj{"type": kind}, fields...)} }

func (x *node) with(fields ...any) *node {
	pairs(x.fields, fields...)
	return x
}

// in wires an input to another node: to its one output, or else to the one named.
func (x *node) in(pin string, from *node, output ...string) *node {
	t, _, _ := strings.Cut(pin, "-")
	if strings.HasPrefix(pin, t+"-array-") {
		t += "-array"
	}
	x.inputs = append(x.inputs, link{pin, append(output, t+"-")[0], from})
	return x
}

// on wires a control output to steps that follow one another.
func (x *node) on(pin string, steps ...*node) *node {
	x.outputs = append(x.outputs, link{pin: pin, other: chain(steps...)})
	return x
}

func chain(steps ...*node) *node {
	for i, step := range steps[:len(steps)-1] {
		pin := "1"
		switch kind := step.fields["type"].(string); {
		case kind == "start" || kind == "dialogue" || kind == "entryFlow":
			pin = ""
		case kind == "runScript" || kind == "playAudio" || kind == "setBackgroundImage":
			pin = "output"
		case strings.HasPrefix(kind, "forEach"):
			pin = "completed"
		}
		step.on(pin, steps[i+1])
	}
	return steps[0]
}

func end() *node { return n("end") }

// say is a line. Each option's id is its text.
func say(text string, options ...string) *node {
	line := n("dialogue", "text", text)
	var choices []obj
	for _, option := range options {
		choices = append(choices, obj{"id": option, "text": option})
	}
	return line.with("choices", choices)
}

// option adds fields to one of a line's options.
func (x *node) option(i int, fields ...any) *node {
	pairs(x.fields["choices"].([]obj)[i], fields...)
	return x
}

func flow(id string) *node { return n("runFlow", "flowId", id) }

// call is a RunScript node, whose parameters and outputs are the callee's variables that are marked as such.
func call(path string, ports ...variable) *node {
	var parameters, outputs []obj
	for _, v := range ports {
		port := obj{"id": "p-" + v.name(), "name": v.name(), "type": v["type"], "isArray": v["isArray"]}
		if v["isInput"] == true {
			parameters = append(parameters, port)
		} else {
			outputs = append(outputs, port)
		}
	}
	return n("runScript", "script", path, "scriptInterface", obj{"parameters": parameters, "outputs": outputs})
}

// spelling gives each type as the names of nodes spell it.
var spelling = map[string]string{
	"boolean": "Bool", "integer": "Int", "float": "Float", "string": "String", "enum": "Enum",
	"image": "Image", "audio": "Audio", "character": "Character", "dataAsset": "DataAsset", "map": "Map",
}

// variable is a declaration. Its key "global", which an export does not have, tells the builder which scope its nodes name.
type variable obj

// local declares a variable. A type that ends in [] is an array.
func local(name, t string, value any, fields ...any) variable {
	t, isArray := strings.CutSuffix(t, "[]")
	return pairs(obj{"id": "var_" + name, "name": name, "type": t, "isArray": isArray, "value": value}, fields...)
}

func global(name, t string, value any, fields ...any) variable {
	return local(name, t, value, append(fields, "global", true)...)
}

// table declares a global map from strings to integers.
func table(name string, keysAndValues ...any) variable {
	return global(name, "map", entries(keysAndValues...), "keyType", "string", "valueType", "integer")
}

func entries(keysAndValues ...any) []obj {
	list := []obj{}
	for kv := range slices.Chunk(keysAndValues, 2) {
		list = append(list, obj{"key": kv[0], "value": kv[1]})
	}
	return list
}

func (v variable) with(fields ...any) variable { return pairs(maps.Clone(v), fields...) }
func (v variable) name() string                { return v["name"].(string) }

// pin returns the start of the pins that carry the variable's type.
func (v variable) pin() string {
	if v["type"] == "map" {
		return fmt.Sprintf("map-%s-%s-", v["keyType"], v["valueType"])
	} else if v["isArray"] == true {
		return v["type"].(string) + "-array-"
	}
	return v["type"].(string) + "-"
}

func (v variable) node(verb string) *node {
	kind := verb + strings.Replace(spelling[v["type"].(string)], "DataAsset", "DataAssetRef", 1)
	if v["isArray"] == true {
		kind += "Array"
	}
	return n(kind, "variable", v["id"], "isGlobal", v["global"] == true)
}

func (v variable) get() *node          { return v.node("get") }
func (v variable) set(value any) *node { return v.node("set").with("value", value) }

// from sets the variable from a wire.
func (v variable) from(source *node, output ...string) *node {
	return v.node("set").in(v.pin()+"2", source, output...)
}

func (v variable) add(amount int) *node {
	return v.from(n("plus", "value2", amount).in("integer-1", v.get()))
}

// script is a script's file.
type script obj

// steps makes a script that runs steps from its Start node.
func steps(list ...*node) script {
	s := script{"nodes": obj{}, "connections": []obj{}}
	return s.and(append([]*node{n("start", "id", "0")}, list...)...)
}

// and adds steps that no control wire leads to, and everything wired to them.
func (s script) and(list ...*node) script {
	s.add(chain(list...))
	return s
}

func (s script) add(x *node) string {
	nodes := s["nodes"].(obj)
	if x.fields["id"] == nil {
		x.fields["id"] = strconv.Itoa(len(nodes))
	}
	id := x.fields["id"].(string)
	if nodes[id] != nil {
		return id
	}
	nodes[id] = x.fields
	for _, w := range x.inputs {
		s.wire(s.add(w.other), w.otherPin, id, w.pin)
	}
	for _, w := range x.outputs {
		s.wire(id, w.pin, s.add(w.other), "0")
	}
	return id
}

func (s script) wire(from, output, to, input string) script {
	s["connections"] = append(s["connections"].([]obj), obj{
		"source": from, "sourceHandle": "source-" + from + "-" + output, "target": to, "targetHandle": "target-" + to + "-" + input,
	})
	return s
}

func (s script) with(fields ...any) script    { return pairs(s, fields...) }
func (s script) locals(vs ...variable) script { return s.with("variables", byID(vs...)) }

func byID(vs ...variable) obj {
	all := obj{}
	for _, v := range vs {
		all[v["id"].(string)] = v
	}
	return all
}

// export is a folder. A file is text, or anything that JSON can hold.
type export obj

// exportOf makes an export that starts at main.
func exportOf(main script, globals ...variable) export {
	return export{
		"project.json":          obj{"startupScript": "main.json"},
		"main.json":             main,
		"global-variables.json": obj{"variables": byID(globals...)},
	}
}

func (e export) with(namesAndFiles ...any) export { return pairs(e, namesAndFiles...) }

// set adds fields to one of the export's JSON files.
func (e export) set(file string, fields ...any) export {
	pairs(e[file].(obj), fields...)
	return e
}

// inBuild moves the export into the folder build of a larger project.
func (e export) inBuild() export {
	moved := export{}
	for name, file := range e {
		moved["build/"+name] = file
	}
	return moved
}

func (e export) folder() fstest.MapFS {
	folder := fstest.MapFS{}
	for name, file := range e {
		folder[name] = &fstest.MapFile{Data: encode(file)}
	}
	return folder
}

func encode(file any) []byte {
	if text, ok := file.(string); ok {
		return []byte(text)
	}
	data, err := json.Marshal(file)
	if err != nil {
		panic(err)
	}
	return data
}
