package endpoint

import (
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/contract"
)

// itemOverhead is what an effect or an ask counts for, besides its name and data.
const itemOverhead = 16

// output is the [contract.Output] that gathers an outcome, in memory that it uses again for the next.
type output struct {
	contract.Outcome
	gauge    *Gauge
	wanted   []string // prefixes of the effects that some plugin receives
	answered []string // and of those whose answers the next tick waits for

	arena        []byte
	size         int
	wholeEffects int // those of ticks that have ended
	awaitsAnswer bool
}

func (o *output) reset() {
	o.Outcome = contract.Outcome{Effects: o.Effects[:0], Asks: o.Asks[:0]}
	o.arena = o.arena[:0]
	o.size, o.wholeEffects, o.awaitsAnswer = 0, 0, false
	o.gauge.Reset()
}

func (o *output) endTick() {
	o.wholeEffects = len(o.Effects)
	o.gauge.Ticks.Store(o.Ticks)
}

// mustAnswer reports whether the kernel has to act before another tick runs. Stopping at half
// the capacity leaves every tick the other half for its effects.
func (o *output) mustAnswer() bool {
	return o.Outcome.Quit || len(o.Asks) > 0 || o.awaitsAnswer || o.size >= contract.MaxExchange/2
}

// keep copies data into the arena. Past the capacity it only counts, since the tick will fail.
func (o *output) keep(data []byte) []byte {
	o.size += itemOverhead + len(data)
	if o.size > contract.MaxExchange {
		return nil
	}
	o.arena = append(o.arena, data...)
	return slices.Clip(o.arena[len(o.arena)-len(data):])
}

func (o *output) Enter(system int) { o.gauge.System.Store(int32(system)) }

func (o *output) Wants(kind string) bool { return hasPrefix(kind, o.wanted) }

func (o *output) Emit(tick uint64, kind string, data []byte, shared bool) {
	if !o.Wants(kind) || o.size > contract.MaxExchange {
		return
	}
	o.size += len(kind)
	o.Effects = append(o.Effects, contract.Emitted{Tick: tick, Kind: kind, Data: o.keep(data), Shared: shared})
	o.awaitsAnswer = o.awaitsAnswer || hasPrefix(kind, o.answered)
}

func (o *output) Record(record []byte) { o.Result = o.keep(record) }

func (o *output) Ask(name string, data []byte) {
	o.size += len(name)
	o.Asks = append(o.Asks, contract.Ask{Name: name, Data: o.keep(data)})
}

func (o *output) Quit() { o.Outcome.Quit = true }

func hasPrefix(kind string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(kind, prefix) })
}
