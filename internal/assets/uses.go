package assets

import "strings"

// Use is a name of a picture, sound or video, and the command that it is sought for.
type Use struct{ Command, Name string }

// Layers is the fields of char that each name a picture, from back to front.
var Layers = [...]string{"body", "outfit", "face", "accessory"}

// LayerName returns the name under which a character's layer is sought.
func LayerName(character, layer, choice string) string { return character + "/" + layer + "/" + choice }

// Uses returns what a stage command names. Field gives the text of its fields, or "" for one that it lacks.
func Uses(command string, field func(name string) string) []Use {
	switch command {
	case "scene":
		return Uses("bg", field)
	case "bg", "picture", "video", "music", "ambient", "sfx", "voice":
		if name := field("value"); name != "" {
			return []Use{{command, name}}
		}
	case "char":
		var uses []Use
		character := field("name")
		if expression := field("expression"); character != "" && expression != "" {
			uses = append(uses, Use{"char", character + "/" + expression})
		}
		for _, layer := range Layers {
			if choice := field(layer); character != "" && choice != "" && choice != "none" {
				uses = append(uses, Use{"layer", LayerName(character, layer, choice)})
			}
		}
		return uses
	}
	return nil
}

// Color returns the colour that a background's name stands for, as CSS writes it, or "". A file of that name comes first.
func Color(name string) string {
	name = strings.ToLower(name)
	digits, hex := strings.CutPrefix(name, "#")
	hex = hex && (len(digits) == 3 || len(digits) == 6) && strings.Trim(digits, "0123456789abcdef") == ""
	if hex || name == "black" || name == "white" {
		return name
	}
	return ""
}
