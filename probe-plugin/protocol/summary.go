package protocol

// Summary is the part of a run's --json summary that tests look at.
type Summary struct {
	Tick         uint64       `json:"tick"`
	Hash         string       `json:"hash"`
	NetHash      string       `json:"netHash"`
	Entities     int          `json:"entities"`
	AdvanceMs    float64      `json:"advanceMs"`
	Tier         string       `json:"tier"`
	Quit         bool         `json:"quit"`
	Unchecked    []string     `json:"unchecked"` // outputs that needed a renderer
	Outputs      []string     `json:"outputs"`
	Warnings     []string     `json:"warnings"`
	Expectations ExpectReport `json:"expectations"`
	Lockstep     *Lockstep    `json:"lockstep"` // nil outside a room
	Plugins      []Plugin     `json:"plugins"`
	Failure      *Failure     `json:"failure"` // of the first failed expectation, when the probe keeps evidence
}

// Lockstep is a peer's view of its room at the end of a run.
type Lockstep struct {
	Running   bool    `json:"running"`
	Peer      *int    `json:"peer"`
	StartTick *uint64 `json:"startTick"`
	Players   *int    `json:"players"`
	Waits     int     `json:"waits"`
	Desync    *uint64 `json:"desync"` // the first tick that differed
}
