package main

import (
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
)

func TestStepsAreTickExactPacedOrNot(t *testing.T) {
	t.Parallel()
	const script = "0.1:key_down:ArrowRight; 0.2:expect:state:x==6; 0.3:key_up:ArrowRight; 0.4:expect:state:x==12"
	fast, paced := play(t, script).passes(t, 2), play(t, script, "--realtime").passes(t, 2)
	if fast.Tick != 24 || fast.Quit || paced.Hash != fast.Hash {
		t.Errorf("unpaced: %v\npaced: %v", fast.Result, paced.Result)
	}
}

func TestHowARunEnds(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		script, flags string
		want          string // status, tick, quit, passed, warnings
	}{
		{"1:quit; 2:expect:state:x==0", "", "1 60 true 0 0"},
		{"1:expect:state:x==0", "--ticks 60", "0 60 false 1 0"},
		{"0:expect:state:x==0", "--ticks 90", "0 90 false 1 0"},
		{"0:advance:100; 2:help", "--ticks 30", "0 30 false 0 1"},
		{"0:pause; 0:advance:30; 0:expect:state:x==0; 1:quit", "", "0 30 false 1 1"},
		{"0:expect:state:x==1; 1:dance; 1:key_down:Nope; 1:sulk; 1:teleport", "", "1 60 false 0 4"},
		{"0:until:600:state:x==1", "--ticks 10", "1 10 false 0 1"},
		{"0.5:set:hero.Hero.lives=-1; 1:quit", "", "1 30 false 0 1"},
		{"", "", "0 0 false 0 0"},
		{"", "--paused --ticks 5", "0 0 false 0 1"},
		{"1:quit; 0:quit", "", "2 0 false 0 0"},
		{"1:expect:nonsense", "", "2 0 false 0 0"},
	} {
		r := play(t, c.script, strings.Fields(c.flags)...)
		if got := fmt.Sprint(r.Status, r.Tick, r.Quit, r.expectations.Passed, len(r.Warnings)); got != c.want {
			t.Errorf("%q %s: got %s, want %s: %v", c.script, c.flags, got, c.want, r.Result)
		}
	}
}

func TestLaterStepsKeepTheirDelaysAcrossARestore(t *testing.T) {
	t.Parallel()
	r := play(t, `0:key_down:ArrowRight; 1:snapshot:early; 3:snapshot:late; 3:restore:early;
		3.5:expect:state:x==90; 3.5:restore:late; 4:expect:state:x==210`).passes(t, 2)
	if straight := play(t, "0:key_down:ArrowRight", "--ticks", "210"); r.Tick != 210 || r.Hash != straight.Hash {
		t.Errorf("ended on tick %d hash %s, want 210 %s", r.Tick, r.Hash, straight.Hash)
	}
}

func TestUntilDelaysAndInvariantsWatchEveryTick(t *testing.T) {
	t.Parallel()
	r := play(t, `0:invariant:state:x>=0; 0:invariant:state:x!=17; 0:action:walk:1;
		0:until:100:state:x>=25; 0.5:until:10:state:x<0; 0.5:advance:5`)
	var got []string
	for _, result := range r.expectations.Results {
		got = append(got, fmt.Sprint(result.Expect, " ", result.Status, " ", result.Tick))
	}
	want := []string{"state:x!=17 fail 17", "state:x>=25 pass 25", "state:x<0 fail 65", "state:x>=0 pass 70"}
	if diff := cmp.Diff(want, got); diff != "" || r.Status != 1 {
		t.Error(diff, r.Result)
	}
}

func TestWorldActionsAndTheirFiles(t *testing.T) {
	t.Parallel()
	r := play(t, `0:teleport:hero:900,-4; 0:expect:entity:hero:within:900,-4,0,900,-4,0; 0:frame_entity:hero;
		0:expect:entity:hero:within:620,340,40,40; 0:set:hero.og.Transform.scale=2,2,1; 0:seed:9;
		0.1:get:og.Random.seed; 0.1:get:hero.og.Transform.scale:deep/scale.json; 0.1:dump_entity:hero; 0.1:dump_world;
		0.1:dump_desync; 0.1:help; 0.1:save_scene:copy.toml; 0.1:screenshot; 0.1:expect:region:0,0,1,1:color:#123456`,
		"--setup", "scatter:4:10", "--setup", "set:hero.Hero.speed=90").passes(t, 2)
	for name, want := range map[string]string{
		"get-000006.json": "9\n", "deep/scale.json": "[\n  2,\n  2,\n  1\n]\n",
		"dump_entity-000006.json": `"speed": 90,`,
		"dump_world-000006.json":  r.Hash, "dump_desync-000006.json": `"desync": false`,
		"help-000006.txt": "scatter:<count>:<largest>\n",
		"copy.toml":       "speed = 90.0 # one pixel a tick",
	} {
		if got := r.file(t, name); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", name, want, got)
		}
	}
	if r.expectations.Unchecked != 1 || !strings.Contains(r.Stdout,
		"screenshot-000006.png: no renderer, frame unchecked") {
		t.Errorf("the screenshot and the region should be unchecked: %v", r.Result)
	}
}

func TestAScriptWritesOnlyInsideOut(t *testing.T) {
	t.Parallel()
	elsewhere := t.TempDir()
	r := play(t, "0:dump_world:../a.json; 0:help:"+filepath.Join(elsewhere, "b.txt"), "--out",
		filepath.Join(elsewhere, "out"))
	if written := must(os.ReadDir(elsewhere))(t); len(written) > 0 || r.expectations.Failed != 2 {
		t.Errorf("written: %v; %v", written, r.Result)
	}
}

func TestInputActionsMakeTheirEvents(t *testing.T) {
	t.Parallel()
	game := start(t, yard, "--no-render")
	do[any](t, game, "commands", `{"script": "0:key_down:Ctrl+Shift+KeyZ; 0:touch_move:3,4;`+
		`0:touch_start; 0:touch_end; 0:scroll:0,-5;`+
		`0:touch_move_to:nothing; 0:touch_start; 0:touch_end; 0:touch:2:down:7,8;`+
		`0:gamepad:a+up@1:0.5,-1:0,1; 0:gamepad:off; 0:compose:k; 0:type:Aé"}`)
	do[any](t, game, "advance", `{"steps": 4}`)
	var got []string
	for _, edit := range do[[]answers.Edit](t, game, "journal", "{}")[1:] {
		got = append(got, fmt.Sprintf("%d %s", edit.Tick, strings.ReplaceAll(string(edit.Data), `"`, "")))
	}
	want := []string{
		"0 {action:down,key:KeyZ,kind:key,modifiers:{alt:false,control:true,platform:false,shift:true}}",
		"0 {action:move,button:none,kind:pointer,x:3,y:4}",
		"0 {action:down,button:left,kind:pointer,x:3,y:4}",
		"0 {action:up,button:left,kind:pointer,x:3,y:4}",
		"0 {deltaX:0,deltaY:-5,kind:wheel,x:3,y:4}",
		"0 {action:down,button:left,id:2,kind:pointer,x:7,y:8}",
		"0 {axes:[0.5,-1,0,0],buttons:[a,up],kind:gamepad,pad:1,triggers:[0,1]}",
		"0 {axes:[0,0,0,0],buttons:[],connected:false,kind:gamepad,triggers:[0,0]}",
		"0 {composing:true,kind:text,text:k}",
		"0 {action:down,key:KeyA,kind:key,modifiers:{alt:false,control:false,platform:false,shift:true}}",
		"0 {kind:text,text:A}",
		"1 {action:up,key:KeyA,kind:key,modifiers:{alt:false,control:false,platform:false,shift:true}}",
		"2 {kind:text,text:é}",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAScriptWorksAMenu(t *testing.T) {
	t.Parallel()
	r := play(t, `0:set:Menu.open=true; 0.1:expect:ui:text:goes there; 0.1:dump_ui:ui.json;
		0.1:touch_move_to:menu/name; 0.1:touch_start; 0.2:touch_end; 0.3:type:Ada\: 1; 0.6:expect:state:name==Ada: 1;
		0.6:move_to_text:=Done@-1; 0.6:touch_start; 0.7:touch_end; 0.8:get:Menu.open:open.json`).passes(t, 2)
	done := func(e inspect.UIElement) bool { return e.Role == "button" && e.Name == "Done" }
	if !slices.ContainsFunc(decode[inspect.UIDump](t, r.file(t, "ui.json")).Elements, done) ||
		r.file(t, "open.json") != "false\n" {
		t.Errorf("the menu is open: %s; it was %s", r.file(t, "open.json"), r.file(t, "ui.json"))
	}
}

func readPNG(t *testing.T, path string) image.Image {
	t.Helper()
	return must(png.Decode(strings.NewReader(readFile(t, path))))(t)
}

func TestFrameExpectations(t *testing.T) {
	t.Parallel()
	r := playDrawn(t, `0:screenshot:first.png:320; 0:expect:region:625,345,30,30:color:#ff0000:0;
		0:expect:frame:first.png:rmse:<=0;
		0:expect:timings:passes.0.ms>=0; 0:teleport:hero:200,0; 0:expect:frame:first.png:rmse:<=1`)
	if r.Tier == "none" {
		t.Skip("there is no usable OpenGL")
	}
	if r.expectations.Passed != 3 || r.expectations.Failed != 1 {
		t.Fatal(r.Result)
	}
	images := r.expectations.Results[3].Images
	actual, difference := readPNG(t, images.Actual), readPNG(t, images.Difference)
	red := func(picture image.Image, x int) bool {
		r, _, _, _ := picture.At(x, 90).RGBA()
		return r == 0xffff
	}
	// At a quarter of the size, the hero moved from x 160 to 210.
	if actual.Bounds().Size() != image.Pt(320, 180) || red(actual, 160) || !red(actual, 210) || !red(difference, 160) ||
		!red(difference, 210) || red(difference, 185) {
		t.Errorf("%+v do not show the move", images)
	}
}
