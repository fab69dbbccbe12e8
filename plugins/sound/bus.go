package sound

// Bus is a group of voices that share a gain and effects.
type Bus uint8

// The buses that every game has. All three feed the master bus. A game's own come after them.
const (
	BusSFX Bus = iota
	BusMusic
	BusVoice
)

// EnumNames lists the buses as scenes spell them. A game's own are numbered in the order that it made them.
func (Bus) EnumNames() []string {
	return []string{
		"sfx", "music", "voice",
		"bus1", "bus2", "bus3", "bus4", "bus5", "bus6", "bus7", "bus8", "bus9", "bus10", "bus11", "bus12", "bus13",
	}
}

// Buses is the local resource that holds the settings of every bus, by its number.
type Buses struct{ Settings [16]BusSettings }

// BusSettings is what a bus does to its sound, in the order of the fields. Each effect is off at zero.
type BusSettings struct {
	LowPass float32 `og:"tunable,min=0,max=20000,unit=Hz" doc:"Where sound is 3 dB down; 12 dB an octave above."`

	Delay         float32 `og:"tunable,min=0,max=1" doc:"The level of the first echo."`
	DelaySeconds  float32 `og:"tunable,min=0.001,max=2,default=0.3,unit=s"`
	DelayFeedback float32 `og:"tunable,min=0,max=0.95,default=0.3" doc:"Each echo's level against the last."`

	Reverb        float32 `og:"tunable,min=0,max=1" doc:"The level of the reverberation."`
	ReverbSeconds float32 `og:"tunable,min=0.1,max=20,default=1.5,unit=s" doc:"In which it dies by 60 dB."`

	Gain      float32 `og:"tunable,min=0,max=16,default=1"`
	Duck      float32 `og:"tunable,min=0,max=1" doc:"The share of the gain lost while DuckUnder sounds."`
	DuckUnder Bus

	Into Bus // where a game's own bus goes: one before it
	_    [2]byte
}
