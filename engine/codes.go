package engine

// Codes lists what the game's actions are bound to, in the order of [Actions.Names].
func (s *Surface) Codes() []string {
	var codes []string
	for _, bound := range s.input.actions.list {
		codes = append(codes, bound.codes...)
	}
	return codes
}
