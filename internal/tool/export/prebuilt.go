//go:build release

package export

import _ "embed" // scripts/release puts the two files here

var (
	//go:embed prebuilt/weft.wasm
	prebuiltWasm []byte
	//go:embed prebuilt/wasm_exec.js
	prebuiltLoader []byte

	prebuilt = &Engine{Wasm: prebuiltWasm, Loader: prebuiltLoader}
)
