package refs

import (
	"fmt"
	"strings"
)

// Keys returns the names of keys, which are the values of the web's KeyboardEvent.code. The likeliest come first.
func Keys() []string {
	keys := strings.Fields("ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Escape Tab Backspace")
	for letter := 'A'; letter <= 'Z'; letter++ {
		keys = append(keys, "Key"+string(letter))
	}
	for digit := range 10 {
		keys = append(keys, fmt.Sprint("Digit", digit), fmt.Sprint("Numpad", digit))
	}
	for n := range 24 {
		keys = append(keys, fmt.Sprint("F", n+1))
	}
	return append(keys, strings.Fields(`ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight MetaLeft MetaRight CapsLock ContextMenu
		Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash IntlBackslash IntlRo IntlYen
		Insert Delete Home End PageUp PageDown PrintScreen ScrollLock Pause Help Convert NonConvert KanaMode Lang1 Lang2
		NumLock NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadComma NumpadEnter NumpadEqual
		AudioVolumeUp AudioVolumeDown AudioVolumeMute MediaPlayPause MediaStop MediaTrackNext MediaTrackPrevious BrowserBack BrowserForward`)...)
}
