// Package agent is "ogkernel mcp": the probe as a few Model Context Protocol
// tools, for coding agents. It is a client like any other, and has no powers
// that the probe's members and the command line lack.
package agent

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
)

// pageBytes is the most text in one answer; the tool "more" gives the rest.
const pageBytes = 6000

const instructions = `Play and test an ogkernel game with no window. Call start_game first. The game stays paused:
time moves only in act and run_until, so take as long as you like, and the same calls always give the same result.
Prefer look without a picture, which is exact and short. After editing Go code or scenes, call reload.
Before finishing, call check, run_playtests and explore. The tool manual has the engine's documentation.`

const actDoc = `Play a command script to its end, and report the facts, events and expectations that came of it.
Steps are timed in simulated seconds from now, as in: 0:key_down:ArrowRight; 0.5:key_press:Space:18;
2:expect:state:coins>=1. Keys stay down until key_up; key_press holds one for some ticks. Other actions:
action:NAME:VALUE, click:x,y, click:TEXT or ENTITY, touch_move:x,y, mouse_move_by:dx,dy, type:TEXT,
teleport:ENTITY:x,y, until:TICKS:CONDITION, hold_until:KEY:TICKS:CONDITION, advance:TICKS and the game's commands.`

const lookDoc = `What is on screen: the visible entities, nearest first, with their boxes in pixels, and the UI, which
includes any dialogue. Or a picture. To see colliders and joints in that, tune og.PhysicsOverlay.show or
og.PhysicsOverlay3D.show to true; for grids, meshes and routes, og.NavOverlay.show.`

const untilDoc = `Run ticks, with whatever is held staying held, until a condition holds or a budget is spent.
A condition is state:FACT>=VALUE (also ==, !=, <, >, <=), event:NAME, entity:ID:og.Transform.position.x>5,
or ui:text:TEXT.`

// agent is the state of one MCP session: at most one game.
type agent struct {
	manifest string

	mu       sync.Mutex // one tool at a time
	game     *client.Client
	eventSeq uint64 // of the last event reported
	logSeq   uint64 // and of the last log line
	rest     string // of the last answer
}

// answer is what a tool says.
type answer struct {
	text string
	png  []byte
}

// Serve answers tool calls until the transport closes, then stops its game.
func Serve(ctx context.Context, manifest string, transport mcp.Transport) error {
	a := &agent{manifest: manifest}
	identity := &mcp.Implementation{Name: "ogkernel", Version: plugins.Version}
	server := mcp.NewServer(identity, &mcp.ServerOptions{Instructions: instructions})
	a.addTools(server)
	err := server.Run(ctx, transport)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.disconnect()
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

func (a *agent) addTools(server *mcp.Server) {
	add(server, a, "start_game", a.start,
		"Build and start the game, paused at tick 0, replacing any started before; or attach to a running "+
			"one. Lists its input actions, commands and events.")
	add(server, a, "stop_game", a.stop, "End the game, or leave one that was attached to.")
	add(server, a, "act", a.act, actDoc)
	add(server, a, "run_until", a.until, untilDoc)
	add(server, a, "look", a.look, lookDoc)
	add(server, a, "inspect", a.inspect,
		"Read one value, entity or resource by path; or list entities; or, with no arguments, the world's "+
			"tables, systems and resources.")
	add(server, a, "tune", a.tune,
		"Set a field in the running world, and optionally write the change back to the scene's file.")
	add(server, a, "rewind", a.rewind,
		"Take a snapshot, restore one, or seek to any earlier tick, to try something again.")
	add(server, a, "reload", a.reload,
		"Rebuild the game's code and swap it in, keeping the world. A compile error leaves the old code "+
			"running.")
	add(server, a, "run_playtests", a.playtests,
		"Play the TOML playtests in the game's tests folder, each in a fresh game, and explain each failure.")
	add(server, a, "explore", a.explore, exploreDoc)
	add(server, a, "edit_scene", a.edit, editDoc)
	add(server, a, "check", a.check, checkDoc)
	add(server, a, "manual", a.manual, manualDoc)
	add(server, a, "call", a.call,
		`Call any other member of the probe, such as schema, history or profile. The member "help" lists them`+
			` all, with every script action.`)
	add(server, a, "more", a.more, "The next page of the last answer.")
}

// add registers a tool whose arguments are the struct In.
func add[In any](server *mcp.Server, a *agent, name string, run func(context.Context, In) (answer, error), doc string) {
	handle := func(ctx context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		a.mu.Lock()
		defer a.mu.Unlock()
		said, err := run(ctx, in)
		if errors.Is(err, client.ConnectionFailed) {
			a.disconnect()
			err = fmt.Errorf("%w\nCall start_game to start it again", err)
		}
		if err != nil {
			said.text = err.Error()
		}
		result := &mcp.CallToolResult{IsError: err != nil}
		result.Content = []mcp.Content{&mcp.TextContent{Text: a.page(said.text)}}
		if said.png != nil {
			result.Content = append(result.Content, &mcp.ImageContent{Data: said.png, MIMEType: "image/png"})
		}
		return result, nil, nil
	}
	mcp.AddTool(server, &mcp.Tool{Name: name, Description: doc}, handle)
}

// page returns the start of a text, cut after a line if it can be, and keeps the rest.
func (a *agent) page(text string) string {
	a.rest = ""
	if len(text) <= pageBytes {
		return text
	}
	head := strings.ToValidUTF8(text[:pageBytes], "")
	if end := strings.LastIndexByte(head, '\n'); end > pageBytes/2 {
		head = head[:end+1]
	}
	a.rest = text[len(head):]
	return fmt.Sprintf("%s\n[%d bytes more: call more]", head, len(a.rest))
}

func (a *agent) more(context.Context, struct{}) (answer, error) {
	if a.rest == "" {
		return answer{text: "The last answer was whole."}, nil
	}
	return answer{text: a.rest}, nil
}

func (a *agent) disconnect() {
	if a.game != nil {
		a.game.Close()
	}
	a.game, a.eventSeq, a.logSeq = nil, 0, 0
}

// params are a member's params by name.
type params map[string]any

// do calls a member of the game's probe. A refusal is an error that says why.
func do[R any](ctx context.Context, a *agent, member string, p any) (result R, err error) {
	if a.game == nil {
		return result, errors.New("no game is running; call start_game first")
	}
	err = a.game.Do(ctx, member, p, &result)
	return result, err
}
