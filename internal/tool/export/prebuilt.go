//go:build release

package export

import _ "embed" // scripts/release puts the file here

//go:embed prebuilt/weft.wasm
var prebuiltWasm []byte

var prebuilt = &Engine{Wasm: prebuiltWasm}
