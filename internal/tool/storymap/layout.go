package storymap

import (
	"cmp"
	"slices"

	"github.com/weft/weft/internal/analysis"
)

// shape is a box of a drawing. Its place is that of its middle.
type shape struct {
	x, y, width, height float64
	row                 int
	above, below        []int // the shapes that edges join it to in the rows next to it
}

// The spaces of a drawing, in pixels.
const (
	gapX, gapY = 22.0, 30.0
	margin     = 48.0
	longest    = 40 // rows that an edge finds its way through; a longer one passes behind what is in them
)

// arrange lays a directed graph out in rows, top to bottom. It returns the shapes, with further ones of no size,
// and for each edge the shapes that it passes through, or nil if it must be drawn round the side.
func arrange(shapes []shape, edges [][2]int) ([]shape, [][]int) {
	out := make([][]int32, len(shapes))
	for _, e := range edges {
		out[e[0]] = append(out[e[0]], int32(e[1]))
	}
	order := analysis.NewEdges(len(shapes), func(from int32, add func(int32)) {
		for _, to := range out[from] {
			add(to)
		}
	}).PostOrder()
	finished := make([]int, len(shapes))
	for i, v := range order {
		finished[v] = i
	}
	for _, v := range slices.Backward(order) {
		for _, to := range out[v] {
			if finished[to] < finished[v] {
				shapes[to].row = max(shapes[to].row, shapes[v].row+1)
			}
		}
	}
	paths := make([][]int, len(edges))
	for i, e := range edges {
		shapes, paths[i] = thread(shapes, e[0], e[1])
	}
	place(shapes)
	return shapes, paths
}

// thread gives an edge a shape in each row that it crosses. One that leads up is threaded from its far end.
func thread(shapes []shape, from, to int) ([]shape, []int) {
	up := shapes[to].row < shapes[from].row
	if up {
		from, to = to, from
	}
	if span := shapes[to].row - shapes[from].row; span == 0 || span > longest {
		return shapes, nil
	}
	path := []int{from}
	for row := shapes[from].row + 1; row < shapes[to].row; row++ {
		shapes, path = append(shapes, shape{row: row}), append(path, len(shapes))
	}
	path = append(path, to)
	for i, below := range path[1:] {
		shapes[path[i]].below, shapes[below].above = append(shapes[path[i]].below, below), append(shapes[below].above, path[i])
	}
	if up {
		slices.Reverse(path)
	}
	return shapes, path
}

// place sweeps down and up the rows, drawing each shape toward the middle of its neighbours.
func place(shapes []shape) {
	var rows [][]int
	for i := range shapes {
		for len(rows) <= shapes[i].row {
			rows = append(rows, nil)
		}
		rows[shapes[i].row] = append(rows[shapes[i].row], i)
	}
	const sweeps = 7
	for sweep := range sweeps {
		for r := range rows {
			if sweep%2 == 1 {
				r = len(rows) - 1 - r
			}
			for _, i := range rows[r] {
				if near := [2][]int{shapes[i].above, shapes[i].below}[sweep%2]; len(near) > 0 {
					shapes[i].x = 0
					for _, other := range near {
						shapes[i].x += shapes[other].x / float64(len(near))
					}
				}
			}
			slices.SortStableFunc(rows[r], func(a, b int) int { return cmp.Compare(shapes[a].x, shapes[b].x) })
			spread(shapes, rows[r])
		}
	}
	left, y := 0.0, margin/2
	for i := range shapes {
		if edge := shapes[i].x - shapes[i].width/2; i == 0 || edge < left {
			left = edge
		}
	}
	for _, row := range rows {
		height := 0.0
		for _, i := range row {
			height = max(height, shapes[i].height)
		}
		for _, i := range row {
			shapes[i].x, shapes[i].y = shapes[i].x-left+margin, y+height/2
			if shapes[i].width == 0 {
				shapes[i].height = height
			}
		}
		y += height + gapY
	}
}

// spread parts the shapes of a row, moving each run of those that touch as little as it can.
func spread(shapes []shape, row []int) {
	type run struct {
		count      int
		sum, width float64 // sum is of where each member would put the run's left edge
	}
	var runs []run
	for _, i := range row {
		room := shapes[i].width + gapX
		next := run{1, shapes[i].x - room/2, room}
		for len(runs) > 0 {
			last := runs[len(runs)-1]
			if last.sum/float64(last.count)+last.width <= next.sum/float64(next.count) {
				break
			}
			next, runs = run{last.count + next.count, last.sum + next.sum - float64(next.count)*last.width, last.width + next.width}, runs[:len(runs)-1]
		}
		runs = append(runs, next)
	}
	for _, r := range runs {
		x := r.sum / float64(r.count)
		for _, i := range row[:r.count] {
			shapes[i].x, x = x+(shapes[i].width+gapX)/2, x+shapes[i].width+gapX
		}
		row = row[r.count:]
	}
}
