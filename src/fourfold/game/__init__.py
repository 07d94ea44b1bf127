"""The games, as pure functions from a state, a move and the time to a new state. Front ends only draw."""
