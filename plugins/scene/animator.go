package scene

import (
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Animator poses an entity's [Model] by one of its clips, fading out another. The
// model module advances it.
type Animator struct {
	Playback
	From     Playback // the clip that is fading out
	Fade     float32  `og:"min=0,max=1"`  // From's share of the pose; it falls to 0
	FadeTime float32  `og:"min=0,unit=s"` // that a whole fade takes
}

// Playback is a place in a clip.
type Playback struct {
	Clip   world.Text // its name; none means the model's first
	Time   float32    `og:"unit=s"`
	Speed  float32    `og:"default=1"`
	Once   bool       // it stops at its end rather than loop
	Paused bool
	_      [6]byte
}

// In returns the clip that is playing, or nil if the model has none of that name.
func (p *Playback) In(s world.Source, m *model3d.Model) *model3d.Clip {
	if name := p.Clip.In(s); name != "" || len(m.Clips) == 0 {
		return m.Clip(name)
	}
	return &m.Clips[0]
}

// Advance moves on by some seconds, which may be negative, and reports whether that passed an end of the clip.
func (p *Playback) Advance(clip *model3d.Clip, seconds float32) (ended bool) {
	if clip == nil || p.Paused {
		return false
	}
	before := p.Time
	unbounded := p.Time + seconds*p.Speed
	if p.Once || clip.Duration <= 0 {
		p.Time = geom.Clamp(unbounded, 0, max(clip.Duration, 0))
		return p.Time != before && (p.Time == 0 || p.Time == clip.Duration)
	}
	p.Time = geom.Wrap(unbounded, clip.Duration)
	return unbounded < 0 || unbounded >= clip.Duration
}

// Sample puts pose where the animator has it. It uses spare while fading.
func (a *Animator) Sample(s world.Source, m *model3d.Model, pose, spare *model3d.Pose) {
	a.sample(s, m, pose)
	if a.Fade > 0 {
		a.From.sample(s, m, spare)
		pose.Blend(spare, min(a.Fade, 1))
	}
}

func (p *Playback) sample(s world.Source, m *model3d.Model, pose *model3d.Pose) {
	m.Rest(pose)
	if clip := p.In(s, m); clip != nil {
		m.Sample(pose, clip, p.Time)
	}
}

// Pose is a pose that the game has made for an entity's [Model], and which
// overrides its [Animator]. What its lists are too short for stays at rest.
type Pose struct {
	Nodes   world.List[model3d.Placement] // by the index of the node
	Weights world.List[float32]           // as in [model3d.Pose]
}

// Sample puts pose where p has it.
func (p *Pose) Sample(s world.Source, m *model3d.Model, pose *model3d.Pose) {
	m.Rest(pose)
	copy(pose.Nodes, p.Nodes.Items(s))
	copy(pose.Weights, p.Weights.Items(s))
}
