package world

import (
	"math"
	"sort"
)

// An event is stamped with the moment at which it was sent, and each system sees those of the one tick's worth
// of moments before its own, and of one more for each tick in which it was skipped. So every system sees every
// event once, whichever of them runs first. A queue is in the order of its moments.
//
// Shared state may not depend on which local systems were skipped. What one of those misses of the shared
// queue is therefore copied to the local one.

// A moment counts ticks, times momentsPerTick, and the systems within one. A loaded save may make it negative.
type moment int64

const momentsPerTick = 1 << 16

// A stamp is a moment with flags, in bits that no system's number reaches.
type stamp int64

const (
	stampCopied   stamp = 1 << 15 // it is a shared event in the local queue
	stampAfterGap stamp = 1 << 14 // earlier ones were dropped before every system had seen them
)

func (s stamp) moment() moment { return moment(s &^ (stampCopied | stampAfterGap)) }

// How many events of one type may wait for skipped systems. A condition may never hold again, while a pause or
// a period ends, so less is kept for it.
const (
	MaxEventsForCondition = 4096
	MaxEventsForPause     = 65536
)

// SetMoment says where the game is: in which tick, and at which system of it, counting from 1. Between
// ticks it is system 0 of the next.
func (w Driver) SetMoment(tick uint64, system uint16) {
	w.moment = moment(tick)*momentsPerTick + moment(system)
}

// SetWaited says whether the local systems have run already since the last step, while the next one waited.
// They have then seen the shared events so far.
func (w Driver) SetWaited(waited bool) { w.waited = waited }

// unseenShared is the earliest moment whose shared events a local system that runs now may not have seen.
func (w *World) unseenShared() moment {
	if w.waited {
		return w.moment&^(momentsPerTick-1) + 1
	}
	return math.MinInt64
}

// AgeLocalEvents makes the local events a tick older, after a frame that had no step to move time on.
func (w Driver) AgeLocalEvents() { w.shiftEvents(Local, -momentsPerTick) }

// queueOf describes the list of stamped values in which events wait.
func queueOf(event *Field) *Field {
	queue := &Field{Name: event.Name, Was: event.Was, Doc: event.Doc, Kind: KindList, Size: listSize}
	event.Name = "event"
	event.Was = nil
	event.Offset = 8
	moment := &Field{Name: "moment", Kind: KindUint, Size: 8}
	queue.Elem = &Field{Kind: KindStruct, Size: 8 + (event.Size+7)&^7, Fields: []*Field{moment, event}}
	return queue
}

// A queue is the events of one type in one partition.
type queue struct {
	handle  *list
	entries []byte
	size    int // of an entry
}

func (s *store) queue(p Partition) queue {
	handle := (*list)(s.world.pointer(s.columns[p][0].data))
	size := s.typ.Elem.Size
	return queue{handle, handle.bytes(s.world.mem, size), size}
}

func (q queue) len() int           { return int(q.handle.len) }
func (q queue) stamp(i int) *stamp { return at[stamp](q.entries, i*q.size) }

// search returns the index of the first event that was sent at or after a moment.
func (q queue) search(m moment) int {
	if q.len() == 0 || q.stamp(0).moment() >= m {
		return 0
	}
	return sort.Search(q.len(), func(i int) bool { return q.stamp(i).moment() >= m })
}

// between returns the entries from one moment up to another.
func (q queue) between(from, to moment) []byte {
	return q.entries[q.search(from)*q.size : q.search(to)*q.size]
}

// enqueue adds an entry, stamped with the present moment, and returns it.
func (s *store) enqueue(p Partition) []byte {
	s.world.mustBeAlone()
	s.single(write, p)
	q := s.queue(p)
	now := s.world.moment
	n := q.len()
	if n > 0 && q.stamp(n-1).moment() > now { // time has jumped back, and the queue must stay in order
		n = q.search(now + momentsPerTick)
		if n > 0 {
			now = max(now, q.stamp(n-1).moment())
		}
		q.handle.len = uint32(n)
	}
	entry := s.world.resizeList(q.handle, n+1, q.size)[n*q.size:]
	*at[stamp](entry, 0) = stamp(now)
	return entry
}

// An eventSource is one of the places in which a system finds events, in the order in which it looks.
type eventSource uint8

const (
	copiedEvents eventSource = iota // the shared ones that a local system missed
	sharedEvents
	localEvents
	sourceCount
)

func (from eventSource) offers(s stamp) bool { return (s&stampCopied != 0) == (from == copiedEvents) }

// due returns the entries among which the running system finds the events of a source.
func (s *store) due(from eventSource) []byte {
	w := s.world
	scope := s.world.scope
	if scope == nil {
		scope = new(Scope)
	}
	p := Local
	if from == sharedEvents {
		p = Shared
	}
	hasCopies := scope.Side == Local && scope.Missed > 0
	if scope.Deaf || !scope.Rule.allows(read, p) || from == copiedEvents && !hasCopies {
		return nil
	}
	s.touch(read, p)
	q := s.queue(p)
	if q.len() == 0 {
		return nil
	}
	lastTick := w.moment - momentsPerTick
	start := lastTick - moment(scope.Missed)*momentsPerTick
	end := w.moment
	switch {
	case from == copiedEvents:
		end = lastTick
	case from == sharedEvents && hasCopies:
		start = lastTick
	}
	if from == sharedEvents && scope.Side == Local {
		start = min(max(start, w.unseenShared()), end)
	}
	if first := *q.stamp(0); first&stampAfterGap != 0 && start < first.moment() && !w.lanes.running {
		scope.Lost = s.typ
	}
	return q.between(start, end)
}

// HoldEvents copies to the local queues the shared events that a local system, skipped at this moment, would see.
func (w Driver) HoldEvents() {
	for _, s := range w.events {
		if shared := s.queue(Shared); shared.len() > 0 {
			s.hold(shared)
		}
	}
}

func (s *store) hold(shared queue) {
	w := s.world
	local := s.queue(Local)
	from := w.moment - momentsPerTick
	for i := local.search(from); i < local.len(); i++ {
		if stamp := *local.stamp(i); stamp&stampCopied != 0 {
			from = min(stamp.moment()+1, w.moment) // another skipped system has had those copied
		}
	}
	missed := shared.between(max(from, w.unseenShared()), w.moment)
	size := shared.size
	if len(missed) == 0 {
		return
	}
	// Merge from the back, so that nothing moves twice.
	own := local.len()
	w.resizeList((*list)(s.single(write, Local)), own+len(missed)/size, size)
	local = s.queue(Local)
	for to := local.len() - 1; len(missed) > 0; to-- {
		entry := local.entries[to*size:][:size]
		last := missed[len(missed)-size:]
		if own > 0 && local.stamp(own-1).moment() > at[stamp](last, 0).moment() {
			own--
			copy(entry, local.entries[own*size:])
			w.claimLists(s.typ.Elem.layout, entry)
			continue
		}
		copy(entry, last)
		*local.stamp(to) = stamp(local.stamp(to).moment()) | stampCopied
		w.adoptLists(Local, s.typ.Elem.layout, entry, w.mem)
		missed = missed[:len(missed)-size]
	}
}

// EventLag says for how many ticks the systems that are furthest behind have been skipped.
type EventLag struct {
	ByPause     uint32 // or by a period
	ByCondition uint32
}

// ExpireEvents drops a partition's events that every system has seen by the end of the current tick.
func (w Driver) ExpireEvents(p Partition, behind EventLag) {
	start := w.moment &^ (momentsPerTick - 1)
	for _, s := range w.events {
		q := s.queue(p)
		if q.len() == 0 {
			continue
		}
		current := q.search(start)
		forPause := q.search(start - moment(behind.ByPause)*momentsPerTick)
		forCondition := q.search(start - moment(behind.ByCondition)*momentsPerTick)
		first := min(max(forPause, current-MaxEventsForPause), max(forCondition, current-MaxEventsForCondition))
		end := q.search(start + momentsPerTick + 1) // later ones are left from before a jump back in time
		if first > min(forPause, forCondition) {
			*q.stamp(first) |= stampAfterGap
		}
		if first > 0 || end < q.len() {
			kept := copy(q.entries, q.entries[first*q.size:end*q.size])
			q.handle.len = uint32(end - first)
			w.claimLists(s.typ.Elem.layout, q.entries[:kept])
			w.written(s.columns[p][0])
		}
	}
}

// Retime sets the number of steps done, for a world from another time, and keeps its waiting events as due as
// they were.
func (w Driver) Retime(tick uint64) {
	shift := stamp(tick-w.hdr.tick) * momentsPerTick
	w.hdr.tick = tick
	w.shiftEvents(Shared, shift)
	w.shiftEvents(Local, shift)
}

func (w *World) shiftEvents(p Partition, by stamp) {
	for _, s := range w.events {
		q := s.queue(p)
		for i := range q.len() {
			*q.stamp(i) += by
		}
	}
}
