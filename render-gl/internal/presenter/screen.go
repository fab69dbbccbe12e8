package presenter

import (
	"cmp"
	"context"
	"encoding/json"
	"image"
	"time"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/platform"
)

const (
	// pollEvery is how often devices are read while no frame is due.
	pollEvery = 4 * time.Millisecond
	// maxCalls is how many events may wait for a busy kernel before the window does.
	maxCalls = 1024
)

// screen keeps a window showing the run, and tells the kernel what the player does.
// It never waits for the kernel: two goroutines do that for it.
type screen struct {
	*drawer
	kernel *plugins.Kernel
	config config
	window platform.Window
	page   platform.Page // the same, if it is one

	timeline timeline
	views    chan plugins.View
	room     chan struct{} // lets one more view be taken, which overwrites the oldest
	calls    chan func(context.Context) error
	events   []input.Event

	offeredSize input.Event
	closing     bool // the player has asked to close the window before

	notice    string
	stale     bool // the window does not show what it should
	paused    bool // by this plugin, because the window is minimised
	pauses    bool // the game asks for that
	nextFrame time.Time
	failure   string // the last that was logged
}

func openScreen(ctx context.Context, k *plugins.Kernel, on platform.Platform, c config) (*screen, error) {
	options := platform.WindowOptions{
		Title:   k.Settings.Game,
		Surface: image.Pt(k.Settings.Width, k.Settings.Height),
		VSync:   c.VSync,
	}
	if c.Width > 0 && c.Height > 0 {
		options.Size = image.Pt(c.Width, c.Height)
	}
	w, err := on.OpenWindow(options)
	if err != nil {
		return nil, err
	}
	s := &screen{
		drawer: newDrawer(k, w.GPU()), kernel: k, config: c, window: w,
		timeline: timeline{tick: time.Second / time.Duration(k.Settings.TickRate)},
		views:    make(chan plugins.View, 1),
		room:     make(chan struct{}, 1),
		calls:    make(chan func(context.Context) error, maxCalls),
	}
	s.page, _ = w.(platform.Page)
	go s.fetchViews(ctx)
	go s.makeCalls(ctx)
	if k.Restarts > 0 { // the old window cannot say which keys came up
		s.offer(input.Event{Kind: input.KindWindow, Action: input.Blur})
	}
	return s, nil
}

func (s *screen) fetchViews(ctx context.Context) {
	view, err := s.kernel.View(ctx)
	for ctx.Err() == nil {
		if err != nil {
			s.kernel.Log.Debug("no view", "error", err)
			time.Sleep(100 * time.Millisecond)
			view, err = s.kernel.View(ctx)
			continue
		}
		s.views <- smoothed(view)
		select {
		case <-s.room:
			view, err = s.kernel.NextView(ctx, view.Version)
		case <-ctx.Done():
		}
	}
}

func (s *screen) makeCalls(ctx context.Context) {
	for call := range s.calls {
		if err := call(ctx); err != nil && ctx.Err() == nil {
			s.kernel.Log.Warn("the kernel refused something from the window", "error", err)
		}
	}
}

// close ends the goroutine that makes the calls.
func (s *screen) close() { close(s.calls) }

func (s *screen) offer(event input.Event) {
	at := span.Now()
	s.calls <- func(ctx context.Context) error {
		data, err := json.Marshal(event)
		if err != nil {
			return err
		}
		return s.kernel.Offer(ctx, at, data)
	}
}

// restartFrom forgets the views in hand, which taking another may have overwritten.
func (s *screen) restartFrom(view plugins.View) {
	s.timeline.previous = plugins.View{}
	s.timeline.current = view
	s.stale = true
}

// step reads the devices and draws a frame if one is due. It returns how long to
// wait before the next call.
func (s *screen) step() time.Duration {
	s.poll()
	if s.page != nil && s.page.Restored() {
		s.reopen(s.kernel)
		s.stale = true
	}
	if wait := time.Until(s.nextFrame); wait > 0 {
		return min(wait, pollEvery)
	}
	select {
	case s.timeline.next = <-s.views:
	default:
	}
	now := span.Now()
	if s.timeline.advance(now) {
		s.room <- struct{}{}
		s.stale = true
	}
	if s.timeline.current.View == nil || !s.stale && !s.window.Damaged() || s.window.Minimised() {
		return time.Millisecond * 2
	}
	s.nextFrame = time.Now().Add(s.frameInterval())

	r := s.timeline.at(now)
	var scaling scene.Scaling
	if w := world.Reader[scene.Window](r.View).Resource(); w != nil {
		scaling = w.Scaling
	}
	r.Notice = s.notice
	r.Pixels = s.window.Resolution(s.builder.Surface(r.View), scaling, s.notice != "")
	if _, err := s.draw(r, s.show); err != nil && err.Error() != s.failure {
		s.failure = err.Error()
		s.kernel.Log.Error("a frame could not be drawn", "error", err)
	}
	s.stale = r.Previous != nil
	return 0
}

// frameInterval is the least time from the start of one frame to that of the next.
func (s *screen) frameInterval() time.Duration {
	var interval time.Duration
	if s.config.VSync { // a little short, to leave the pace to the display if it really does wait
		interval = s.window.RefreshInterval() * 9 / 10
	}
	if s.config.MaxFPS > 0 {
		interval = max(interval, time.Second/time.Duration(s.config.MaxFPS))
	}
	return interval
}

func (s *screen) show(f *frame.Frame, picture device.View) {
	settings := platform.Settings{
		Title: cmp.Or(f.Title, s.kernel.Settings.Game), Surface: f.Surface, Caret: f.Caret,
		Scaling: f.Window.Scaling, Cursor: f.Window.Cursor, Fullscreen: f.Window.Fullscreen,
	}
	if f.Icon != nil {
		settings.Icon = f.Icon.Pixels
	}
	s.pauses = f.Window.PauseWhenHidden && s.kernel.Settings.Live
	if size := s.window.Size(); f.Window.Scaling == scene.ScaleResize && size != s.offeredSize {
		s.offeredSize = size
		s.offer(size)
	}
	s.window.Apply(settings)
	s.window.Present(picture)
}

func (s *screen) poll() {
	s.events = s.window.Poll(s.events[:0])
	for _, event := range s.events {
		s.offer(event)
		if event.Kind == input.KindWindow && event.Action == input.Close {
			// The game decides what closing does, but one that does not hear is not waited for.
			if !s.kernel.Settings.Live || s.closing && s.timeline.current.Due == 0 {
				s.calls <- s.kernel.Quit
			}
			s.closing = true
		}
	}
	if pause := s.pauses && s.window.Minimised(); pause != s.paused {
		s.paused = pause
		s.calls <- func(ctx context.Context) error {
			_, err := s.kernel.Pause(ctx, pause)
			return err
		}
	}
}
