package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/link"
	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/net-plugin/internal/session"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

const tickLength = time.Second / 60

var fewRooms = flag.Int("few-rooms", 1, "how many rooms BenchmarkServe compares with ten times as many")

// BenchmarkServe has a dedicated server keep a few rooms of Duel, and then ten times as many, each with two players
// who skate about at 60 Hz. The players are sessions in this process, with no game. It reports what the server and
// all its processes take: processor time for the ticks that were played, and proportional memory. If Hz is well
// under 60, the machine could not keep up, and the time is overstated.
func BenchmarkServe(b *testing.B) {
	duel := plugintest.Example("duel")
	built := strings.TrimSpace(plugintest.Run(b, "build", "--config", duel).Stdout)
	var few, many roomCost
	for b.Loop() {
		few = serveRooms(b, duel, built, *fewRooms)
		many = serveRooms(b, duel, built, 10**fewRooms)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1/few.cores, "rooms/core-of-few")
	b.ReportMetric(1/many.cores, "rooms/core-of-many")
	b.ReportMetric(few.mebibytes, "MiB/room-of-few")
	b.ReportMetric(many.mebibytes, "MiB/room-of-many")
	b.ReportMetric(10*many.cores/few.cores, "x-cpu")
	b.ReportMetric(10*many.mebibytes/few.mebibytes, "x-memory")
	b.ReportMetric(many.hertz, "Hz")
}

type roomCost struct{ cores, mebibytes, hertz float64 }

func serveRooms(b *testing.B, manifest, program string, rooms int) roomCost {
	const warmUp, length = 120, 6 * time.Second
	server := plugintest.Start(b, plugintest.Command(b, "serve", "--config", manifest, "--listen", "127.0.0.1:0",
		"--state", stateFolder(b), "--set", "plugins.game.command="+program))
	url := server.Line("relay: ")
	defer server.Interrupt()
	network := link.NewInternet()
	defer network.Close()
	var players []*skater
	for i := range 2 * rooms {
		address := link.Address{Relay: url, Room: fmt.Sprint("room", i/2)}
		players = append(players, &skater{conn: network.Connect(link.Options{Address: address})})
		defer players[i].conn.Close()
	}
	clock := time.NewTicker(tickLength)
	defer clock.Stop()
	playFrame := func() (slowest, total uint64) {
		<-clock.C
		slowest = 1 << 62
		for _, p := range players {
			p.play(network.Now())
			slowest = min(slowest, p.progress.Tick)
			total += p.progress.Tick
		}
		return slowest, total
	}

	var slowest, first, last uint64
	for slowest < warmUp {
		slowest, first = playFrame()
	}
	tree := processTree()
	before, _ := usage(server.Process.Pid, tree)
	for began := time.Now(); time.Since(began) < length; {
		_, last = playFrame()
	}
	after, kibibytes := usage(server.Process.Pid, tree)
	played := time.Duration(last-first) / 2 * tickLength
	return roomCost{
		cores:     float64(after-before) / float64(played),
		mebibytes: float64(kibibytes) / 1024 / float64(rooms),
		hertz:     float64(last-first) / float64(len(players)) / length.Seconds(),
	}
}

// skater is a player without a game, which passes for one by repeating what the keeper says of itself.
type skater struct {
	conn     link.Conn
	early    []link.Arrival
	session  *session.Session
	progress plugins.Progress
}

func (p *skater) play(now time.Duration) {
	p.early = append(p.early, p.conn.Take()...)
	if p.session == nil && !p.begin(now) {
		return
	}
	for _, a := range p.early {
		p.session.Receive(a.At, a.Event)
	}
	p.early = nil
	p.session.Report(now, p.progress)
	tick := p.progress.Tick
	p.progress = plugins.Progress{Tick: tick, MayRun: true}
	switch plan := p.session.Plan(now, p.progress); {
	case plan.Load != nil:
		p.progress.Tick = plan.Confirmed
	case plan.Turn != nil:
		p.progress.Tick++
		p.progress.Ran = true
		p.progress.Record = input.Entry{X: float32(tick/40%3) - 1, Y: float32(tick/25%3) - 1}.Append(nil)
	}
}

func (p *skater) begin(now time.Duration) bool {
	for _, a := range p.early {
		var said struct {
			Presence *struct{ Identity session.Identity }
		}
		if len(a.Event.Bytes) == 0 || json.Unmarshal(a.Event.Bytes[1:], &said) != nil || said.Presence == nil {
			continue
		}
		p.session = session.New(now, session.Config{
			Identity: said.Presence.Identity, Delay: 4, Wait: true, TickLength: tickLength, Timeout: time.Hour,
			Predict: input.Predict,
			Send:    func(to protocol.Peer, message []byte) { p.conn.Send(protocol.Pack(to, message)) },
			Warn:    func(string) {},
		})
		return true
	}
	return false
}

var proportional = regexp.MustCompile(`\nPss:\s*(\d+)`)

// usage adds up the processor time and the memory of a process and its descendants.
func usage(pid int, children map[int][]int) (work time.Duration, kibibytes int) {
	memory, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
	if found := proportional.FindSubmatch(memory); found != nil {
		kibibytes, _ = strconv.Atoi(string(found[1]))
	}
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", pid))
	for _, thread := range threads {
		var ran time.Duration
		times, _ := os.ReadFile(thread + "/schedstat")
		_, _ = fmt.Sscan(string(times), &ran) // none for a thread that has just ended
		work += ran
	}
	for _, child := range children[pid] {
		childWork, childMemory := usage(child, children)
		work += childWork
		kibibytes += childMemory
	}
	return work, kibibytes
}

var parentage = regexp.MustCompile(`\nPid:\s*(\d+)\nPPid:\s*(\d+)`)

// processTree lists every process's children.
func processTree() map[int][]int {
	children := map[int][]int{}
	for _, file := range must(filepath.Glob("/proc/[0-9]*/status")) {
		status, _ := os.ReadFile(file) // none for a process that has just ended
		if found := parentage.FindStringSubmatch(string(status)); found != nil {
			parent := must(strconv.Atoi(found[2]))
			children[parent] = append(children[parent], must(strconv.Atoi(found[1])))
		}
	}
	return children
}
