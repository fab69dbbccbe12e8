package audio

import (
	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/sound"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// sentBuses is the buses as the mixer was last told of them.
type sentBuses struct {
	_     struct{} `og:"name=og.SentBuses"`
	Buses sound.Buses
}

// busTable keeps the buses' settings in the world, and sends each change to the mixer.
type busTable struct {
	settings world.Resource[sound.Buses]
	sent     world.Resource[sentBuses]
	into     []sound.Bus // of each of the game's own
	command  []byte
}

// NewBus adds a bus of the game's own, which goes into another, and so through its effects and its fader.
// Call it while setting up. Scenes call the first "bus1".
func (m *Module) NewBus(into sound.Bus) sound.Bus {
	next := record.StandardBuses + len(m.buses.into)
	if next == record.MaxBuses || int(into) >= next {
		panic(fault.New("sound-buses", "a bus cannot be added to %d, going into number %d", next, into).
			Fix("make at most %d, each into one that there is", record.MaxBuses-record.StandardBuses))
	}
	m.buses.into = append(m.buses.into, into)
	return sound.Bus(next)
}

// Bus returns the gain and effects of a bus, to read or change. They are in the local resource og.Buses.
func (m *Module) Bus(b sound.Bus) *sound.BusSettings { return &m.buses.settings.Get().Settings[b] }

func (bt *busTable) send(t *game.Tick) {
	for i, into := range bt.into {
		if at := record.StandardBuses + i; bt.settings.Read().Settings[at].Into != into {
			bt.settings.Get().Settings[at].Into = into
		}
	}
	buses := bt.settings.Read()
	if *buses == bt.sent.Read().Buses {
		return
	}
	if err := record.CheckBuses(buses); err != nil {
		t.Warn(fault.New("sound-options", "the buses are left as they were: %w", err).Fix("keep it in range"))
		return
	}
	bt.sent.Get().Buses = *buses
	bt.command = record.AppendBuses(bt.command[:0], buses)
	t.Emit(record.EffectBuses, bt.command)
}
