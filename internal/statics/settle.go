package statics

// Settlement is what became of an island over some rounds.
type Settlement struct {
	Islands  []*Island // if there are several, or the one has left the ground, it has come apart
	Failures []Failure
	Resting  bool
	Work     int // bonds times iterations, with setting up counted as several
}

// setupIterations is about what setting up a round costs, in iterations.
const setupIterations = 4

// Settle takes rounds on a copy of the island until it rests, comes apart, or has had so much work. It takes at least one.
func (s *Island) Settle(loading Loading, work int) Settlement {
	result := Settlement{Islands: []*Island{s.Clone()}}
	for {
		island := result.Islands[0]
		outcome := island.Round(loading)
		result.Work += (len(island.Bonds) + 1) * (outcome.Iterations + setupIterations)
		result.Resting = outcome.Resting
		result.Failures = append(result.Failures, outcome.Failures...)
		if len(outcome.Failures) > 0 {
			result.Islands = island.Split()
			if len(result.Islands) > 1 || result.Islands[0].Grounded != s.Grounded {
				return result
			}
		}
		if result.Resting || result.Work >= work {
			return result
		}
	}
}

// Jolt is one round for a load that is over too soon to move anything far. It
// cracks the bonds that would fail, on a copy of the island, and changes nothing else.
func (s *Island) Jolt(loading Loading) Settlement {
	trial, jolted := s.Clone(), s.Clone()
	trial.history.retries, trial.history.waited = mostRetries, patience // there is no later round to wait for
	trial.Round(loading)
	var result Settlement
	for i := range s.Bonds {
		if s.Bonds[i].Condition == Intact && trial.Bonds[i].Condition != Intact {
			result.Failures = append(result.Failures, jolted.fail(int32(i), Cracked, false))
		}
	}
	result.Islands = []*Island{jolted}
	return result
}
