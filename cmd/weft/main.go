// Command weft plays, checks, translates and ships Weft projects.
package main

import "github.com/weft/weft/cli"

func main() { cli.Main(nil) }
