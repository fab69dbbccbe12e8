package playfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// WithoutNoise returns the recording without what real devices add and few games heed: the repeats of
// held keys, and each move of a free mouse that another move follows. Only playing it shows whether this
// game did.
func (r Recording) WithoutNoise() Recording {
	var kept []answers.Edit
	hover, dragging := -1, false // where in kept the mouse's last event is, if that was a free move
	for _, edit := range r.Edits {
		event, isInput := inputOf(edit)
		if isInput && event.Repeat {
			continue
		}
		if isInput && (event.Kind == input.KindPointer && event.ID == 0 || event.Kind == input.KindWheel) {
			free := event.Action == input.Move && !dragging && event.DeltaX == 0 && event.DeltaY == 0
			if free && hover >= 0 {
				kept = slices.Delete(kept, hover, hover+1)
			}
			hover = -1
			if free {
				hover = len(kept)
			}
			dragging = event.Action == input.Down || dragging && event.Action != input.Up
		}
		kept = append(kept, edit)
	}
	r.Edits = kept
	return r
}

// FoldKeys returns the steps with each key_down and its later key_up as one key_press. The release may
// then come before other steps of its tick that it followed.
func FoldKeys(steps []script.Step, rate int) (folded []script.Step) {
	down := map[string]int{} // where in folded each held key went down
	for _, step := range steps {
		chord := step.Rest(0)
		key := chord[strings.LastIndexByte(chord, '+')+1:]
		since, held := down[key]
		if strings.HasPrefix(step.Action, "key_") && step.Action != "key_repeat" {
			delete(down, key)
		}
		if step.Action == "key_down" {
			down[key] = len(folded)
		}
		if step.Action == "key_up" && held && folded[since].Rest(0) == chord {
			if ticks := step.Ticks(rate) - folded[since].Ticks(rate); ticks > 0 {
				folded[since].Action = "key_press"
				folded[since].Args = []string{chord, strconv.FormatUint(ticks, 10)}
				continue
			}
		}
		folded = append(folded, step)
	}
	return folded
}
