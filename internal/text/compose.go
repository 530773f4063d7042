//go:build !js && !weft_page

package text

import "golang.org/x/text/unicode/norm"

// composed returns a text in Unicode's normalization form C.
func composed(s string) string { return norm.NFC.String(s) }
