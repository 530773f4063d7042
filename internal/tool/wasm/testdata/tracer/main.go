// Command tracer prints the traces and saves of every conformance case under the current folder.
// It builds both natively and as WebAssembly, which the weft command does not.
package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/tool/trace"
)

var (
	out   = bufio.NewWriter(os.Stdout)
	saves = map[string][]byte{}
)

func main() {
	defer out.Flush()
	check(filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Base(name) != "case.json" {
			return err
		}
		var c struct {
			Command string
			Args    []string
			Before  [][]string
		}
		check(json.Unmarshal(must(os.ReadFile(name)), &c))
		if c.Command == "" {
			fmt.Fprintln(out, "case", name)
			for _, args := range append(c.Before, c.Args) {
				run(filepath.Dir(name), args)
			}
		}
		return nil
	}))
}

func run(dir string, args []string) {
	var o trace.Options
	flags := flag.NewFlagSet("trace", flag.ExitOnError)
	choose, start, load, save := flags.String("choose", "", ""), flags.String("start", "", ""), flags.String("load", "", ""), flags.String("save", "", "")
	flags.IntVar(&o.Ticks, "ticks", 1, "")
	flags.Uint64Var(&o.Seed, "seed", 0, "")
	flags.Float64Var(&o.Dt, "dt", 1.0/60, "")
	flags.StringVar(&o.Language, "lang", "", "")
	flags.Func("set", "", func(s string) error { o.Set = append(o.Set, must(trace.ParseSetting(s))); return nil })
	flags.Func("at", "", func(s string) error { o.At = append(o.At, must(trace.ParseHappening(s))); return nil })
	check(flags.Parse(args[1:]))
	o.Picks = must(picks.Parse(*choose))
	o.Load = saves[*load]
	if o.Load == nil && *load != "" {
		o.Load = must(os.ReadFile(filepath.Join(dir, *load)))
	}
	var saved []byte
	o.Save = func(data []byte) error { saved = data; return nil }

	target, err := open.Path(filepath.Join(dir, args[0]), project.Options{})
	if err != nil {
		must(trace.Fail(out, err, o.Events))
		return
	}
	target.Script = cmp.Or(*start, target.Script)
	must(trace.Run(out, target, o))
	fmt.Fprintf(out, "%s", saved)
	if *save != "" {
		saves[*save] = saved
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}
