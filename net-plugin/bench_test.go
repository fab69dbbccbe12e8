package main

import (
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

const depth = 8 // ticks of a rollback

// rewinder is a pacer that has the kernel roll back after every tick, and times it.
type rewinder struct {
	asked time.Time // for the rollback in progress
	took  []time.Duration
}

func (*rewinder) Info() plugins.Info                           { return plugins.Info{Name: "rewinder", Version: "1"} }
func (*rewinder) Start(context.Context, *plugins.Kernel) error { return nil }

func (r *rewinder) Stop(context.Context) (plugins.Report, error) {
	return plugins.Report{Summary: map[string]time.Duration{"rollback": percentile(r.took, 0.5)}}, nil
}

func (r *rewinder) Pace(_ context.Context, p plugins.Progress) (plan plugins.Plan, err error) {
	turn := func(tick uint64) plugins.Turn {
		return plugins.Turn{Tick: tick, Seats: []plugins.Seat{{State: plugins.SeatActual}}}
	}
	switch {
	case !p.MayRun:
		plan.Confirmed = p.Tick
	case p.Ran && p.Tick > plugins.RollbackWindow: // by when the kernel has all its buffers
		for tick := p.Tick - depth; tick < p.Tick; tick++ {
			plan.Rollback = append(plan.Rollback, turn(tick))
		}
		plan.Confirmed = p.Tick - depth
		r.asked = time.Now()
	default:
		if !r.asked.IsZero() {
			r.took = append(r.took, time.Since(r.asked))
		}
		plan.Turn = new(turn(p.Tick))
	}
	return plan, nil
}

func percentile(samples []time.Duration, q float64) time.Duration {
	slices.Sort(samples)
	return samples[int(float64(len(samples)-1)*q)]
}

// BenchmarkRollback has a real kernel and game roll 100,000 moving entities back
// 8 ticks. x-floor is that against 8 times a tick, a copy of the live bytes into
// one of 8 buffers, and a hash of them, all in one process.
func BenchmarkRollback(b *testing.B) {
	b.Setenv("FIXTURE_BULLETS", "100000")
	var summary struct{ Rollback time.Duration }
	for b.Loop() {
		err := plugintest.Play(b, manifest(b, map[string]string{"net": "rewinder"}), "--no-render", "--ticks",
			"200").Decode(&summary)
		if err != nil {
			b.Fatal(err)
		}
	}
	run := gametest.New(b, arena, gametest.Options{Memory: 64 << 20, Deaf: true})
	live := run.World.SnapshotShared(nil)
	var (
		copies [depth][]byte
		floors []time.Duration
	)
	for range 100 {
		start := time.Now()
		for i := range copies {
			run.Step(1)
			copies[i] = append(copies[i][:0], live...)
			xxh3.Hash(live)
		}
		floors = append(floors, time.Since(start))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(summary.Rollback.Seconds()*1000, "ms/rollback")
	b.ReportMetric(float64(summary.Rollback)/float64(percentile(floors, 0.5)), "x-floor")
}

// BenchmarkRelay loads a relay process with 200 rooms of 4 peers who each send an
// input at 60 Hz for five seconds, at evenly spread moments, and hear all four. A
// delay runs from before the sender's write to after the receiver's read, so it
// includes this process's own scheduling. Hz under 60 means that the machine
// could not run both sides.
func BenchmarkRelay(b *testing.B) {
	const rooms, seats, length, tick = 200, 4, 5 * time.Second, time.Second / 60
	relay := plugintest.Start(b, plugintest.Command(b, "relay", "--listen", "127.0.0.1:0"))
	url := relay.Line("relay: ")
	var conns []*websocket.Conn
	for i := range rooms * seats {
		conn, _, err := websocket.Dial(b.Context(), fmt.Sprint(url, "/room", i%rooms), nil)
		if err == nil {
			_, err = protocol.Read(b.Context(), conn) // joined
		}
		if err != nil {
			b.Fatal(err)
		}
		conns = append(conns, conn)
	}
	delays := make([][]time.Duration, len(conns))
	for b.Loop() {
		var peers sync.WaitGroup
		start := time.Now()
		for i, conn := range conns {
			peers.Go(func() {
				for ended := 0; ended < seats; {
					frame, err := protocol.Read(context.Background(), conn)
					if err != nil {
						b.Error(err)
						return
					}
					switch _, sent, _ := frame.Unpack(); {
					case frame.Type != websocket.MessageBinary:
					case len(sent) == 0:
						ended++
					default:
						delays[i] = append(delays[i], time.Since(start)-time.Duration(binary.LittleEndian.Uint64(sent)))
					}
				}
			})
		}
		send := func(conn *websocket.Conn, payload []byte) {
			if err := protocol.Pack(protocol.Everyone, payload).Write(context.Background(), conn); err != nil {
				b.Fatal(err)
			}
		}
		n := 0
		input := make([]byte, 21) // with one action held
		for ; time.Since(start) < length; n++ {
			time.Sleep(time.Duration(n)*tick/(rooms*seats) - time.Since(start))
			binary.LittleEndian.PutUint64(input, uint64(time.Since(start)))
			send(conns[n%len(conns)], input)
		}
		b.ReportMetric(float64(n)/(rooms*seats)/length.Seconds(), "Hz")
		for _, conn := range conns {
			send(conn, nil)
		}
		peers.Wait()
	}
	all := slices.Concat(delays...)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(all, 0.5).Seconds()*1000, "p50-ms")
	b.ReportMetric(percentile(all, 0.99).Seconds()*1000, "p99-ms")
	b.ReportMetric(float64(percentile(all, 0.99))/float64(tick), "p99-x-tick")
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", relay.Process.Pid)) // Linux only
	if peak := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status); peak != nil {
		kib, _ := strconv.Atoi(string(peak[1]))
		b.ReportMetric(float64(kib)/1024, "peak-MiB")
	}
	for _, conn := range conns {
		_ = conn.CloseNow()
	}
	relay.Interrupt()
	work := relay.ProcessState.UserTime() + relay.ProcessState.SystemTime()
	b.ReportMetric(float64(work.Microseconds())/float64(len(all)), "cpu-µs/delivery")
}
