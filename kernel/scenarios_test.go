//go:build linux

package kernel

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// scenarios run inside the driver plugin, where they have the Kernel.
var scenarios = map[string]func(*drive){
	"play":    func(d *drive) { play(d, 0, playTicks) },
	"seek":    seekScenario,
	"restore": restoreScenario,
	"hold":    holdScenario,
	"views":   viewScenario,
	"swap":    swapScenario,
	"reloads": reloadScenario,
	"chaos":   chaosScenario,
	"soak":    soakScenario,
}

const playTicks = 600

// play advances between two ticks, pressing and releasing a key on a fixed schedule.
func play(d *drive, from, to uint64) {
	for tick := from; tick < to; {
		if tick%50 == 0 {
			d.key(input.ArrowRight, []string{"down", "up"}[tick/50%2])
		}
		n := min(50-tick%50, to-tick)
		d.advance(n)
		tick += n
	}
}

func seekScenario(d *drive) {
	hashes := map[uint64]uint64{}
	ticks := []uint64{7, 123, 333, 599}
	for i, from := 0, uint64(0); i < len(ticks); i, from = i+1, ticks[i] {
		play(d, from, ticks[i])
		hashes[ticks[i]] = d.hash()
	}
	for _, tick := range []uint64{123, 599, 7, 333, 599, 333} {
		expect(must(d.Seek(d.ctx, tick, false)).Last == 599, "seeking to %d lost the future", tick)
		expect(d.hash() == hashes[tick], "seeking to %d gave another hash", tick)
	}
	d.advance(599 - 333)
	expect(d.hash() == hashes[599], "playing on from a seek did not repeat the journal")

	must(d.Seek(d.ctx, 123, false))
	_, err := d.Edit(d.ctx, "no such edit", nil)
	expect(err != nil && must(d.Status(d.ctx)).Last == 599, "a refused edit branched the journal: %v", err)
	d.key(input.ArrowLeft, "down")
	_, err = d.Seek(d.ctx, 333, false)
	expect(fault.Code(err) == plugins.CodeRefused, "the future outlived a new input: %v", err)
	d.advance(333 - 123)
	expect(d.hash() != hashes[333], "the branch ended as the old future did")
}

func restoreScenario(d *drive) {
	play(d, 0, 120)
	early := must(d.Snapshot(d.ctx, "early"))
	d.key(input.ArrowLeft, "down")
	d.advance(40)
	astray := must(d.Snapshot(d.ctx, "astray"))
	expect(must(d.Restore(d.ctx, "early")).Tick == 120 && d.hash() == early.Hash, "restoring gave another world")
	play(d, 120, 300)
	must(d.Snapshot(d.ctx, "late"))
	must(d.Restore(d.ctx, "astray"))
	must(d.Seek(d.ctx, 0, false))
	must(d.Seek(d.ctx, 160, true))
	expect(d.hash() == astray.Hash, "a snapshot on another branch lost its past")
	must(d.Restore(d.ctx, "late"))
	play(d, 300, playTicks)
}

// holdScenario dies while it holds the run, and finishes in its next process.
func holdScenario(d *drive) {
	if d.Restarts == 0 {
		must(d.Snapshot(d.ctx, "start"))
		must(d.Hold(d.ctx, 77, []byte("my place")))
		must(d.Pause(d.ctx, false))
		must(d.Await(d.ctx))
		os.Exit(3)
	}
	expect(string(d.Cursor) == "my place", "the cursor is %q", d.Cursor)
	expect(must(d.Status(d.ctx)).Tick == 77, "the run slipped past its hold")
	expect(must(d.Restore(d.ctx, "start")).Tick == 0, "the snapshot was lost")
}

func viewScenario(d *drive) {
	first := must(d.View(d.ctx))
	before := string(must(first.MarshalJSON()))
	expect(strings.Contains(before, "speed") && !strings.Contains(before, "position"),
		"the view is not what was asked for: %.300s", before)
	for range 2 {
		d.advance(1)
		expect(string(must(must(d.View(d.ctx)).MarshalJSON())) != before, "a view did not follow the world")
	}
	expect(string(must(first.MarshalJSON())) == before, "a view changed while two newer ones were taken")

	latest := must(d.View(d.ctx))
	brief, cancel := context.WithTimeout(d.ctx, 20*time.Millisecond)
	defer cancel()
	_, err := d.NextView(brief, latest.Version)
	expect(err != nil, "NextView returned though nothing changed")
	for line := range strings.Lines(string(must(os.ReadFile("/proc/self/maps")))) {
		expect(!strings.Contains(line, "ogkernel-world") &&
			(!strings.Contains(line, "ogkernel-view") || strings.Contains(line, "r--s")), "it can write %s", line)
	}
}

func swapScenario(d *drive) {
	play(d, 0, 200)
	d.until("started the bystander", func() bool { return d.slot("extra").State == "running" })
	old := d.slot("extra").PID
	expect(d.Swap(d.ctx, "extra", "no-such-program") != nil && d.slot("extra").PID == old,
		"a failed swap disturbed the old plugin")
	must(0, d.Swap(d.ctx, "extra", must(os.Executable())))
	expect(d.slot("extra").PID != old && syscall.Kill(old, 0) != nil, "the old process is still there")
	play(d, 200, playTicks)
}

// usage is what the kernel holds: descriptors, children, mappings and resident KiB.
func usage() (use [4]int) {
	kernel := fmt.Sprintf("/proc/%d", os.Getppid())
	use[0] = len(must(os.ReadDir(kernel + "/fd")))
	for _, file := range must(filepath.Glob(kernel + "/task/*/children")) {
		children, _ := os.ReadFile(file)
		use[1] += len(strings.Fields(string(children)))
	}
	use[2] = strings.Count(string(must(os.ReadFile(kernel+"/maps"))), "memfd:")
	_, status, _ := strings.Cut(string(must(os.ReadFile(kernel+"/status"))), "RssAnon:")
	use[3] = must(strconv.Atoi(strings.Fields(status)[0]))
	return use
}

func (d *drive) wantFlat(before [4]int, slackKiB int) {
	defer func() { d.summary["before"], d.summary["after"] = before, usage() }()
	start := time.Now()
	d.until("let go of what it no longer needs", func() bool {
		now := usage()
		expect(time.Since(start) < 20*time.Second, "descriptors, children, mappings and KiB went from %v to %v",
			before, now)
		return now[0] <= before[0] && now[1] <= before[1] && now[2] <= before[2] && now[3] <= before[3]+slackKiB
	})
}

func reloadScenario(d *drive) {
	var before [4]int
	for n := range uint64(200) {
		play(d, 3*n, 3*n+3)
		must(d.Reload(d.ctx))
		if n == 30 {
			before = usage()
		}
	}
	d.wantFlat(before, 12<<10)
}

func soakScenario(d *drive) {
	ticks := must(strconv.ParseUint(os.Getenv("SOAK_TICKS"), 10, 64))
	// A restless mouse gives some 200 bytes a tick. A short soak has more, so that a journal that was kept would show.
	bytesPerTick := int(max(200, 30<<20/ticks))
	soak(d, ticks/5, bytesPerTick)
	before := usage()
	soak(d, ticks-ticks/5, bytesPerTick)
	d.wantFlat(before, 12<<10)
}

func soak(d *drive, ticks uint64, bytesPerTick int) {
	text := fmt.Appendf(nil, `{"kind":"key","key":"KeyA","action":"down"}%*s`, 100*bytesPerTick, "")
	for done := uint64(0); done < ticks; done += 100 {
		must(d.Edit(d.ctx, plugins.EditInput, text))
		play(d, done, done+100)
	}
}

// chaosScenario plays as "play" does, with a mishap drawn from a seed every few ticks.
func chaosScenario(d *drive) {
	random := rand.New(rand.NewPCG(must(strconv.ParseUint(os.Getenv("CHAOS_SEED"), 10, 64)), 0))
	running := func(name string) plugins.Slot {
		d.until("restarted "+name, func() bool { return d.slot(name).State == "running" })
		return d.slot(name)
	}
	var victims []string
	for _, s := range must(d.Plugins(d.ctx)) {
		if s.Slot != d.Slot {
			victims = append(victims, s.Slot)
		}
	}
	var slowed sync.WaitGroup
	for tick := uint64(0); tick < playTicks; {
		next := min(tick+1+random.Uint64N(120), playTicks)
		play(d, tick, next)
		tick = next
		slowed.Wait()
		victim := running(victims[random.IntN(len(victims))])
		switch mishap := random.IntN(6); {
		case mishap < 2 && victim.Restarts < 3:
			signal := []syscall.Signal{syscall.SIGKILL, syscall.SIGSTOP}[mishap]
			if victim.Slot == "game" {
				signal = syscall.SIGKILL // a stopped game is found out only by its next tick
			}
			must(0, syscall.Kill(victim.PID, signal))
			d.until("noticed", func() bool { return d.slot(victim.Slot).Restarts > victim.Restarts })
		case mishap == 2:
			must(0, syscall.Kill(victim.PID, syscall.SIGSTOP))
			stall := time.Duration(random.IntN(30)) * time.Millisecond
			slowed.Go(func() {
				time.Sleep(stall)
				_ = syscall.Kill(victim.PID, syscall.SIGCONT)
			})
		case mishap == 3:
			must(d.Reload(d.ctx))
		default:
			first := must(d.Status(d.ctx)).First
			must(d.Seek(d.ctx, first+random.Uint64N(tick-first+1), false))
			must(d.Seek(d.ctx, tick, random.IntN(2) == 0))
		}
	}
	slowed.Wait()
	for _, name := range victims {
		running(name)
	}
}
