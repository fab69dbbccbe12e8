package anim

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/animgraph"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// player runs one entity's graph for a tick. It keeps only memory from one to the next.
type player struct {
	*binding
	params []float32
	set    []int // for each parameter, its place in the entity's list, or -1

	pose  gltf.Pose // the results
	moved geom.Vec3
	cues  []string

	current, fading, clip gltf.Pose
	matrices              []geom.Mat4
}

func (p *player) run(t *game.Tick, b *binding, g *Graph) {
	p.binding = b
	p.moved = geom.Vec3{}
	p.cues = p.cues[:0]
	own := g.Params.Items(t)
	p.params = append(p.params[:0], b.Defaults...)
	p.set = p.set[:0]
	for i, name := range b.Params {
		at := slices.IndexFunc(own, func(param Param) bool { return param.Name.Is(name) })
		p.set = append(p.set, at)
		if at >= 0 {
			p.params[i] = own[at].Value
		}
	}
	b.model.Rest(&p.pose)
	dt := t.Dt * max(g.Speed, 0)
	if g.Paused {
		dt = 0
	}
	for i := range b.Layers {
		p.runLayer(i, &g.layers[i], dt)
	}
	for _, at := range p.set[b.FirstTrigger:] { // a trigger lasts for one tick in which time passes
		if at >= 0 && dt > 0 {
			own[at].Value = 0
		}
	}
	if b.rootNode >= 0 { // its level motion has gone to the entity
		at := &p.pose.Nodes[b.rootNode].Position
		rest := b.fromParent.Point(b.model.Nodes[b.rootNode].Rest.Position)
		*at = b.toParent.Point(geom.V3(rest.X, b.fromParent.Point(*at).Y, rest.Z))
	}
}

func (p *player) runLayer(index int, c *cursor, dt float32) {
	l := &p.Layers[index]
	c.Fade = max(c.Fade-portion(dt, c.FadeTime), 0)
	moved, ended := p.play(l.State(c.State), &c.Phase, dt, &p.current, true)
	if c.Fade > 0 {
		before, _ := p.play(l.State(c.From), &c.FromPhase, dt, &p.fading, false)
		p.current.Blend(&p.fading, c.Fade)
		moved = moved.Lerp(before, c.Fade)
	}
	if index == 0 {
		p.pose, p.current = p.current, p.pose
		p.moved = moved
	} else {
		p.overlay(l, p.masks[index])
	}
	for i := range l.Transitions {
		if t := &l.Transitions[i]; dt > 0 && t.Applies(c.State, p.params, ended) {
			c.enter(t)
			break
		}
	}
}

// portion is how much of a whole time passes in dt, from 0 to 1.
func portion(dt, whole float32) float32 {
	if !(dt > 0) {
		return 0
	}
	return dt / max(whole, dt)
}

// overlay mixes the current pose into the result, for some nodes.
func (p *player) overlay(l *animgraph.Layer, nodes []int) {
	weight := float32(1)
	if l.Weight >= 0 {
		weight = geom.Clamp(p.params[l.Weight], 0, 1)
	}
	if weight < 1 {
		p.current.Blend(&p.pose, 1-weight)
	}
	for _, i := range nodes {
		p.pose.Nodes[i] = p.current.Nodes[i]
		copy(p.model.Weights(&p.pose, i), p.model.Weights(&p.current, i))
	}
}

// enter starts a transition. Only two states mix, so in the middle of a fade the fainter one goes.
func (c *cursor) enter(t *animgraph.Transition) {
	if c.Fade < 0.5 {
		c.From, c.FromPhase = c.State, c.Phase
	}
	c.State = t.To
	c.Phase = 0
	c.Fade = 1
	c.FadeTime = t.Fade
}

// play advances a state's phase and samples it. Its clips keep in step, each over its
// own length. It returns the root's motion, and whether the state has reached its end.
func (p *player) play(
	s *animgraph.State, phase *float32, dt float32, into *gltf.Pose, cued bool,
) (moved geom.Vec3, ended bool) {
	clips := p.clips[s.Index]
	if len(clips) == 0 { // the layers below show through
		into.Nodes = append(into.Nodes[:0], p.pose.Nodes...)
		into.Weights = append(into.Weights[:0], p.pose.Weights...)
		return moved, true
	}
	var at [2]float32
	for i, param := range s.Blend {
		at[i] = p.params[param]
	}
	var shares [animgraph.MaxClips]float32
	weigh(shares[:len(clips)], s.Points, geom.V2(at[0], at[1]))
	var length float32
	for i := range clips {
		length += shares[i] * clips[i].Duration
	}
	from := *phase
	to := from + portion(dt*s.Speed, length)
	ended = to >= 1
	*phase = geom.Wrap(to, 1)
	if s.Once {
		to = min(to, 1)
		*phase = to
	}
	for _, event := range s.Events {
		if cued && (event.At >= from && event.At < to || event.At+1 < to) {
			p.cues = append(p.cues, event.Name)
		}
	}
	var mixed float32
	for i := range clips {
		c := &clips[i]
		sampled := into
		if shares[i] == 0 {
			continue
		}
		if mixed > 0 {
			sampled = &p.clip
		}
		p.model.Rest(sampled)
		if p.rootNode >= 0 {
			moved = moved.AddScaled(p.travelled(c, sampled, to).Sub(p.travelled(c, sampled, from)), shares[i])
		}
		p.model.Sample(sampled, &c.Clip, *phase*c.Duration)
		mixed += shares[i]
		if sampled != into {
			into.Blend(sampled, shares[i]/mixed)
		}
	}
	return moved, ended
}

// travelled is where a clip has taken the root, on the level, at a phase that may be in its second lap.
func (p *player) travelled(c *boundClip, spare *gltf.Pose, phase float32) geom.Vec3 {
	if phase > 1 {
		return p.travelled(c, spare, phase-1).Add(p.travelled(c, spare, 1)).Sub(p.travelled(c, spare, 0))
	}
	p.model.Sample(spare, &c.travel, phase*c.Duration)
	at := p.fromParent.Point(spare.Nodes[p.rootNode].Position)
	return geom.V3(at.X, 0, at.Z)
}

// weigh shares a point among others by Johansen's gradient bands. A point on one
// of them gets only that one, and along a line the shares are linear.
func weigh(shares []float32, points []geom.Vec2, at geom.Vec2) {
	var total float32
	for i, p := range points {
		shares[i] = 1
		for k, q := range points {
			if k != i {
				shares[i] = min(shares[i], max(1-at.Sub(p).Dot(q.Sub(p))/q.Sub(p).LenSq(), 0))
			}
		}
		total += shares[i]
	}
	if !(total > 0) { // a parameter is NaN
		clear(shares)
		shares[0], total = 1, 1
	}
	for i := range shares {
		shares[i] /= total
	}
}
