//go:build !release

package export

// prebuilt is the engine that a release has inside.
var prebuilt *Engine
