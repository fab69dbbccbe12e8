package game

// Time is the shared resource og.Time.
type Time struct {
	Tick    uint64  `doc:"Steps done."`
	Seconds float64 `og:"unit=s" doc:"Game time so far: scaled, and without pauses."`
	Scale   float32 `og:"tunable,min=0,max=100,default=1" doc:"Game seconds in a real one."`
	Rate    uint32  `og:"min=1,unit=Hz" doc:"Ticks in a real second."`
	Paused  bool    `doc:"Step systems are skipped, though ticks go on."`
}

// Seconds returns the game time so far.
func (t *Tick) Seconds() float64 { return t.game.time.Read().Seconds }

// Rate returns the number of ticks in a real second.
func (t *Tick) Rate() int { return int(t.game.time.Read().Rate) }

// Paused reports whether the game is paused.
func (t *Tick) Paused() bool { return t.game.time.Read().Paused }

// Pause pauses or resumes the game, from the next system on. Ticks go on, so menus and rooms still work.
func (t *Tick) Pause(paused bool) { t.game.time.Get().Paused = paused }

// SetTimeScale sets how many game seconds pass in a real one, from the next system on.
func (t *Tick) SetTimeScale(scale float32) { t.game.time.Get().Scale = max(scale, 0) }

// readClock sets the Tick's fields from the world.
func (g *Game) readClock() {
	t, now := &g.tick, g.time.Read()
	t.RealDt, t.paused = 1/float32(now.Rate), now.Paused
	if t.seconds = float64(now.Scale) / float64(now.Rate); now.Paused {
		t.seconds = 0
	}
	t.Dt = float32(t.seconds)
}

func (g *Game) advanceTime() {
	now := g.time.Get()
	if !now.Paused {
		now.Seconds += float64(now.Scale) / float64(now.Rate)
	}
	now.Tick = g.run.began + 1
	g.world.SetTick(now.Tick)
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
	if m.Left -= t.seconds; m.Left > timerSlack {
		return false
	}
	if m.Period > 0 {
		m.Left = max(m.Left+m.Period, timerSlack)
	} else {
		m.Left = 0
	}
	return true
}
