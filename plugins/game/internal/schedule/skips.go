package schedule

import (
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
)

// A reason says why a system was skipped.
type reason uint8

const (
	none reason = iota
	pause
	period
	condition
)

// EnumNames gives the reasons' names in dumps.
func (reason) EnumNames() []string { return []string{"none", "pause", "period", "condition"} }

// A skip is a system that did not run in the last tick. It is state, as it decides which events that system sees.
type skip struct {
	System world.Text
	Ticks  uint32 `doc:"Since it last ran."`
	Idle   uint32 `doc:"How many of the latest were only for its period."`
	Reason reason
}

type sharedSkips struct {
	_       struct{} `og:"name=og.Skipped"`
	Systems world.List[skip]
}

type localSkips struct {
	_       struct{} `og:"name=og.LocalSkipped"`
	Systems world.List[skip]
}

// skipCounts keeps the skips of each partition's systems in that partition.
type skipCounts struct {
	world  world.Driver
	shared world.Resource[sharedSkips]
	local  world.Resource[localSkips]
	sides  map[world.Text]world.Partition // of every system, by name
}

func newSkipCounts(w world.Driver) skipCounts {
	return skipCounts{
		world:  w,
		shared: world.RegisterResource[sharedSkips](w, world.Shared),
		local:  world.RegisterResource[localSkips](w, world.Local),
		sides:  map[world.Text]world.Partition{},
	}
}

func (l *skipCounts) read(side world.Partition) []skip {
	if side == world.Local {
		return l.local.Read().Systems.Items(l.world)
	}
	return l.shared.Read().Systems.Items(l.world)
}

func (l *skipCounts) write(side world.Partition) *world.List[skip] {
	if side == world.Local {
		return &l.local.Get().Systems
	}
	return &l.shared.Get().Systems
}

func indexOf(skips []skip, s *System) int {
	return slices.IndexFunc(skips, func(k skip) bool { return k.System == s.key })
}

// of returns a system's skip, which is zero if it ran in the last tick.
func (l *skipCounts) of(s *System) skip {
	skips := l.read(s.Scope.Side)
	if i := indexOf(skips, s); i >= 0 {
		return skips[i]
	}
	return skip{}
}

// record notes that a system was skipped once more, or has run.
func (l *skipCounts) record(s *System, why reason) {
	list := l.write(s.Scope.Side)
	i := indexOf(list.Items(l.world), s)
	if i < 0 {
		i = list.Len()
		list.Append(l.world, skip{System: s.key})
	}
	if why == none {
		list.Delete(l.world, i)
		return
	}
	k := &list.Items(l.world)[i]
	k.Ticks = min(k.Ticks+1, math.MaxInt32)
	k.Reason = why
	k.Idle++
	if why != period {
		k.Idle = 0
	}
}

// eventLag adds how far behind a partition's systems are, and forgets those that a reload or a save has left over.
func (l *skipCounts) eventLag(side world.Partition, behind world.EventLag) world.EventLag {
	for i, k := range slices.Backward(l.read(side)) {
		home, exists := l.sides[k.System]
		switch {
		case !exists || home != side:
			l.write(side).Delete(l.world, i)
		case k.Reason == condition:
			behind.ByCondition = max(behind.ByCondition, k.Ticks)
		default:
			behind.ByPause = max(behind.ByPause, k.Ticks)
		}
	}
	return behind
}
