package check

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/project"
)

// presentation reports what the players cannot show as the project means it.
func (c *checker) presentation() {
	for _, m := range c.Mentions(c.world, "layout") {
		if !m.Computed && m.Name != "" && !slices.Contains(project.Layouts, m.Name) {
			c.add(c.Place(m, project.BadLayout(m.Name, diag.Warning)))
		}
	}
	c.trophies(c.Endings, project.EndingsVariable)
	c.trophies(c.Gallery, project.GalleryVariable)
	c.neverFinishes("timeline.finished", "timelines")
	c.neverFinishes("spriteAnim.finished", "sprite animations")
}

// trophies reports a list in weft.json that has no lasting variable to say what is found.
func (c *checker) trophies(listed []project.Trophy, variable string) {
	if len(listed) == 0 {
		return
	}
	for i := range c.Shared {
		if v := &c.Shared[i]; v.Name == variable && v.Lasting {
			return
		}
	}
	d := diag.Warnf(diag.NeverSet, "players keep none of these as found, because there is no lasting list %q", variable)
	d.Mend = "declare [lasting " + variable + " = []], and write [" + variable + ` += "` + listed[0].Name + `"] where it is found`
	c.add(listed[0].Place(d))
}

func (c *checker) neverFinishes(condition, clips string) {
	for _, m := range c.Mentions(c.world, condition) {
		d := diag.Warnf(diag.NeverFinishes, "Weft's own players do not play %s, so in them %s never holds and whatever waits for it waits for ever", clips, condition)
		d.Mend = "wait for a delay instead; if your game's own host finishes the clip, pass --ignore never_finishes"
		c.add(c.Place(m, d))
	}
}
