package script

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

func TestParse(t *testing.T) {
	got, err := Parse("\ufeff 0:key_down:Space ;;\r\n 0.5:type:a\\;b\\: c\\ ; 0.5:get:a::b;2:quit\n")
	want := []Step{
		{0, "key_down", []string{"Space"}},
		{0.5, "type", []string{"a;b: c "}},
		{0.5, "get", []string{"a", "", "b"}},
		{2, "quit", nil},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Fatal(err, diff)
	}
}

// The file is of a released format, and is never to be changed.
func TestFormat1(t *testing.T) {
	text, err := os.ReadFile("testdata/format1.txt")
	if err != nil {
		t.Fatal(err)
	}
	got, err := Parse(string(text))
	want := []Step{
		{0, "key_down", []string{"Shift+KeyA"}},
		{0.5, "type", []string{"a;b: c "}},
		{0.5, "expect", []string{"entity", "player", "og.Transform.position.y>=0"}},
		{2, "quit", nil},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if _, err := Parse("version = 2; something new"); fault.Code(err) != "script-version" {
		t.Errorf("a newer version: %v", err)
	}
}

func TestUTF16IsNamed(t *testing.T) {
	if _, err := Parse("\xff\xfe0\x00:\x00q\x00"); err == nil || !strings.Contains(err.Error(), "UTF-16") {
		t.Error(err)
	}
}

func TestTimeRoundsToTheNearestTick(t *testing.T) {
	for at, want := range map[float64]uint64{0: 0, 0.008: 0, 0.009: 1, 0.1: 6, 1.0 / 3: 20} {
		if got := (Step{At: at}).Ticks(60); got != want {
			t.Errorf("%g s is tick %d, want %d", at, got, want)
		}
	}
}

func TestOneMalformedStepRefusesAll(t *testing.T) {
	for _, bad := range []string{"quit", "2", "x:quit", "-1:quit", "NaN:quit", "Inf:quit", "0.5:quit", "2:Quit", "2:",
		"2:9a", `2:type:\`} {
		if steps, err := Parse("1:pause;" + bad); steps != nil || fault.Code(err) != "script-malformed" {
			t.Errorf("%q gave %v, %v", bad, steps, err)
		}
	}
	if _, err := Parse("a:b;1:ok;2:No"); len(fault.List(err)) != 2 || !strings.Contains(err.Error(), `step 3, "2:No"`) {
		t.Errorf("both faults should be named, got %v", err)
	}
}

func TestParseCall(t *testing.T) {
	if step, err := ParseCall("open:C\\:/a b.png"); err != nil || step.Rest(0) != "C:/a b.png" {
		t.Errorf("got %v, %v", step, err)
	}
	for _, bad := range []string{"", "a;b", "0:quit"} {
		if _, err := ParseCall(bad); err == nil {
			t.Errorf("%q is accepted", bad)
		}
	}
}

func FuzzWhatIsWrittenReadsBack(f *testing.F) {
	f.Add("0:type:a\\;b\\: c\\ ; 1e-3:x::")
	f.Add("1:expect:state:name==\"a b\" ;2:quit")
	f.Fuzz(func(t *testing.T, text string) {
		steps, err := Parse(text)
		if err != nil {
			return
		}
		written := Format(steps)
		again, err := Parse(written)
		if diff := cmp.Diff(steps, again); err != nil || diff != "" {
			t.Fatal(written, err, diff)
		}
	})
}
