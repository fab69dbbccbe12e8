package game_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
)

// snippets returns the fenced blocks of one language in a page of the manual.
func snippets(t *testing.T, page, language string) string {
	text, err := os.ReadFile(filepath.Join("..", "..", "docs", page))
	must(t, err)
	var all string
	for _, block := range regexp.MustCompile("(?s)```"+language+"\r?\n(.*?)```").FindAllSubmatch(text, -1) {
		all += string(block[1])
	}
	if all == "" {
		t.Fatalf("%s has no %s", page, language)
	}
	return all
}

func TestTheManualsSceneLoads(t *testing.T) {
	run := gametest.New(t, jumper, inScene(files("main.toml", snippets(t, "scenes.md", "toml"), "prefabs/knight.toml",
		riderPrefab)))
	equal(t, "the entities", names(run), "camera guard guard/horse player")
	run.Do(func(tick *game.Tick) { equal(t, "the camera's height", tick.Eye().Height, 18) })
}
