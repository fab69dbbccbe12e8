package sound

import (
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Voices is the resource that holds the voices which shared code started.
type Voices struct{ Playing world.List[Voice] }

// LocalVoices is the resource that holds the voices which local code started.
type LocalVoices Voices

// Wants lists what a plugin must ask to see for [Read]. The [Desk] and the [Buses] are local resources.
func Wants() []string { return []string{"og.Voices", "og.LocalVoices", "og.Desk", "og.Buses"} }

// Read copies what should be heard out of a view.
func Read(view *world.View) (voices []Voice, desk Desk) {
	if shared := world.Reader[Voices](view).Resource(); shared != nil {
		voices = append(voices, shared.Playing.Items(view)...)
	}
	if local := world.Reader[LocalVoices](view).Resource(); local != nil {
		voices = append(voices, local.Playing.Items(view)...)
	}
	if held := world.Reader[Desk](view).Resource(); held != nil {
		return voices, *held
	}
	open := Fader{Gain: 1}
	return voices, Desk{Mix: Mix{open, open, open, open}, Listener: Listener{Right: geom.V3(1, 0, 0)}}
}
