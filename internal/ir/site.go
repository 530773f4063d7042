package ir

import (
	"sort"

	"github.com/weft/weft/internal/state"
)

// Site is a place where a story can wait. A save names the site, never its address.
type Site struct {
	PC    int32
	Node  int32 // for a command of an option, the option
	Kind  SiteKind
	Phase Phase
	Batch int32 // which tag of the text, for Flowing
	Name  int32 // in a batch, the one of Program.SiteNames that gives the command's type, and a call's target
}

// SiteKind says what a story waits for at a site.
type SiteKind uint8

// The kinds of site. The first four belong to a line, and the others to a batch of commands.
const (
	SiteLine    SiteKind = iota // for the host to take the line
	SiteTag                     // for typing to reach the tag Batch
	SiteTyped                   // for typing to end, before the menu is worked out
	SiteAnswer                  // for the player's click or pick
	SiteCommand                 // for the host to take a command
	SiteSleep                   // for time to pass
	SiteInput                   // for the player's text
	SiteCall                    // for a script to return
	SiteHold                    // for the game to finish an action
)

// Wait returns what a story at a site of this kind waits for. At SiteAnswer, the typing and the menu may yet make that Typing or AtMenu.
func (k SiteKind) Wait() state.Wait {
	return [...]state.Wait{
		SiteLine: state.Shown, SiteTag: state.Typing, SiteTyped: state.Typing, SiteAnswer: state.AtLine,
		SiteCommand: state.Shown, SiteSleep: state.Sleeping, SiteInput: state.AtInput, SiteCall: state.Shown, SiteHold: state.Acting,
	}[k]
}

// InLine reports whether a node's line is on show while a story waits at the site, which may be nil.
func (s *Site) InLine(node int32) bool { return s != nil && s.Phase == Flowing && s.Node == node }

// InBatch reports whether the site is one of a batch of commands.
func (s *Site) InBatch() bool { return s.Kind >= SiteCommand }

// SitesFrom returns the sites at or after an address.
func (p *Program) SitesFrom(pc int32) []Site {
	return p.Sites[sort.Search(len(p.Sites), func(i int) bool { return p.Sites[i].PC >= pc }):]
}

// SiteAt returns the site at an address, or nil.
func (p *Program) SiteAt(pc int32) *Site {
	if sites := p.SitesFrom(pc); len(sites) > 0 && sites[0].PC == pc {
		return &sites[0]
	}
	return nil
}

// CommandOf returns the command that a story waits at, or nil if the site is not a command's.
func (p *Program) CommandOf(s Site) *Presented {
	if in := &p.Code[s.PC]; in.Op == Command {
		return &p.Commands[in.A]
	}
	return nil
}

// Departures visits each target that a node can call, or go on at in another script.
func (p *Program) Departures(visit func(from int32, to Target)) {
	for pc := range int32(len(p.Code)) {
		if p.Code[pc].Op.Uses()[0] == ACall {
			p.Callees(pc, func(to Target) { visit(p.MarkAt(pc).Node, to) })
		}
	}
}
