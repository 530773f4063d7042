package export

// smallFlags makes the compiler inline only in the packages that run for every line,
// or for every entity in every frame. Inlining in the rest adds an eighth to the download.
func smallFlags() []string {
	flags := []string{"-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=all=-l"}
	for _, hot := range []string{"math/...", "cmp", "encoding/binary"} {
		flags = append(flags, "-gcflags="+hot+"=")
	}
	for _, hot := range []string{"value", "state", "vm", "lanes", "world", "engine/...", "text", "scenery", "jsonout"} {
		flags = append(flags, "-gcflags="+module+"/internal/"+hot+"=")
	}
	return flags
}
