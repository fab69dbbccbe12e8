package gltf

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
)

func (r *reader) readClips() {
	for i, j := range r.Animations {
		clip := model3d.Clip{Name: cmp.Or(j.Name, strconv.Itoa(i))}
		for k, channel := range j.Channels {
			where := fmt.Sprintf("animations[%d].channels[%d]", i, k)
			if c, ok := r.channel(where, channel, j.Samplers); ok {
				clip.Channels = append(clip.Channels, c)
				clip.Duration = max(clip.Duration, c.Times[len(c.Times)-1])
			}
		}
		r.model.Clips = append(r.model.Clips, clip)
	}
}

// channel reports false for a channel at fault, and for one whose target is an extension's.
func (r *reader) channel(where string, j channelJSON, curves []curveJSON) (model3d.Channel, bool) {
	node := r.optional(where, "nodes", j.Target.Node, len(r.Nodes))
	if node < 0 || !r.has(where, "samplers", j.Sampler, len(curves)) {
		return model3d.Channel{}, false
	}
	curve := curves[j.Sampler]
	c := model3d.Channel{
		Node:          node,
		Property:      j.Target.Path,
		Interpolation: cmp.Or(curve.Interpolation, model3d.Linear),
		Times:         vectors[float32](r.source, where, curve.Input),
	}
	width := 0
	switch c.Property {
	case model3d.Translation, model3d.Scale:
		width = 3
		c.Values = r.floats(where, curve.Output, width)
	case model3d.Rotation:
		width = 4
		c.Values = r.floats(where, curve.Output, width)
	case model3d.Weights:
		width = len(r.model.Nodes[node].Weights)
		c.Values = r.floats(where, curve.Output, 1)
	}
	if width == 0 || c.Times == nil || c.Values == nil {
		return c, false
	}
	if len(c.Values) != width*valuesPerKey[c.Interpolation]*len(c.Times) || !slices.IsSorted(c.Times) {
		r.fail("gltf-bad-accessor", "%s has %d numbers for %d %s keys, or its times do not rise",
			where, len(c.Values), len(c.Times), c.Interpolation)
		return c, false
	}
	return c, true
}

var valuesPerKey = map[model3d.Interpolation]int{model3d.Linear: 1, model3d.Step: 1, model3d.CubicSpline: 3}
