package scene

var wantsUI []string

// uiState is what a builder keeps for drawing the UI.
type uiState struct{}

// ui adds the UI to the overlay.
func (b *Builder) ui() {}

// describeUI lists the UI's elements.
func (b *Builder) describeUI(*Description) {}
