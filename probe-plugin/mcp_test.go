package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// mcpClient is the official MCP client, talking to "ogkernel mcp".
type mcpClient struct {
	t *testing.T
	*mcp.ClientSession
}

func startAgent(t *testing.T, manifest string) mcpClient {
	return connectAgent(t, plugintest.Command(t, "mcp", "--config", manifest))
}

func connectAgent(t *testing.T, server *exec.Cmd) mcpClient {
	transport := &mcp.CommandTransport{Command: server}
	session := must(mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil))(t)
	t.Cleanup(func() { _ = session.Close() })
	return mcpClient{t, session}
}

// use calls a tool and returns its text, after "error: " if it failed.
func (a mcpClient) use(tool string, arguments any) string {
	a.t.Helper()
	if text, written := arguments.(string); written {
		arguments = json.RawMessage(text)
	}
	result := must(a.CallTool(a.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments}))(a.t)
	text := result.Content[0].(*mcp.TextContent).Text
	if picture, ok := result.Content[len(result.Content)-1].(*mcp.ImageContent); ok {
		text += " " + string(picture.Data[1:4])
	}
	if result.IsError {
		return "error: " + text
	}
	return text
}

func TestEveryTool(t *testing.T) {
	t.Parallel()
	manifest := borrow(t, yard)
	writeFile(t, filepath.Join(filepath.Dir(manifest), "tests", "speed.toml"),
		`commands = "0:expect:entity:hero:Hero.speed==60"`)
	a := startAgent(t, manifest)
	mentions(t, a.use("look", "{}"), "error: ", "call start_game")
	started := a.use("start_game", `{"setup": ["scatter:50:8"]}`)
	for _, c := range [][]string{ // a tool, its arguments, and parts of its answer
		{"rewind", `{"snapshot": true}`, "Snapshot 1 is of tick 0"},
		{"act", `{"script": "0:key_down:ArrowRight; 0:key_down:Space; 0:until:50:state:x>=20;` +
			`0.5:expect:state:x==0; 0.5:dance"}`,
			"1 passed, 2 failed", "tick 50", "Jumped", "x is 50", "unknown action dance"},
		{"act", `{"script": "soon:quit"}`, "error: ", "write seconds:action"},
		{"look", "{}", "51 entities", "look with offset 40"},
		{"rewind", `{"restore": 1}`, `"x":0`},
		{"tune", `{"path": "hero.Hero.speed", "value": 601}`, "error: ", "600"},
		{"tune", `{"path": "hero.Hero.speed", "value": 90, "save": true}`, "is 90", "changed lines [5]"},
		{"reload", "{}", "Reloaded"},
		{"inspect", `{"path": "hero.Hero"}`, `"speed":90`},
		{"inspect", `{"with": ["Hero"]}`, "1 entities", "hero: "},
		{"inspect", "{}", "50 with ", "walk"},
		{"run_playtests", "{}", "1 failed", "Hero.speed is 90"},
		{"edit_scene", `{"edits": [{"op": "set", "id": "nobody", "path": "Hero.speed", "value": 1}]}`, "error: "},
		{"edit_scene", `{"edits": [{"op": "duplicate", "id": "hero"}], "save": true}`, "edited: ", "saved: "},
		{"inspect", `{"with": ["Hero"]}`, "2 entities"},
		{"check", "{}", "vet passed", "packages 1", "check passed", "0 errors"},
		{"manual", "{}", "navigation: Navigation"},
		{"manual", `{"search": "LOWPASS"}`, "audio: | `LowPass`"},
		{"manual", `{"page": "dialogue"}`, "# Dialogue", "Ferryman"},
		{"manual", `{"page": "dialog"}`, "error: ", "dialogue?"},
		{"call", `{"member": "schema"}`, "call more"},
		{"more", "{}", `"properties"`},
	} {
		answer := a.use(c[0], c[1])
		mentions(t, answer, c[2:]...)
		if len(answer) > 6100 {
			t.Errorf("%s answered with %d bytes", c[0], len(answer))
		}
	}
	if !strings.Contains(started, "renderer none") {
		mentions(t, a.use("look", `{"picture": true}`), "PNG")
	}
	a.use("stop_game", "{}")
	mentions(t, a.use("act", `{"script": "0:quit"}`), "call start_game")
}
