#!/usr/bin/env bash
# Times whole `weft trace` commands on the workloads, with hyperfine. Run it in this folder.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
(cd .. && go build -o "$work/weft" ./cmd/weft)
go run . -write-novel "$work/novel"

trace="$work/weft trace"
quiet="$trace --events stop"
ticks() { echo "$quiet workloads/graph/$1/scene.esscene --dt 0.015625 --ticks $2"; }
hyperfine --shell=none --warmup 1 --runs 10 --style none --time-unit millisecond --export-markdown "$work/table.md" \
  -n "a small story, to its first menu" "$trace ../examples/ferry" \
  -n "novel, to its first menu" "$quiet $work/novel" \
  -n "novel, 1,040,052 lines" "$quiet $work/novel --choose @$work/novel/.picks" \
  -n "the same, printing every event" "$trace $work/novel --choose @$work/novel/.picks" \
  -n "StoryFlow dialogue, 200,000 units" "$quiet workloads/storyflow/dialogue --choose 1x200000" \
  -n "StoryFlow logic, 200,000 units" "$quiet workloads/storyflow/logic --choose 1x200000" \
  -n "movers, 10,000,000 entity-ticks" "$(ticks movers 10002)" \
  -n "compute, 200,000 entity-ticks" "$(ticks compute 2002)" \
  -n "calls, 2,000,000 entity-ticks" "$(ticks calls 2002)" \
  -n "idle, 400,000,000 entity-ticks" "$(ticks idle 40002)"
cat "$work/table.md"
