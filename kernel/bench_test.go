//go:build linux

package kernel

import (
	"bufio"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/goplugin/launcher"
	"github.com/ogkernel/ogkernel/internal/shm"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// median times f n times.
func median(n int, f func()) float64 {
	times := make([]float64, n)
	for i := range times {
		start := time.Now()
		f()
		times[i] = float64(time.Since(start))
	}
	slices.Sort(times)
	return times[n/2]
}

// BenchmarkEmptyTick compares ticks of a game without systems with an empty gRPC call to it.
func BenchmarkEmptyTick(b *testing.B) {
	p := must(launcher.Launch(b.Context(),
		launcher.Spec{Path: must(os.Executable()), Env: []string{"FIXTURE=game:empty"}}))
	defer p.Kill()
	p.Connect(wire.UnimplementedKernelServer{})
	memory := must(shm.Create("world", 16<<20))
	defer memory.Close()
	started := must(p.Start(b.Context(), contract.Start{
		Settings: contract.Settings{TickRate: 60, Width: 1, Height: 1, Headless: true},
		World:    contract.Memory{Name: memory.Name, Bytes: memory.Bytes},
	}, nil))
	game := p.Game()
	must(0, game.Edit(contract.EditBoot, started.Boot).Err)
	manifest := fixture(b, "game=game:empty")

	for b.Loop() {
		call := median(2000, func() { must(0, p.Ping(b.Context())) })
		sleeping := median(2000, func() { game.Step(contract.Grant{Ticks: 1}) })
		unpaced := median(20000, func() { game.Step(contract.Grant{Ticks: 1, Hurry: true}) })
		batched := plugintest.Play(b, manifest, "--ticks", "1000000").AdvanceMs // and so nanoseconds a tick
		b.ReportMetric(call/1e3, "grpc-us")
		b.ReportMetric(call/sleeping, "grpc/sleeping")
		b.ReportMetric(call/unpaced, "grpc/unpaced")
		b.ReportMetric(call/batched, "grpc/batched")
	}
}

// bareStart is the time from launching the smallest plugin to its description.
func bareStart(b *testing.B) float64 {
	source := filepath.Join(plugintest.Root(), "plugins/cmd/ogtool/internal/scaffold/plain")
	path := strings.TrimSpace(plugintest.Run(b, "build", "--config", write(b, "game.toml", ""), "--set",
		"plugins.game.build="+source).Stdout)
	var running []*launcher.Process
	defer func() {
		for _, p := range running {
			p.Kill()
		}
	}()
	return median(21, func() {
		running = append(running, must(launcher.Launch(b.Context(), launcher.Spec{Path: path})))
	})
}

// BenchmarkStart times a run of a game that is built, from the kernel's launch to its first tick.
func BenchmarkStart(b *testing.B) {
	manifest := must(filepath.Abs("testdata/prompt/game.toml"))
	firstTick := func(args ...string) float64 {
		times := make([]float64, 41)
		for i := range times {
			cmd := plugintest.Command(b,
				append(args, "--config", manifest, "--headless", "--no-render", "--ticks", "1")...)
			log, start := bufio.NewScanner(must(cmd.StderrPipe())), time.Now()
			for must(0, cmd.Start()); log.Scan(); {
				if strings.HasSuffix(log.Text(), "ticking") {
					times[i] = float64(time.Since(start))
				}
			}
			must(0, cmd.Wait())
			if times[i] == 0 {
				b.Fatal("the game did not tick")
			}
		}
		slices.Sort(times)
		return times[len(times)/2]
	}
	for b.Loop() {
		bare := bareStart(b)
		b.ReportMetric(bare/1e6, "bare-ms")
		b.ReportMetric(firstTick()/bare, "start/bare")
		b.ReportMetric(firstTick("--set", "plugins.audio.enabled=false")/bare, "silent-start/bare")
	}
}

// BenchmarkIdle measures all the processes of a paced game in which nothing happens, without a renderer.
func BenchmarkIdle(b *testing.B) {
	used := func(ticks string) time.Duration {
		p := plugintest.Start(b,
			plugintest.Command(b, "--config", plugintest.Example("hello"), "--headless", "--realtime", "--no-render",
				"--ticks", ticks))
		p.Wait()
		return p.ProcessState.UserTime() + p.ProcessState.SystemTime()
	}
	used("0") // builds it
	for b.Loop() {
		b.ReportMetric(100*float64(used("360")-used("60"))/float64(5*time.Second), "%core")
	}
}

// BenchmarkReload edits a game that plays in a window, and reads the kernel's own account of each reload.
func BenchmarkReload(b *testing.B) {
	p, _, edit := watched(b, "--set", "run.headless=false")
	for n := 0; b.Loop(); {
		var build, rest []float64
		for range 7 {
			n++
			edit("main.go", "1500", strings.Repeat(" ", n)+"1500")
			var line struct{ BuildMs, LatencyMs float64 }
			must(0, json.Unmarshal([]byte("{"+p.Line("{")), &line))
			build, rest = append(build, line.BuildMs), append(rest,
				line.LatencyMs-line.BuildMs-30) // the watcher waits 30 ms for a save to end
		}
		slices.Sort(build)
		slices.Sort(rest)
		b.ReportMetric(build[3], "go-build-ms")
		b.ReportMetric(rest[3], "built-to-frame-ms")
		b.ReportMetric(rest[3]/(bareStart(b)/1e6+1000.0/60), "built-to-frame/(bare+frame)")
	}
}
