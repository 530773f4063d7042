// Command bench times Weft, through its public API, beside gopher-lua and inkjs
// on the same work, checks that all of them compute the same, and prints the ratios.
//
// Run it in this folder with `go run .`. It needs Node for inkjs.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"strconv"
	"text/tabwriter"
)

// row is one line of the table. Times are CPU nanoseconds for one unit of work.
type row struct {
	name, unit string
	weft       func() float64
	yardstick  string
	peer       func() float64
	target     float64 // the least that peer / weft should be
}

func main() {
	only := flag.String("only", "", "run the rows that match this regular expression")
	profile := flag.String("cpuprofile", "", "write a CPU profile of Weft's part to this file, and leave the peers out")
	passes := flag.Int("passes", 5, "go through the table this often, and keep each side's best time")
	folder := flag.String("write-novel", "", "only write the novel and its picks to this folder, for trace.sh")
	asWasm := flag.Bool("wasm", false, "time Weft alone, as WebAssembly in Node, built as it ships")
	flag.Parse()
	log.SetFlags(0)
	if *folder != "" {
		newNovel(200).writeTo(*folder)
		return
	}
	if *asWasm {
		runAsWebAssembly("-only", cmp.Or(*only, wasmRows), "-passes", strconv.Itoa(*passes))
		return
	}
	if runtime.GOARCH == "wasm" {
		for _, r := range measure(regexp.MustCompile(*only), *passes, false) {
			fmt.Printf("%-32s %12.1f ns per %s\n", r.name, r.ours, r.unit)
		}
		return
	}
	runtime.GOMAXPROCS(1)
	if *profile != "" {
		f := must(os.Create(*profile))
		check(pprof.StartCPUProfile(f))
		defer pprof.StopCPUProfile()
	}
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, "workload\tper\tWeft, ns\tyardstick\tns\tratio\ttarget\t")
	for _, r := range measure(regexp.MustCompile(*only), *passes, *profile == "") {
		verdict := ""
		if r.theirs/r.ours < r.target {
			verdict = "missed"
		}
		fmt.Fprintf(out, "%s\t%s\t%.1f\t%s\t%.0f\t%.1f\t%g\t%s\n", r.name, r.unit, r.ours, r.yardstick, r.theirs, r.theirs/r.ours, r.target, verdict)
	}
	check(out.Flush())
	if *only == "" {
		printMemory()
	}
}

type result struct {
	row
	ours, theirs float64
}

// measure goes through the table several times, because a shared machine is slow for many seconds on end.
func measure(only *regexp.Regexp, passes int, peers bool) []result {
	var results []result
	for pass := range passes {
		rows := slices.DeleteFunc(slices.Concat(graphRows(), storyRows(), exploreRows()), func(r row) bool { return !only.MatchString(r.name) })
		for i, r := range rows {
			if pass == 0 {
				results = append(results, result{r, math.Inf(1), math.Inf(1)})
			}
			results[i].ours = min(results[i].ours, r.weft())
			if peers {
				results[i].theirs = min(results[i].theirs, r.peer())
			}
		}
		log.Printf("pass %d of %d is done", pass+1, passes)
	}
	return results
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

// expect stops the run if a workload computed something else than it should.
func expect[T comparable](what string, got, want T) {
	if got != want {
		log.Fatalf("%s is %v, and should be %v", what, got, want)
	}
}
