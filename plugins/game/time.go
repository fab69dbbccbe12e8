package game

import "github.com/ogkernel/ogkernel/internal/world"

// Time is the shared resource og.Time.
type Time struct {
	Tick    uint64  `doc:"Steps done."`
	Seconds float64 `og:"unit=s" doc:"Game time so far: scaled, and without pauses."`
	Scale   float32 `og:"tunable,min=0,max=100,default=1" doc:"Game seconds in a real one."`
	Rate    uint32  `og:"min=1,unit=Hz" doc:"Ticks in a real second."`
	Paused  bool    `doc:"Step systems are skipped, though ticks go on."`
}

// Seconds returns the game time so far.
func (t *Tick) Seconds() float64 { return t.game.clock.time.Read().Seconds }

// Rate returns the number of ticks in a real second.
func (t *Tick) Rate() int { return int(t.game.clock.time.Read().Rate) }

// Paused reports whether the game is paused.
func (t *Tick) Paused() bool { return t.game.clock.time.Read().Paused }

// Pause pauses or resumes the game, from the next system on. Ticks go on, so menus and rooms still work.
func (t *Tick) Pause(paused bool) { t.game.clock.time.Get().Paused = paused }

// SetTimeScale sets how many game seconds pass in a real one, from the next system on.
func (t *Tick) SetTimeScale(scale float32) { t.game.clock.time.Get().Scale = max(scale, 0) }

// clock keeps the resource [Time].
type clock struct{ time world.Resource[Time] }

// read sets the Tick's fields from the world, and says whether the game is paused.
func (c clock) read(t *Tick) (paused bool) {
	now := c.time.Read()
	t.seconds = now.step()
	t.Dt = float32(t.seconds)
	t.RealDt = 1 / float32(now.Rate)
	return now.Paused
}

// step returns the game time that a tick covers, in seconds.
func (now *Time) step() float64 {
	if now.Paused {
		return 0
	}
	return float64(now.Scale) / float64(now.Rate)
}

// advance counts a step as done.
func (c clock) advance(w world.Driver) {
	now := c.time.Get()
	now.Seconds += now.step()
	now.Tick = w.Tick() + 1
	w.SetTick(now.Tick)
}

// Timer counts game time down. Keep it in a component or resource. The zero Timer is stopped.
type Timer struct {
	Left   float64 `og:"min=0,unit=s"`
	Period float64 `og:"min=0,unit=s" doc:"Above 0, the timer starts again each time that it fires."`
}

// After returns a timer that fires once.
func After(seconds float64) Timer { return Timer{Left: max(seconds, timerSlack)} }

// Repeat returns a timer that fires again and again, at most once a tick.
func Repeat(seconds float64) Timer { return Timer{Left: max(seconds, timerSlack), Period: seconds} }

// timerSlack is the rounding, in seconds, that a timer forgives: one second is 60 ticks, never 61.
const timerSlack = 1e-6

// Running reports whether the timer has yet to fire.
func (m *Timer) Running() bool { return m.Left > 0 }

// Tick takes this tick's time off the timer, and reports whether that fired it. Call it once a tick.
func (m *Timer) Tick(t *Tick) bool {
	if m.Left <= 0 || t.Dt == 0 {
		return false
	}
	m.Left -= t.seconds
	if m.Left > timerSlack {
		return false
	}
	if m.Period > 0 {
		m.Left = max(m.Left+m.Period, timerSlack)
	} else {
		m.Left = 0
	}
	return true
}
