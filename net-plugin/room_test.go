package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// venue is a relay process and a manifest whose peers meet on it.
type venue struct {
	t        *testing.T
	relay    *plugintest.Process
	url      string
	manifest string
	env      []string
}

func newVenue(t *testing.T, relayFlags ...string) *venue {
	v := &venue{t: t, manifest: manifest(t, nil)}
	v.relay = plugintest.Start(t,
		plugintest.Command(t, append([]string{"relay", "--listen", "127.0.0.1:0"}, relayFlags...)...))
	v.url = v.relay.Line("relay: ")
	return v
}

// start runs a peer. An argument with no leading dash and an "=" is a key of the net slot's config.
func (v *venue) start(args ...string) *plugintest.Process {
	flags := []string{"--config", v.manifest, "--headless", "--no-render", "--json"}
	for _, arg := range args {
		if !strings.HasPrefix(arg, "-") {
			arg = "--set=plugins.net.config." + arg
		}
		flags = append(flags, arg)
	}
	cmd := plugintest.Command(v.t, flags...)
	cmd.Env = append(cmd.Env, v.env...)
	return plugintest.Start(v.t, cmd)
}

// join starts a peer, and waits until it has its number in the room.
func (v *venue) join(args ...string) *plugintest.Process {
	p := v.start(append([]string{"--room=" + v.url + "/den"}, args...)...)
	logged(p, "joined a room")
	return p
}

// loggedAgain waits for text to appear in the log after now.
func loggedAgain(p *plugintest.Process, text string) {
	before := strings.Count(p.Log(), text)
	p.Until(text, func() bool { return strings.Count(p.Log(), text) > before })
}

func logged(p *plugintest.Process, text string) {
	p.Until(text, func() bool { return strings.Contains(p.Log(), text) })
}

type outcome struct {
	*plugintest.Result `json:"-"`
	Bangs              bangs
	Lockstep           struct {
		Running                         bool
		Peer, Players, Joins, Rollbacks int
		Repairs                         int
		Player, StartTick, Desync       *int
	}
}

func ended(t *testing.T, p *plugintest.Process, status int) outcome {
	t.Helper()
	o := outcome{Result: p.Wait()}
	var summary struct {
		Bangs    *bangs
		Lockstep any
	}
	summary.Bangs, summary.Lockstep = &o.Bangs, &o.Lockstep
	if err := o.Decode(&summary); err != nil || o.Status != status {
		t.Fatalf("want status %d: %v, %v", status, err, o.Result)
	}
	return o
}

// agreed requires that the peers end well, at one tick in one shared world.
func agreed(t *testing.T, peers ...*plugintest.Process) (all []outcome) {
	t.Helper()
	for _, p := range peers {
		o := ended(t, p, 0)
		all = append(all, o)
		if o.Tick != all[0].Tick || o.NetHash != all[0].NetHash || !o.Lockstep.Running || o.Lockstep.Desync != nil {
			t.Fatalf("%v\nbut the first: %v", o.Result, all[0].Result)
		}
	}
	return all
}

func TestPeersEndOnOneNetHash(t *testing.T) {
	for _, players := range []int{2, 4, 16} {
		t.Run(fmt.Sprint(players), func(t *testing.T) {
			v := newVenue(t)
			var peers []*plugintest.Process
			for i := range players {
				mode := []string{"mode=lockstep", "mode=rollback"}[i/3%2] // larger rooms mix the two
				peers = append(peers, v.start("--room="+v.url+"/den", "--ticks=150", fmt.Sprint("--seed=", i),
					fmt.Sprint("players=", players), "lobby=wait", mode))
			}
			hashes := map[string]bool{}
			for _, o := range agreed(t, peers...) {
				l := o.Lockstep
				if hashes[o.Hash] || o.Tick != 150 || *l.Player != l.Peer-1 || l.Players != players ||
					*l.StartTick != 0 || len(o.Warnings) > 0 {
					t.Fatal(o.Result)
				}
				hashes[o.Hash] = true
			}
		})
	}
}

// Wrong guesses must leave no trace: not in the world, whose entities' handles
// are hashed, nor in what is heard.
func TestRollbackOnASlowLinkEndsAsIfNothingWasGuessed(t *testing.T) {
	t.Parallel()
	v := newVenue(t)
	v.manifest = manifest(t, map[string]string{"ear": "ear"})
	common := []string{"--ticks=180", "lobby=wait", "input_delay=1"}
	want := agreed(t, v.join(common...), v.join(common...))[0]

	replay := filepath.Join(t.TempDir(), "slow.ogreplay")
	slow := append(common, "mode=rollback", "link.delay=65", "link.jitter=20", "--realtime") // 150 ms there and back
	for _, got := range agreed(t, v.join(append(slow, "--record="+replay)...), v.join(slow...)) {
		b := got.Bangs
		if got.NetHash != want.NetHash || got.Lockstep.Rollbacks < 10 {
			t.Errorf("%v\nbut in lockstep: %v", got.Result, want.Result)
		}
		if b.Cancelled == 0 || b.Twice != 0 || b.Started-b.Cancelled != b.Fired || b.Confirmed != b.Fired ||
			b.Fired != want.Bangs.Started {
			t.Errorf("heard %+v; in lockstep, %+v", b, want.Bangs)
		}
	}
	offline := plugintest.Play(t, v.manifest, "--no-render", "--replay", replay)
	if offline.NetHash != want.NetHash || offline.Tick != 180 {
		t.Errorf("the replay: %v", offline)
	}
}

func TestSetOnOnePeerIsReportedAtItsField(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"mode=lockstep", "mode=rollback"} {
		v := newVenue(t)
		const after = "3:expect:event:og.Desync:1; 3:dump_desync:dump.json"
		a := v.join(mode, "lobby=wait", "--commands=0.5:dump_desync:before.json; "+after)
		b := v.join(mode, "lobby=wait", "--commands=1:set:p0.Fighter.shots=999; "+after)
		first, second := ended(t, a, 1), ended(t, b, 1)
		if *first.Lockstep.Desync != 60 || *second.Lockstep.Desync != 60 ||
			strings.Contains(first.Stdout, `"failed":1`) {
			t.Fatal(first.Result, second.Result)
		}
		read := func(o outcome, name string) []byte {
			data, err := os.ReadFile(filepath.Join(o.Dir, "out", name))
			if err != nil {
				t.Fatal(err, o.Result)
			}
			return data
		}
		var before, dump online.Desync
		if err := json.Unmarshal(read(first, "before.json"), &before); err != nil || before.Desync ||
			before.Compared == nil {
			t.Errorf("before it: %+v, %v", before, err)
		}
		if err := json.Unmarshal(read(second, "dump.json"), &dump); err != nil {
			t.Fatal(err)
		}
		changed := dump.Diff.Components
		if *dump.Tick != 60 || dump.Local.Player != 1 || dump.Remote.Peer != 1 ||
			dump.Local.Hash == dump.Remote.Hash || len(changed) != 1 ||
			changed[0].Entity != "p0" || changed[0].Component != "Fighter" || len(changed[0].Fields) != 1 ||
			changed[0].Fields[0].Field != "shots" || string(changed[0].Fields[0].Local) != "999" {
			t.Errorf("the dump: %s", read(second, "dump.json"))
		}
		if !slices.ContainsFunc(first.Warnings,
			regexp.MustCompile(`tick 60 with peer 2: p0.Fighter.shots is \d+ here and 999 there`).MatchString) {
			t.Errorf("warnings: %q", first.Warnings)
		}

		const folder = "desync-000060-peer2/"
		kept, err := world.Diff(read(second, folder+"local.snapshot"), read(second, folder+"remote.snapshot"))
		if err != nil || !cmp.Equal(kept.Components, changed) {
			t.Errorf("the folder's snapshots differ in %+v, %v", kept, err)
		}
		replayed := plugintest.Play(t, v.manifest, "--no-render", "--replay",
			filepath.Join(second.Dir, "out", folder, "run.ogreplay"))
		if replayed.Tick <= 60 {
			t.Errorf("the folder's replay: %v", replayed)
		}
	}
}

func TestKilledRelayEndsTheRun(t *testing.T) {
	t.Parallel()
	v := newVenue(t)
	peers := []*plugintest.Process{
		v.join("reconnect=0.3", "--realtime"), v.join("reconnect=0.3", "--realtime", "mode=rollback"),
	}
	logged(peers[0], "2 seated, playing")
	if err := v.relay.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	for _, p := range peers {
		o := ended(t, p, 1)
		if !strings.Contains(o.Stderr, "room-lost: lost the relay at "+v.url) || o.Lockstep.Running {
			t.Error(o.Result)
		}
	}
}

func TestGarbageAndACorruptSnapshotStopNobody(t *testing.T) {
	t.Parallel()
	v := newVenue(t)
	rogue, _, err := websocket.Dial(t.Context(), v.url+"/den", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer rogue.CloseNow() //nolint:errcheck // the test is over
	say := func(payload []byte) {
		if err := protocol.Pack(protocol.Others, payload).Write(t.Context(), rogue); err != nil {
			t.Fatal(err)
		}
	}
	a := v.join("--ticks=200", "lobby=wait")
	for { // it passes for a spectator of the same game, by repeating what the first peer says of itself
		frame, err := protocol.Read(t.Context(), rogue)
		if err != nil {
			t.Fatal(err)
		}
		if _, presence, err := frame.Unpack(); err == nil && frame.Type == websocket.MessageBinary {
			say([]byte(strings.Replace(string(presence), `"stage"`, `"spectator":true,"stage"`, 1)))
			break
		}
	}
	w := world.New()
	if err := w.Format(make([]byte, world.MinSize)); err != nil {
		t.Fatal(err)
	}
	snapshot := w.SnapshotShared(nil)
	snapshot[len(snapshot)/2] ^= 0xff
	packer, _ := zstd.NewWriter(nil)
	say(packer.EncodeAll(snapshot,
		[]byte("\x02"+`{"start":{"session":1,"seats":2,"tenures":[{"peer":1},{"peer":2,"seat":1}]}}`+"\n")))
	logged(a, "ignoring peer 1: its snapshot is corrupt")

	say([]byte("hello"))
	b := v.join("--ticks=200", "lobby=wait")
	for i := range 300 {
		say([]byte{byte(i % 3), byte(i), 0, 0, 0, 0, 0, 0, 0, 0, 0, '{'})
		err := rogue.Write(t.Context(), websocket.MessageText,
			fmt.Appendf(nil, `{"op":"send","channel":"og.%d","data":[%d]}`, i, i))
		if err != nil {
			t.Fatal(err)
		}
	}
	agreed(t, a, b)
}

// One room lives through all of it, and no hash ever differs.
func TestLateJoinSpectatorRestartAndLeaving(t *testing.T) {
	t.Parallel()
	v := newVenue(t)
	common := []string{"--realtime", "seats=3", "mode=rollback"}
	a, b := v.join(common...), v.join(common...)
	logged(a, "2 seated, playing")
	spectator := v.join(append(common, "spectate=true")...)
	logged(spectator, "2 seated, watching")
	late := v.join("--realtime", "--port=0")
	logged(late, "3 seated, playing")

	var hello struct {
		Plugins []struct {
			Slot string
			PID  int
		}
	}
	url := late.Line("probe: ")
	if err := json.Unmarshal([]byte(plugintest.Run(t, "probe", "--url", url, "plugins").Stdout),
		&hello.Plugins); err != nil {
		t.Fatal(err)
	}
	for _, p := range hello.Plugins {
		if process, err := os.FindProcess(p.PID); p.Slot == "net" && (err != nil || process.Kill() != nil) {
			t.Fatal("cannot kill the net plugin")
		}
	}
	late.Until("a second join", func() bool { return strings.Count(late.Log(), "joined a room") == 2 })
	loggedAgain(late, "3 seated, playing")

	a.Interrupt() // the peer whose world it began as
	loggedAgain(spectator, "2 seated, watching")
	loggedAgain(late, "2 seated, playing")
	b.Interrupt()
	late.Interrupt()
	for _, p := range []*plugintest.Process{a, b, late, spectator} {
		o := ended(t, p, 0)
		if o.Lockstep.Desync != nil || (o.Lockstep.Player == nil) != (p == spectator) ||
			p == late && *o.Lockstep.Player != 2 {
			t.Error(o.Result)
		}
	}
}

func TestPeerThatDiffersIsRefusedSayingHow(t *testing.T) {
	t.Parallel()
	v := newVenue(t)
	a := v.join("--ticks=30", "lobby=wait")
	assets := t.TempDir()
	if err := os.WriteFile(filepath.Join(assets, "extra.txt"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	odd := ended(t, v.join("--set=game.assets="+assets, "lobby=wait"), 1)
	if !regexp.MustCompile(`room-mismatch: .* differs in assets \("\w+" here, "\w+" there\);`).MatchString(odd.Stderr) {
		t.Error(odd.Result)
	}
	agreed(t, a, v.join("--ticks=30", "lobby=wait"))
}

func TestGameUsesRoomsFromItsOwnCode(t *testing.T) {
	t.Parallel()
	v := newVenue(t)
	const until = "0:until:100000:state:"
	replay := filepath.Join(t.TempDir(), "host.ogreplay")
	host := v.start("relay="+v.url, "--record="+replay,
		"--commands=0:create;"+until+"heard==Bö said hello; 0:say:goodbye; 0:leave;"+until+
			"state==offline; 0:join:NOROOM;"+until+"code==room-not-found")
	logged(host, "joined a room")
	code := regexp.MustCompile(`room=([A-Z2-7]{6})\b`).FindStringSubmatch(host.Log())
	if code == nil {
		t.Fatal(host.Log())
	}
	guest := v.start("relay="+v.url,
		"--commands=0:join:"+code[1]+";"+until+"state==playing; 0:say:hello;"+until+"heard==Ann said goodbye")
	ended(t, guest, 0)
	want := ended(t, host, 0)

	v.relay.Interrupt()
	if got := plugintest.Play(t, v.manifest, "--no-render", "--replay", replay); got.Hash != want.Hash {
		t.Errorf("the replay: %v\nthe run: %v", got, want.Result)
	}
}

func TestTheMenuOpensAndLeavesWhileAPartnerIsStopped(t *testing.T) {
	t.Parallel()
	v := newVenue(t)
	common := []string{"--realtime", "lobby=wait", "input_delay=2"}
	replay := filepath.Join(t.TempDir(), "waiting.ogreplay")
	const at = "; 0.533:" // tick 32, the last for which the partner's input has come
	a := v.join(append(common, "--record="+replay, "--commands=0:expect:state:menu==false"+
		at+"frames:40"+at+"expect:state:awaited==1"+at+"expect:state:waiting>=0.3"+
		at+"key_press:Escape"+at+"frames:1"+at+"expect:state:menu==true"+at+"expect:state:state==playing"+
		at+"key_press:KeyL"+at+"frames:2"+at+"expect:state:state==offline")...)
	v.join(append(common, "--commands=0.5:room_stall:3600; 1:quit")...)
	left := ended(t, a, 0)
	if left.Tick != 33 {
		t.Errorf("all but its last frame should have been without a step: %v", left.Result)
	}
	if got := plugintest.Play(t, v.manifest, "--no-render", "--replay", replay, "--verify"); got.Hash != left.Hash {
		t.Errorf("the replay: %v\nthe run: %v", got, left.Result)
	}
}

func TestStalledWindowDoesNotStallTheRoom(t *testing.T) {
	t.Parallel()
	v := newVenue(t)
	free := v.join("--ticks=300", "--realtime", "lobby=wait") // five seconds
	release := filepath.Join(t.TempDir(), "release")
	v.manifest = manifest(t, map[string]string{"window": "ear"})
	v.env = []string{"FIXTURE_STALL=" + release}
	dragged := v.join("--ticks=300", "--realtime", "lobby=wait")
	logged(dragged, "stalled")
	free.Wait()
	if err := os.WriteFile(release, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	for _, o := range agreed(t, free, dragged) {
		if o.Lockstep.Joins != 1 || len(o.Warnings) > 0 {
			t.Error(o.Result)
		}
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	t.Parallel()
	v := newVenue(t)
	for want, args := range map[string][]string{
		"plugins.net.config.input_delay is 0; fix: use 1 to 16": {"--room=" + v.url + "/den", "input_delay=0"},
		"room-address": {"--room=" + v.url},
	} {
		if r := v.start(args...).Wait(); r.Status != 2 || !strings.Contains(r.Stderr+r.Stdout, want) {
			t.Errorf("want %s: %v", want, r)
		}
	}
}
