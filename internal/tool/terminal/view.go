package terminal

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/tool/play"
	"github.com/weft/weft/internal/tool/report"
)

const (
	widestText = 88 // cells; longer rows are hard to read
	margin     = " "
	pointer    = "› "
	noPointer  = "  "
)

func (p *player) textWidth() int { return max(4, min(p.width-2*len(margin), widestText)) }

func (p *player) backlogHeight() int { return max(1, p.height-len(p.headRows())-1) }

func (p *player) View() tea.View {
	head := p.headRows()
	room := max(1, p.height-len(head)-1)
	var body []string
	switch {
	case p.panel != nil:
		body = p.panelRows(room)
	case p.backlog:
		rows := p.transcriptRows(p.scroll + room)
		body = last(rows[:max(0, len(rows)-p.scroll)], room)
	default:
		body = p.storyRows(room)
	}
	rows := slices.Concat(head, body, make([]string, room-len(body)), []string{p.footRow()})
	for i, row := range rows {
		rows[i] = ansi.Truncate(margin+row, p.width, "")
	}
	view := tea.NewView(strings.Join(last(rows, p.height), "\n"))
	view.AltScreen = true
	if p.typing() { // the real cursor, since that is where an input method shows what is being composed
		before, _ := p.fieldText()
		view.Cursor = tea.NewCursor(ansi.StringWidth(margin+pointer+before), len(head)+len(body)-1)
	}
	return view
}

func last(rows []string, n int) []string { return rows[max(0, len(rows)-max(n, 0)):] }

// headRows is the title, the modes and the stage, and the mistakes of the latest edit.
func (p *player) headRows() []string {
	if p.height < 8 {
		return nil
	}
	width, modes := p.textWidth(), p.modes()
	path, _ := filepath.Abs(filepath.Join(p.Target.Dir, p.Target.File))
	title := clip(cmp.Or(p.Game().Caption(p.Target.Title), filepath.Base(path)), bold, width-ansi.StringWidth(modes)-1)
	rows := []string{title + strings.Repeat(" ", max(1, width-ansi.StringWidth(title+modes))) + accent.Render(modes)}
	if stage := p.stage(); stage != "" && !p.Settings.HideNotes && p.height >= 12 {
		rows = append(rows, clip(stage, dim, width))
	}
	rule := dim.Render(strings.Repeat("─", width))
	rows = append(rows, rule)
	if len(p.Problems) == 0 {
		return rows
	}
	var mistakes []string
	for i, d := range p.Problems {
		if len(mistakes) >= p.height/3 {
			mistakes = append(mistakes, alarm.Render(fmt.Sprintf("and %d more; weft check lists them", len(p.Problems)-i)))
			break
		}
		mistakes = append(mistakes, p.problemRows(d)...)
	}
	return append(append(rows, mistakes[:min(len(mistakes), p.height/2)]...), rule)
}

func (p *player) modes() string {
	var on []string
	if p.edits != nil {
		on = append(on, "live")
	}
	if p.Game().Auto() > 0 {
		on = append(on, "auto")
	}
	if mode := p.Game().Skipping(); mode != weft.SkipOff {
		on = append(on, map[weft.Skip]string{weft.SkipRead: "skip", weft.SkipAll: "skip all"}[mode])
	}
	if len(p.Target.Languages) > 1 {
		on = append(on, report.OneLine(p.Game().Language()))
	}
	return strings.Join(on, " · ")
}

func (p *player) footRow() string {
	hints := "Enter next · ← back · h backlog · a auto · s skip · Esc menu"
	switch {
	case p.status != "":
		return clip(p.status, notice, p.width-2)
	case p.panel != nil:
		hints = "↑↓ move · Enter select · Esc close"
	case p.backlog:
		hints = "Backlog · ↑↓ PgUp PgDn scroll · Esc close"
	case p.typing():
		hints = "Type, then Enter · Esc menu"
	case p.roaming():
		hints = "Keys go to the scene · Esc menu"
	case p.Over():
		hints = "← back · r start again · h backlog · q quit"
	case p.Waiting() == weft.WaitPick:
		hints = "↑↓ Enter or a number · ← back · h backlog · Esc menu"
	}
	for parts := strings.Split(hints, " · "); len(parts) > 1 && ansi.StringWidth(hints) > p.width-2; {
		parts = slices.Delete(parts, len(parts)-2, len(parts)-1)
		hints = strings.Join(parts, " · ")
	}
	return clip(hints, dim, p.width-2)
}

// storyRows is the end of the transcript, and below it whatever the player can do.
func (p *player) storyRows(room int) []string {
	var below []string
	if story := p.Story(); story != nil {
		if left, running := story.TimeLeft(); running {
			below = append(below, notice.Render(fmt.Sprintf("%.0f s left", math.Ceil(left.Seconds()))))
		}
	}
	switch {
	case p.Waiting() == weft.WaitPick:
		below = append(below, p.menuRows(max(1, room*2/3-len(below)))...)
	case p.Waiting() == weft.WaitText:
		below = append(below, paragraph(question(p.Story()), bold, p.textWidth())...)
	case p.Waiting() == weft.WaitAdvance:
		below = append(below, dim.Render("▾"))
	case p.Over() && p.Failed():
		below = append(below, alarm.Render("The story has stopped."))
	case p.Over():
		below = append(below, bold.Render("The end."))
	case p.roaming():
		below = p.worldRows(max(1, room/2))
	default:
		below = append(below, "") // the row of the ▾, so that the text stands still when that comes
	}
	if p.typing() {
		before, after := p.fieldText()
		below = append(below, accent.Render(pointer)+before+after)
	}
	above := p.rowsFrom(p.pageStart(), room)
	if len(above) > 0 && room > len(below)+2 {
		above = append(above, "")
	}
	return last(append(above, below...), room)
}

// fieldText returns what is typed on each side of the cursor, cut so that the cursor stays in sight.
func (p *player) fieldText() (before, after string) {
	typed, at := []rune(p.field.Value()), p.field.Position()
	before, after = report.OneLine(string(typed[:at])), report.OneLine(string(typed[at:]))
	if over := ansi.StringWidth(pointer+before) - p.textWidth(); over > 0 {
		before = ansi.TruncateLeft(before, over+2, "…")
	}
	return before, after
}

// pageStart returns the first entry of the page. In the box layout the transcript is never cleared.
func (p *player) pageStart() int {
	g := p.Game()
	if g.Layout() == weft.LayoutBox {
		return 0
	}
	onPage := len(g.Page())
	first := 0
	for i, e := range slices.Backward(p.Entries) {
		if e.Kind != play.Said || e.Typed {
			continue
		}
		if onPage == 0 {
			first = i + 1
			break
		}
		onPage--
	}
	for first < len(p.Entries) && p.Entries[first].Midline { // it belongs to the last line of the page before
		first++
	}
	if story := p.Story(); story != nil {
		if _, shows := story.Line(); shows { // a line may clear the page that it is on
			return min(first, max(0, p.Latest()))
		}
	}
	return first
}

// transcriptRows draws at least the last so many rows, if there are as many.
func (p *player) transcriptRows(want int) []string { return p.rowsFrom(0, want) }

// rowsFrom is transcriptRows for the entries from one on.
func (p *player) rowsFrom(first, want int) []string {
	live, typed := p.Latest(), whole
	if story := p.Story(); story != nil && live >= 0 {
		if line, showing := story.Line(); showing && line.Text == p.Entries[live].Text {
			typed = len(story.Typed())
		}
	}
	var blocks [][]string
	var below *play.Entry
	var box []weft.Line // the joined lines below, the last first
	for i, count := len(p.Entries)-1, 0; i >= first && count < want; i-- {
		e := &p.Entries[i]
		if e.Joined && i > first {
			box = append(box, e.Line)
			continue
		}
		if box != nil && e.Kind == play.Said {
			merged := play.Entry{Line: joinLines(e.Line, box)}
			if typed != whole {
				typed += len(merged.Text) - len(box[0].Text)
			}
			e, box, live = &merged, nil, i
		} else if box != nil { // it came in the middle of the box
			midline := *e
			midline.Midline = true
			e = &midline
		}
		if e.Kind == play.Note && p.Settings.HideNotes {
			continue
		}
		rows := p.entryRows(e, typed)
		if i == live {
			typed = whole
		}
		if below != nil && !below.Midline && (e.Kind != play.Note || e.Midline || below.Kind == play.Trouble) {
			rows = append(rows, "")
		}
		blocks, count, below = append(blocks, rows), count+len(rows), e
	}
	slices.Reverse(blocks)
	return slices.Concat(blocks...)
}

// joinLines returns a line with those that continue it, which are given last first.
func joinLines(line weft.Line, rest []weft.Line) weft.Line {
	line.Spans = slices.Clone(line.Spans)
	for _, next := range slices.Backward(rest) {
		for _, span := range next.Spans {
			span.Start, span.End = span.Start+len(line.Text), span.End+len(line.Text)
			line.Spans = append(line.Spans, span)
		}
		line.Text += next.Text
	}
	return line
}

func (p *player) entryRows(e *play.Entry, typed int) []string {
	width := p.textWidth()
	switch {
	case e.Kind == play.Trouble:
		return p.problemRows(e.Problem)
	case e.Kind == play.Note:
		return []string{clip("["+e.Text+"]", dim, width)}
	case e.Picked:
		return hang(accent.Render("» "), styled(e.Text, e.Spans, whole, accent, width-2))
	}
	var rows []string
	if e.Title != "" {
		rows = paragraph(e.Title, bold.Underline(true), width)
	}
	if e.Speaker != "" {
		style := bold
		if c := p.Target.Character(e.Character); c != nil {
			style = style.Foreground(colorOf(c.Color))
		}
		rows = append(rows, clip(e.Speaker, style, width))
	}
	rows = append(rows, styled(e.Text, e.Spans, typed, normal, width)...)
	if typed >= len(e.Text) {
		for _, block := range e.Blocks {
			rows = append(append(rows, ""), paragraph(block, normal, width)...)
		}
	}
	return rows
}

func (p *player) problemRows(d *diag.Diagnostic) []string {
	style := notice
	if d.Severity == diag.Error {
		style = alarm
	}
	var rows []string
	for line := range strings.Lines(report.Format(d)) {
		rows, style = append(rows, paragraph(strings.TrimSuffix(line, "\n"), style, p.width-2)...), normal
	}
	return rows
}

func (p *player) menuRows(room int) []string {
	options := p.options()
	return window(len(options), p.cursor, room, func(i int) []string {
		o := options[i]
		marker, style := pointAt(i == p.cursor)
		if !o.Enabled {
			style = dim
		}
		marker += fmt.Sprintf("%*d. ", len(fmt.Sprint(len(options))), i+1)
		return hang(style.Render(marker), styled(o.Text+optionSuffix(o), o.Spans, whole, style, p.textWidth()-ansi.StringWidth(marker)))
	})
}

func pointAt(here bool) (string, lipgloss.Style) {
	if here {
		return pointer, accent.Bold(true)
	}
	return noPointer, normal
}

func (p *player) panelRows(room int) []string {
	list, width := p.panel, p.textWidth()
	var rows []string
	if list.title != "" && room > 3 {
		rows = []string{clip(list.title, bold, width), ""}
	}
	widest := 0
	for _, item := range list.items {
		widest = max(widest, ansi.StringWidth(item.label))
	}
	rows = append(rows, window(len(list.items), list.cursor, room-len(rows), func(i int) []string {
		marker, style := pointAt(i == list.cursor)
		label := marker + list.items[i].label + strings.Repeat(" ", widest+2-ansi.StringWidth(list.items[i].label))
		return []string{clip(label, style, width) + clip(list.items[i].detail, dim, width-ansi.StringWidth(label))}
	})...)
	for _, line := range append([]string{""}, list.help...) {
		rows = append(rows, clip(noPointer+line, dim, width))
	}
	return rows[:min(len(rows), room)]
}

// window draws as many of n items around the cursor as there is room for, and says how many it left out.
func window(n, cursor, room int, draw func(int) []string) []string {
	rows, from, to := draw(cursor), cursor, cursor+1
	fits := func(more []string) bool {
		if to-from+1 == n {
			return len(rows)+len(more) <= room
		}
		return len(rows)+len(more) < room // one row is kept for the count
	}
	for grew := true; grew; {
		grew = false
		if from > 0 {
			if more := draw(from - 1); fits(more) {
				rows, from, grew = append(more, rows...), from-1, true
			}
		}
		if to < n {
			if more := draw(to); fits(more) {
				rows, to, grew = append(rows, more...), to+1, true
			}
		}
	}
	if to-from < n {
		rows = append(rows, dim.Render(fmt.Sprintf("%s↕ %d more", noPointer, n-(to-from))))
	}
	return rows[:min(len(rows), room)]
}
