//go:build cgo

package render

import "github.com/go-gl/gl/v4.1-core/gl"

// lowPipeline is for drivers that draw in software, where every pixel is dear. It stretches a
// kept picture of the ground and sky over the output, draws the pieces on that, and filters their edges.
type lowPipeline struct {
	backdrop  *backdrop
	occluders occluders
	edges     *edgeFilter
}

func newLowPipeline(p *painter) pipeline {
	return &lowPipeline{backdrop: newBackdrop(p), edges: newEdgeFilter(p, " WINDOW")}
}

func (l *lowPipeline) draw(p *pass) {
	d := p.painter.device
	l.backdrop.draw(p)
	l.edges.begin(p.view)
	gl.BindFramebuffer(gl.FRAMEBUFFER, d.output)
	gl.Viewport(0, 0, int32(p.view.Width), int32(p.view.Height))
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	l.occluders.draw(p)
	p.drawStage(propStage)
	p.drawFading()
	p.drawGlassAndEffects()

	for _, in := range p.visible {
		if in.cluster != nil {
			for _, tiles := range in.cluster.tilesIn(p.view) {
				l.edges.mark(tiles)
			}
		} else if !in.piece.Ground { // the backdrop has smoothed that
			l.edges.mark(in.footprint.tiles)
		}
	}
	l.edges.smooth(d.output, p.view)
}
