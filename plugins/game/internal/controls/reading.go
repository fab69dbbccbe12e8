package controls

import (
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// A reading is what an action's bindings add up to.
type reading struct {
	tilt     geom.Vec2 // limited to length 1 in the end
	free     geom.Vec2 // pixels or world units
	moved    geom.Vec2 // the part of that which is motion since the last frame
	pressed  bool      // some switch went down
	repeated bool      // and had come up first
}

func (r *reading) addSwitch(s Switch, weight geom.Vec2) {
	if s.Down {
		r.tilt = r.tilt.Add(weight)
	}
	r.pressed = r.pressed || s.Pressed
	r.repeated = r.repeated || s.Pressed && s.Released
}

func (r *reading) addMotion(by geom.Vec2) {
	r.free = r.free.Add(by)
	r.moved = r.moved.Add(by)
}

// readDesk adds a binding of the keyboard or a pointer.
func (r *reading) readDesk(d *Devices, b Binding, pointerTaken bool, toWorld func(geom.Vec2) geom.Vec2) {
	switch {
	case b.Source == FromKey:
		r.addSwitch(d.Key(input.Key(b.Code)), b.Weight)
	case b.Source == FromMouse && !pointerTaken:
		for i := range d.Pointers {
			r.addSwitch(d.Pointers[i].buttons.at(b.Code), b.Weight)
		}
	case b.Source == FromWheel && !pointerTaken:
		r.addMotion(b.Weight.Scale(-d.Wheel.Y))
	case b.Source == FromMotion:
		r.addMotion(d.Pointers[0].Delta.Mul(geom.V2(b.Weight.X, -b.Weight.Y)))
	case b.Source == FromPointer:
		pointer := &d.Pointers[0]
		if touch := &d.Pointers[1]; touch.buttons.Down|touch.buttons.Released != 0 {
			pointer = touch
		}
		r.free = toWorld(pointer.Position).Mul(b.Weight)
	}
}

// readPad adds a binding of a gamepad.
func (r *reading) readPad(pad *Pad, b Binding) {
	switch b.Source {
	case FromPadButton:
		r.addSwitch(pad.buttons.at(b.Code), b.Weight)
	case FromPadAxis:
		tilt := pad.Axes[b.Code%4] * [...]float32{1, -1}[b.Code%2]
		r.tilt = r.tilt.AddScaled(b.Weight, b.live(geom.V2(tilt, 0)).X)
	case FromTrigger:
		r.tilt = r.tilt.AddScaled(b.Weight, b.live(geom.V2(pad.Triggers[b.Code%2], 0)).X)
	case FromStick:
		axes := pad.Axes[b.Code%2*2:]
		r.tilt = r.tilt.Add(b.live(geom.V2(axes[0], -axes[1])).Mul(b.Weight))
	}
}
