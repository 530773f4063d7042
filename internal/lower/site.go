package lower

import "github.com/weft/weft/internal/ir"

// Site says that a story can wait at the last instruction, which is a command, a sleep or a call.
// A command must be in Commands by now. The sites of a line are noted by [Builder.Emit].
func (b *Builder) Site(node int32, phase ir.Phase, batch int32, name string) {
	site := ir.Site{PC: int32(len(b.Code) - 1), Node: node, Kind: ir.SiteCommand, Phase: phase, Batch: batch, Name: b.Intern(&b.SiteNames, name)}
	switch in := b.Code[site.PC]; {
	case in.Op == ir.Sleep:
		site.Kind = ir.SiteSleep
	case in.Op == ir.Call:
		site.Kind = ir.SiteCall
	case in.Op == ir.Command && b.Commands[in.A].Control == ir.ControlInput:
		site.Kind = ir.SiteInput
	case in.Op == ir.Command && b.Commands[in.A].Control == ir.ControlHold:
		site.Kind = ir.SiteHold
	}
	b.Sites = append(b.Sites, site)
}

// lineSite notes the site of the Show, Type or Await that has just been emitted.
func (b *Builder) lineSite(in ir.Instr) {
	site := ir.Site{PC: int32(len(b.Code) - 1), Node: b.Owner(b.node), Phase: ir.Flowing}
	switch {
	case in.Op == ir.Show:
		site.Kind = ir.SiteLine
	case in.Op == ir.Await:
		site.Kind = ir.SiteAnswer
	case in.A == ir.WholeLine:
		site.Kind, site.Batch = ir.SiteTyped, ir.WholeLine
	default:
		site.Kind, site.Batch = ir.SiteTag, in.A
	}
	b.Sites = append(b.Sites, site)
}
