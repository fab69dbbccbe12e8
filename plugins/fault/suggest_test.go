package fault

import "testing"

func TestSuggest(t *testing.T) {
	known := []string{"AltLeft", "ArrowLeft", "Digit1", "End", "Escape", "F1", "KeyT", "KeyW", "og.Sprite", "tick_rate"}
	for name, want := range map[string]string{
		"tick_rat":  "did you mean tick_rate?",
		"arrowleft": "did you mean ArrowLeft?",
		"Left":      "did you mean AltLeft or ArrowLeft?",
		"w":         "did you mean KeyW?",
		"1":         "did you mean Digit1 or F1?",
		"Esc":       "did you mean Escape?",
		"Sprite":    "did you mean og.Sprite?",
		"gravity":   "use one of AltLeft, ArrowLeft, Digit1, End, Escape, F1, KeyT, KeyW, og.Sprite, tick_rate",
	} {
		if got := Suggest(name, known); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
