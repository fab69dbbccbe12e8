package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/room"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// The test binary is also the game and the other plugins of these tests' manifests.
func TestMain(m *testing.M) {
	switch os.Getenv("FIXTURE") {
	case "game":
		game.Main(arena)
	case "ear":
		plugins.Serve(&ear{heard: map[uint64]int{}})
	case "rewinder":
		plugins.Serve(&rewinder{})
	}
	os.Exit(m.Run())
}

// manifest writes a manifest of the arena, with the test binary in further slots.
func manifest(tb testing.TB, slots map[string]string) string {
	tb.Helper()
	self, err := os.Executable()
	if err != nil {
		tb.Fatal(err)
	}
	text := fmt.Sprintf("[game]\nname = 'arena'\n[plugins.game]\ncommand = '%s'\nenv = { FIXTURE = 'game' }\n", self)
	for slot, fixture := range slots {
		text += fmt.Sprintf("[plugins.%s]\ncommand = '%s'\nenv = { FIXTURE = '%s' }\n", slot, self, fixture)
	}
	path := filepath.Join(tb.TempDir(), "game.toml")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		tb.Fatal(err)
	}
	plugintest.Program(tb, "net-plugin")
	return path
}

// The arena's types.
type (
	Fighter struct{ Seat, Shots int32 }
	Bullet  struct {
		Velocity game.Vec2
		Ticks    int32
	}
	Tally struct{ Shots, Spawned int32 }
	Chat  struct{ Heard game.Text }
	Menu  struct {
		Open   bool
		Frames int32
	}
	Sequel struct{ Level int32 } // is only in the arena's next version
)

// arena has bots whose input depends only on their seat and the tick, and changes
// too often to be guessed. Holding fire spawns, so wrong guesses spawn wrongly.
func arena(g *game.Game) {
	rooms := room.Use(g)
	chat := game.LocalResource[Chat](g)
	tally := game.Resource[Tally](g)
	move, fire := g.Vector("move"), g.Button("fire")
	fighters := game.Query2[game.Transform, Fighter](g)
	bullets := game.Query2[game.Transform, Bullet](g)

	menu := game.LocalResource[Menu](g)
	if os.Getenv("FIXTURE_SEQUEL") != "" {
		game.Resource[Sequel](g)
	}
	g.Late("menu", func(t *game.Tick) {
		m := menu.Get()
		m.Frames++
		if m.Open && t.Devices().Key(input.KeyL).Pressed {
			rooms.Leave(t)
		}
		m.Open = m.Open || t.Devices().Key(input.Escape).Pressed
	})
	g.Input("bot", func(t *game.Tick) {
		r := game.NewRandom(uint64(t.Seat()+1)<<32 | t.Tick()/7)
		move.Set(t, r.Direction())
		fire.Set(t, game.V2(float32(r.IntN(2)), 0))
	}, game.First())
	g.System("seat", func(t *game.Tick) {
		for seat, player := range t.Players() {
			if name := "p" + strconv.Itoa(seat); player.Left {
				t.Despawn(t.Find(name))
			} else if t.Find(name) == 0 {
				t.Spawn(t.Named(name), game.At(0, 0), Fighter{Seat: int32(seat)})
				tally.Get().Spawned++
			}
		}
	})
	g.System("fight", func(t *game.Tick) {
		for at, f := range fighters.All() {
			at.Move(move.Of(int(f.Seat)).Vector(t))
			if fire.Of(int(f.Seat)).Down(t) && t.Tick()%3 == 0 {
				f.Shots++
				tally.Get().Shots++
				t.Spawn(*at, Bullet{t.Rand().Direction(), int32(5 + t.Rand().IntN(30))})
				t.Emit("bang", fmt.Append(nil, f.Seat))
			}
		}
	})
	g.System("fly", func(t *game.Tick) {
		for chunk := range bullets.Chunks() {
			for i := range chunk.B {
				chunk.A[i].Move(chunk.B[i].Velocity)
				chunk.B[i].Ticks--
				if chunk.B[i].Ticks == 0 {
					t.Despawn(chunk.Entities[i])
				}
			}
		}
	})
	g.Start(func(t *game.Tick) {
		n, _ := strconv.Atoi(os.Getenv("FIXTURE_BULLETS"))
		t.SpawnMany(game.Shared, n, game.At(0, 0), Bullet{game.V2(1, 2), -1})
	})

	g.Command("create", "Make a room.", func(t *game.Tick, _ *game.Args) error {
		rooms.Create(t, room.Options{Name: "Ann"})
		return nil
	})
	g.Command("join:<room>", "Join one.", func(t *game.Tick, args *game.Args) error {
		rooms.Join(t, args.String(0), room.Options{Name: "Bö"})
		return nil
	})
	g.Command("say:<text>", "Chat.", func(t *game.Tick, args *game.Args) error {
		rooms.Send(t, "chat", args.String(0))
		return nil
	})
	g.Command("leave", "Leave it.", func(t *game.Tick, _ *game.Args) error {
		rooms.Leave(t)
		return nil
	})
	g.Late("chat", func(t *game.Tick) {
		for m := range rooms.Messages.All() {
			chat.Get().Heard = t.Text(m.Name.In(t) + " said " + m.Data.In(t))
		}
		if t.Tick()%30 == 0 && !t.Again() {
			t.Log().Info(fmt.Sprintf("arena: %d seated, %s",
				fighters.Len(), rooms.Status().State.EnumNames()[rooms.Status().State]))
		}
	})
	g.Facts(func(t *game.Tick) any {
		s := rooms.Status()
		awaited := -1
		for _, peer := range s.Peers.Items(t) {
			if peer.Awaited {
				awaited = int(peer.Player)
			}
		}
		return map[string]any{
			"awaited": awaited,
			"waiting": s.Waiting,
			"held":    s.Held.Len(),
			"menu":    menu.Read().Open,
			"spawned": tally.Read().Spawned,
			"code":    s.Code.In(t),
			"shots":   tally.Read().Shots,
			"state":   s.State.EnumNames()[s.State],
			"heard":   chat.Read().Heard.In(t),
			"failed":  s.Error != 0,
		}
	})
}

// ear listens to the arena's bangs as an audio plugin would. With FIXTURE_STALL
// it is instead a window being dragged, until that file exists.
type ear struct {
	kernel *plugins.Kernel
	heard  map[uint64]int
	bangs  bangs
}

type bangs struct{ Started, Twice, Cancelled, Confirmed, Fired int }

func (e *ear) Info() plugins.Info {
	return plugins.Info{Name: "ear", Version: "1", Effects: []string{"bang"}, Components: []string{"*"}}
}

func (e *ear) Start(_ context.Context, k *plugins.Kernel) error {
	e.kernel = k
	if os.Getenv("FIXTURE_STALL") == "" {
		k.Exact()
	}
	return nil
}

func (e *ear) Present(ctx context.Context, batch plugins.Batch) error {
	if release := os.Getenv("FIXTURE_STALL"); release != "" && batch.Tick > 0 {
		_, err := e.kernel.View(ctx)
		for e.kernel.Log.Info("stalled"); !exists(release) && ctx.Err() == nil; {
			time.Sleep(10 * time.Millisecond)
		}
		return err
	}
	for _, bang := range batch.Effects {
		switch {
		case bang.State == plugins.Cancelled:
			e.bangs.Cancelled++
			e.heard[bang.ID]--
		case !bang.Settles:
			e.bangs.Started++
			e.heard[bang.ID]++
			if e.heard[bang.ID] > 1 {
				e.bangs.Twice++
			}
		}
		if bang.State == plugins.Confirmed {
			e.bangs.Confirmed++
		}
	}
	return nil
}

func (e *ear) Stop(ctx context.Context) (plugins.Report, error) {
	view, err := e.kernel.View(ctx)
	if err == nil {
		e.bangs.Fired = int(world.Reader[Tally](view.View).Resource().Shots)
	}
	return plugins.Report{Summary: map[string]bangs{"bangs": e.bangs}}, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
