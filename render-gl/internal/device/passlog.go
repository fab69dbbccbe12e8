package device

import "time"

// PassTime is when one pass ran, on the CPU that issued it or on the GPU.
type PassTime struct {
	Label            string
	Frame            int // calls of EndFrame before it
	Start, End       time.Time
	Draws, Triangles int
}

// PassLog times a device's passes on the CPU, and counts what they draw. The zero value is ready.
type PassLog struct {
	frame             int
	running, finished []PassTime
}

// Begin opens a pass.
func (l *PassLog) Begin(label string) {
	l.running = append(l.running, PassTime{Label: label, Frame: l.frame, Start: time.Now()})
}

// Count adds a draw to the open pass.
func (l *PassLog) Count(t Topology, corners, instances int) {
	pass := &l.running[len(l.running)-1]
	pass.Draws++
	pass.Triangles += t.Triangles(corners) * instances
}

// End closes the open pass, and returns it.
func (l *PassLog) End() PassTime {
	pass := &l.running[len(l.running)-1]
	pass.End = time.Now()
	return *pass
}

// EndFrame makes the passes so far those of the last whole frame.
func (l *PassLog) EndFrame() {
	l.frame++
	l.finished, l.running = l.running, l.finished[:0]
}

// Passes returns those of the last whole frame. They are good until the next EndFrame.
func (l *PassLog) Passes() []PassTime { return l.finished }
