package dialogue_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/dialogue"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
)

const shop = `title: Shop
---
<<declare $coins = 5>>
<<declare $rich = $coins > 4>>
Ann: Hello, {name()}. #line:hello #warm
-> Buy {2} lamps <<if $rich>>
    <<set $coins -= 4>>
    <<give "oil lamp" 2>>
    <<wait 0.5>>
    <<shake hard>>
    Ann: You have {$coins} left.
-> Buy the shop <<if $coins > 99>>
===
`

type rig struct {
	*gametest.Run
	t     *testing.T
	talk  *dialogue.Module
	given []string
	ended []string
}

func newRig(t *testing.T, files fstest.MapFS, locale string) *rig {
	r := &rig{t: t}
	r.Run = gametest.New(t, r.setup, gametest.Options{Assets: files, Settings: plugins.Settings{Locale: locale}})
	return r
}

func (r *rig) setup(g *game.Game) {
	r.talk = dialogue.Use(g)
	r.talk.Function("name", func(*game.Tick) string { return "[b]Bo" })
	r.talk.Command("give", func(_ *game.Tick, item string, count int) {
		r.given = append(r.given, fmt.Sprint(count, " ", item))
	})
	ended := game.Event[dialogue.Ended](g)
	g.System("watch", func(t *game.Tick) {
		for event := range ended.All() {
			r.ended = append(r.ended, strings.Clone(event.Node.In(t)))
		}
	})
}

// want does something, and checks what the conversation then waits for.
func (r *rig) want(do func(t *game.Tick), want string) {
	r.t.Helper()
	var got string
	r.Do(func(t *game.Tick) {
		if do != nil {
			do(t)
		}
		waiting := r.talk.Waiting()
		got = fmt.Sprint(waiting.EnumNames()[waiting], "|", r.talk.Line(t), "|", r.talk.Options(t), "|",
			r.talk.Pending(t))
	})
	if got != want {
		r.t.Errorf("got  %s\nwant %s", got, want)
	}
}

func (r *rig) start(script, node string) func(*game.Tick) {
	return func(t *game.Tick) { r.talk.Start(t, script, node) }
}

func (r *rig) choose(index int) func(*game.Tick) {
	return func(t *game.Tick) { r.talk.Choose(t, index) }
}

func TestAConversationWithCommandsFunctionsAndVariables(t *testing.T) {
	r := newRig(t, moduletest.Files("shop.yarn", shop), "")
	const hello, options = "Ann: Hello, [b]Bo.", "[Buy 2 lamps Buy the shop]"
	r.want(r.start("shop.yarn", "Shop"), "line|"+hello+"|[]|")
	r.want(r.talk.Next, "options|"+hello+"|"+options+"|")
	r.want(r.talk.Next, "options|"+hello+"|"+options+"|")
	r.want(r.choose(1), "options|"+hello+"|"+options+"|")
	r.want(r.choose(0), "command|"+hello+"|[]|wait 0.5")
	r.Step(29)
	r.want(nil, "command|"+hello+"|[]|wait 0.5")
	r.Step(2)
	r.want(nil, "command|"+hello+"|[]|shake hard")
	r.want(r.talk.Next, "line|Ann: You have 1 left.|[]|")
	r.want(r.talk.Next, "stop||[]|")
	r.Step(1)
	r.Do(func(tick *game.Tick) {
		poor := dialogue.Get[bool](tick, r.talk, "shop.yarn", "$rich")
		dialogue.Set(tick, r.talk, "$coins", 7)
		got := fmt.Sprint(r.given, r.ended, poor, dialogue.Get[bool](tick, r.talk, "shop.yarn", "$rich"))
		if got != "[2 oil lamp] [Shop] false true" || r.Log() != "" {
			t.Errorf("got %s, and the log %s", got, r.Log())
		}
		r.talk.Forget(tick)
		if coins := dialogue.Get[int](tick, r.talk, "shop.yarn", "$coins"); coins != 5 {
			t.Errorf("in a new game there are %d coins", coins)
		}
	})
}

func TestAConversationSurvivesAnEditToItsFileAndAReload(t *testing.T) {
	files := moduletest.Files("a.yarn", "title: A\n---\nOne\nTwo\nThree\n===")
	r := newRig(t, files, "")
	r.Do(r.start("a.yarn", "A"))
	r.want(r.talk.Next, "line|Two|[]|")
	edit := func(text string) {
		files["a.yarn"].Data = []byte(text)
		if err := r.Edit(contract.EditAssets, []string{"a.yarn"}, nil); err != nil {
			t.Fatal(err)
		}
		r.Step(1)
	}
	edit("title: A\n---\nZero\nOne\nTwo, again\nThree\n===")
	r.want(nil, "line|Two, again|[]|")
	edit("title: A\n---\n<<if>>\n===") // the last good version goes on
	r.Reload(r.setup)
	edit("title: A\n---\nTwo, again\nFour\n===")
	r.want(r.talk.Next, "line|Four|[]|")
}

func TestEachPlayerReadsTheirOwnLanguageOfOneWorld(t *testing.T) {
	files := moduletest.Files("shop.yarn", shop,
		"shop.fr.csv", "\uFEFFlanguage,id,text\r\nfr,line:hello,\"Anne: {0}, bonjour.\"\r\n",
		"shop.de.csv", "id;text\nline:hello;Hallo")
	hashes := map[uint64]bool{}
	for locale, want := range map[string]string{
		"fr-CA": "Anne: [b]Bo, bonjour.", "de": "Ann: Hello, [b]Bo.", "ja": "Ann: Hello, [b]Bo.",
	} {
		r := newRig(t, files, locale)
		r.want(r.start("shop.yarn", "Shop"), "line|"+want+"|[]|")
		hashes[r.World.NetHash()] = true
		if warned := strings.Contains(r.Log(), "shop.de.csv:1: yarn-translation"); warned != (locale == "de") {
			t.Errorf("%s: the log is %q", locale, r.Log())
		}
	}
	if len(hashes) != 1 {
		t.Error("the language changes the shared hash")
	}
}

func TestAProjectsFilesAreOneScriptHoweverTheyWereSaved(t *testing.T) {
	r := newRig(t, moduletest.Files(
		"talk/All.YARNPROJECT", `{"projectFileVersion": 3, "sourceFiles": ["**/*.yarn"], "excludeFiles": ["drafts/*"]}`,
		"talk/a.yarn", "\uFEFFtitle: A\r\n---\r\n<<jump B>>\r\n===\r\n",
		"talk/inn é/B.YARN", "title: B\n---\nHere\n===",
		"talk/drafts/b.yarn", "title: B",
	), "")
	r.want(r.start("talk/All.YARNPROJECT", "A"), "line|Here|[]|")
}

func TestMistakesWarnAndEndTheConversation(t *testing.T) {
	for body, warning := range map[string]string{
		"{name(1)}":                "a.yarn:3: yarn-type",
		"<<jump Nowhere>>":         "a.yarn:3: yarn-no-node",
		"<<give lamp>>":            "has 1 values",
		"<<give lamp x>>":          `"x" is not a number`,
		"<<give a 1>>\n<<jump A>>": "yarn-limit",
	} {
		r := newRig(t, moduletest.Files("a.yarn", "title: A\n---\n"+body+"\n==="), "")
		r.want(r.start("a.yarn", "A"), "stop||[]|")
		moduletest.Warned(t, r.Run, warning)
	}
	_, err := gametest.Start(t, func(g *game.Game) { dialogue.Use(g).Function("f", func(int) {}) }, gametest.Options{})
	if !strings.Contains(fmt.Sprint(err), "yarn-binding") {
		t.Errorf("a bad binding gives %v", err)
	}
}

func TestSurvives(t *testing.T) {
	const script = "title: A\n---\n=> {dice(6)}\n=> Two\n-> Yes\n    <<set $n += 1>>\n    <<wait 0.2>>\n<<jump A>>\n==="
	moduletest.Survives(t, moduletest.Files("a.yarn", script), 400, func(g *game.Game) {
		talk := dialogue.Use(g)
		g.Start(func(t *game.Tick) { talk.Start(t, "a.yarn", "A") })
		g.System("answer", func(t *game.Tick) {
			if t.Tick()%100 == 50 && !talk.Choose(t, 0) {
				talk.Next(t)
			}
		})
		g.Late("read", func(t *game.Tick) {
			talk.Line(t)
			talk.Options(t)
		})
	})
}
