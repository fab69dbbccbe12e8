package scene

import (
	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

// Video makes a picture of the frame that a video is at. Sprites, materials and the UI
// show it by naming the video's path as their image. Module game/video moves its Time.
type Video struct {
	File videofile.File
	// Target, any path that is not a file's, names the picture instead, so that
	// one file can play twice at different times.
	Target asset.Image
	Time   float64 `og:"min=0,unit=s"`
	Speed  float32 `og:"tunable,min=0,max=16,default=1"`
	Gain   float32 `og:"tunable,min=0,max=16,default=1"` // of its sound
	Loop   bool
	Paused bool
	_      [6]byte
}
