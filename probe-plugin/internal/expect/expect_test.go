package expect

import (
	"context"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// still is a made-up game whose frame is black on the left and #c86432 on the right.
type still struct{ blind bool }

var errUnknown = errors.New("unknown")

func known(name, only string) error { return unless(name == only, "%w", errUnknown) }

func (still) Entity(_ context.Context, id string) (inspect.EntityDump, error) {
	return inspect.EntityDump{Components: map[string]json.RawMessage{
		"og":           []byte(`{"Transform":1}`),
		"og.Transform": []byte(`{"position":[1,2,3]}`),
	}}, known(id, "hero")
}

func (still) Position(context.Context, string) ([3]float64, error) {
	return [3]float64{float64(float32(0.1)), 2.123456, 0}, nil
}

func (still) VisibleBox(_ context.Context, id string) (Box, error) {
	return Box{10, 20, 30, 40}, known(id, "hero")
}

func (still) EventCount(_ context.Context, name string) (int, error) {
	if name == "Died" {
		return 0, nil
	}
	return 2, known(name, "Jumped")
}

func (still) UI(context.Context) ([]inspect.UIElement, error) {
	menu := inspect.UIElement{ID: "hud/menu", States: []string{"focused"}, X: 5}
	return []inspect.UIElement{menu, {ID: "score", Text: "Score: 12"}}, nil
}

func (still) Facts(context.Context) (json.RawMessage, error) {
	return []byte(`{"coins":3,"name":"a<b","won":false,"bag":[{"id":7}],` +
		`"foe":null,"speed":"NaN","best":"+Inf","code":"123","seed":9007199254740993}`), nil
}

func (s still) Timings(_ context.Context, drawn bool) (protocol.Timings, error) {
	return protocol.Timings{Step: 1, Triangles: 2}, unless(!s.blind || !drawn, "%w", ErrNoRenderer)
}

func (s still) Frame(context.Context, image.Point) (image.Image, error) {
	picture := image.NewRGBA(image.Rect(0, 0, 8, 4))
	draw.Draw(picture, image.Rect(4, 0, 8, 4), image.NewUniform(color.RGBA{200, 100, 50, 255}), image.Point{}, draw.Src)
	return picture, unless(!s.blind, "%w", ErrNoRenderer)
}

func (still) Reference(_ context.Context, path string) (image.Image, error) {
	return image.NewGray(image.Rect(0, 0, 8, 4)), known(path, "black.png")
}

func (still) Mismatch(string, image.Image, image.Image, image.Image) (*protocol.FrameImages, error) {
	return &protocol.FrameImages{Actual: "actual.png"}, nil
}

// outcomes holds each form's verdict and what it observes.
var outcomes = map[string]string{
	"state:coins==3":                             "pass 3",
	"state:coins != 3":                           "fail 3",
	"state:coins>=3":                             "pass 3",
	"state:coins>3":                              "fail 3",
	"state:coins<=2":                             "fail 3",
	"state:coins<3.5":                            "pass 3",
	`state:coins=="3"`:                           "fail 3",
	"state:coins>two":                            "fail 3",
	"state:name==a<b":                            `pass "a<b"`,
	"state:name<b":                               `pass "a<b"`,
	"state:won==false":                           "pass false",
	"state:won<true":                             "fail false",
	"state:bag.0.id==7":                          "pass 7",
	"state:bag.1.id!=7":                          "fail null",
	"state:coins!=O":                             "fail 3",
	"state:coins==3.0":                           "pass 3",
	"state:won!=fasle":                           "fail false",
	"state:won!=0":                               "fail false",
	"state:code!=123":                            `fail "123"`,
	"state:name!==b":                             `fail "a<b"`,
	`state:bag!=[{"id":"7"}]`:                    `fail [{"id":7}]`,
	`state:bag!=[{"id":8}]`:                      `pass [{"id":7}]`,
	"state:foe!=bat":                             "pass null",
	"state:coins!=null":                          "pass 3",
	"state:speed!=0":                             `fail "NaN"`,
	"state:speed==NaN":                           `pass "NaN"`,
	"state:coins!=NaN":                           "pass 3",
	"state:best>1e300":                           `pass "+Inf"`,
	"state:seed==9007199254740992":               "fail 9007199254740993",
	"entity:hero:og.Transform.position!=1,2,3":   "fail [1,2,3]",
	"state:lives!=1":                             "fail null",
	"timings:triangles==2":                       "pass 2",
	"entity:hero:og.Transform.position.y>0":      "pass 2",
	"entity:hero:og.Transform.position==[1,2,3]": "pass [1,2,3]",
	"entity:ghost:og.Transform.position.y>0":     "fail null",
	"entity:hero:within:10.5,20,29,40":           `pass {"x":10,"y":20,"width":30,"height":40}`,
	"entity:hero:within:10.6,20,30,40":           `fail {"x":10,"y":20,"width":30,"height":40}`,
	"entity:ghost:within:0,0,99,99":              "fail null",
	"entity:hero:within:0,0,0,0.1,3,0":           "pass [0.1,2.1235,0]",
	"entity:hero:within:0,0,0,1,2,0":             "fail [0.1,2.1235,0]",
	"event:Jumped":                               "pass 2",
	"event:Jumped:1":                             "fail 2",
	"event:Died":                                 "fail 0",
	"event:Died:0":                               "pass 0",
	"event:Flew:0":                               "fail null",
	"ui:text:Score: 1":                           `pass {"id":"score","text":"Score: 12"}`,
	"ui:menu:focused==true":                      "pass true",
	"ui:score:focused==true":                     "fail false",
	"ui:hud/menu:x<5":                            "fail 5",
	"ui:score:text==Score: 12":                   `pass "Score: 12"`,
	"ui:text:=Score: 1":                          `fail ["Score: 12"]`,
	"region:2,0,4,4:color:#643219:0":             `pass {"color":"#643219"}`,
	"region:4,0,40,40:color:#D86432":             `pass {"color":"#c86432"}`,
	"region:4,0,4,4:color:#d96432":               `fail {"color":"#c86432"}`,
	"region:9,0,4,4:color:#000000":               "fail null",
	"frame:black.png:rmse:<=94":                  `pass {"rmse":93.5414}`, // sqrt((200² + 100² + 50²) / 3 / 2)
	"frame:black.png:rmse:<=93":                  `fail {"rmse":93.5414}`,
}

func check(t *testing.T, text string, s Subject) protocol.ExpectResult {
	e, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return e.Check(t.Context(), s)
}

func TestForms(t *testing.T) {
	for text, want := range outcomes {
		r := check(t, text, still{})
		got := string(r.Status) + " " + string(r.Observed)
		if got != want || (r.Reason == "") != (r.Status == protocol.Pass) {
			t.Errorf("%s: got %s (%s), want %s", text, got, r.Reason, want)
		}
	}
	if check(t, "frame:black.png:rmse:<=1", still{}).Images == nil {
		t.Error("a failed frame kept no pictures")
	}
}

func TestWithoutARenderer(t *testing.T) {
	for text, want := range map[string]protocol.Verdict{
		"region:0,0,1,1:color:#000000": protocol.Unchecked,
		"frame:black.png:rmse:<=1":     protocol.Unchecked,
		"frame:missing.png:rmse:<=1":   protocol.Fail,
		"timings:passes.0.ms<1":        protocol.Unchecked,
		"timings:step<2":               protocol.Pass,
	} {
		if got := check(t, text, still{blind: true}); got.Status != want {
			t.Errorf("%v, want %s", got, want)
		}
	}
}

func TestMalformed(t *testing.T) {
	for _, text := range []string{
		"", "stat:a==1", "state:a=1", "state:==1", "entity:hero", "entity::a==1", "entity:hero:within:1,2,3",
		"entity:hero:within:0,0,NaN,1", "event:", "event:A:-1", "ui:text:", "ui:id:a", "region:0,0,0,1:color:#000000",
		"region:0,0,1,1:color:red", "frame:a.png", "frame:a.png:rmse:>=1",
	} {
		if _, err := Parse(text); fault.Code(err) != "expect-malformed" {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func FuzzWhatParsesGivesAResult(f *testing.F) {
	for text := range outcomes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if e, err := Parse(text); err == nil {
			if _, err := json.Marshal(e.Check(t.Context(), still{})); err != nil {
				t.Fatal(err)
			}
		}
	})
}
