package wire

import "github.com/ogkernel/ogkernel/internal/contract"

// RunStatusOf encodes a status.
func RunStatusOf(s contract.Status) *RunStatus {
	return &RunStatus{
		Tick: s.Tick, Paused: s.Paused, Entities: uint64(s.Entities), First: s.First, Last: s.Last,
		InRoom: s.InRoom, Ended: s.Ended, Failure: FaultsOf(s.Failure),
	}
}

// Plain decodes a status.
func (s *RunStatus) Plain() contract.Status {
	if s == nil {
		return contract.Status{}
	}
	return contract.Status{
		Tick: s.Tick, Paused: s.Paused, Entities: int(s.Entities), First: s.First, Last: s.Last,
		InRoom: s.InRoom, Ended: s.Ended, Failure: ErrorOf(s.Failure),
	}
}

// LogLineOf encodes a line of the log.
func LogLineOf(l contract.LogLine) *LogLine {
	return &LogLine{Seq: l.Seq, Slot: l.Slot, Level: l.Level, Message: Text(l.Message)}
}

// Plain decodes a line of the log.
func (l *LogLine) Plain() contract.LogLine {
	return contract.LogLine{Seq: l.Seq, Slot: l.Slot, Level: l.Level, Message: l.Message}
}

// JournalEditOf encodes an edit of the journal.
func JournalEditOf(e contract.JournalEdit) *JournalEdit {
	return &JournalEdit{Tick: e.Tick, Name: Text(e.Name), Data: e.Data}
}

// Plain decodes an edit of the journal.
func (e *JournalEdit) Plain() contract.JournalEdit {
	return contract.JournalEdit{Tick: e.Tick, Name: e.Name, Data: e.Data}
}
