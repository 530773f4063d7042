//go:build !weft_page

package pagecall

func exchange(string) (reply string, inPage bool) { return "", false }
