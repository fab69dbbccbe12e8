package window

import (
	"runtime"

	"github.com/veandco/go-sdl2/sdl"
)

// dualSenseLayout is where DirectInput puts the controls of Sony's DualSense.
const dualSenseLayout = "x:b0,a:b1,b:b2,y:b3,leftshoulder:b4,rightshoulder:b5,back:b8,start:b9," +
	"leftstick:b10,rightstick:b11,guide:b12,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8," +
	"leftx:a0,lefty:a1,rightx:a2,lefttrigger:a3,righttrigger:a4,righty:a5"

// teachDualSense makes it a game controller to an SDL from before its time, as a Windows bundle may have.
func teachDualSense() {
	var v sdl.Version
	sdl.GetVersion(&v)
	if runtime.GOOS != "windows" || v.Minor > 0 || v.Patch >= 14 {
		return
	}
	for _, product := range []string{"e60c", "f20d"} { // the plain one and the Edge, with the low byte first
		sdl.GameControllerAddMapping("030000004c050000" + product + "000000000000,DualSense," + dualSenseLayout)
	}
}
