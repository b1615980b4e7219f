package policy

import "github.com/robots-lsp/robots-lsp/analysis/pattern"

// judgment is a rule's fate in one set, and what that rests on.
type judgment struct {
	fate Fate
	// paired says that overlaps with opposite rules had to be ruled out.
	paired  bool
	by      *rule   // The rule that the fate is owed to.
	witness *string // A path that only this rule decides.
}

// dependsOn reports whether the judgment of a part's owner can change with the
// coming or going of a rule that overlaps the part.
func (r *rule) dependsOn(changed *rule) bool {
	switch j := r.owner().judgment; {
	case j.fate == unjudged:
		return false
	case j.fate == Undecided || j.paired && (changed.allow != r.allow || changed.shields):
		return true
	case j.witness != nil:
		return changed.pattern.Match(*j.witness)
	}
	for instance := range r.pattern.Instances() {
		if changed.pattern.Match(instance) {
			return true
		}
	}
	return false
}

// judge returns a rule's fate in this set, and charges the work to the file's budget.
func (s *ruleSet) judge(r *rule, file *pattern.Budget) Fate {
	if r.fate != unjudged {
		return r.fate
	}
	granted := min(ruleBudget, file.Steps)
	budget := pattern.Budget{Steps: granted}
	j := s.try(r, &budget)
	file.Spend(granted - budget.Steps)
	switch {
	case !budget.Exhausted():
		r.judgment = j
	case granted == ruleBudget:
		r.judgment = judgment{fate: Undecided}
	default:
		// Other rules used the budget up, so this one gets another try next time.
		return Undecided
	}
	return r.fate
}

// try compares the verdicts with and without a rule: on its general instances,
// and then wherever it overlaps an opposite rule that only it outranks.
func (s *ruleSet) try(r *rule, budget *pattern.Budget) judgment {
	type doubt struct{ part, heir *rule }
	var doubts []doubt
	var beatenBy, coveredBy *rule
	for part := range r.parts() {
		for instance := range part.pattern.Instances() {
			with, without := s.decideWithout(r, instance, budget)
			switch {
			case with.allow != without.allow:
				return judgment{fate: needed}
			case with.allow != r.allow:
				beatenBy = with.owner()
			default:
				coveredBy = without.owner()
			}
			if without.rank < part.rank {
				doubts = append(doubts, doubt{part, without})
			}
		}
	}
	for _, d := range doubts {
		if witness := s.witnessInOverlap(d.part, d.heir, budget); witness != nil {
			return judgment{fate: needed, witness: witness}
		}
	}
	if coveredBy == nil && beatenBy != nil && beatenBy.line != nil {
		return judgment{fate: Overridden, by: beatenBy}
	}
	return judgment{fate: Redundant, by: coveredBy, paired: len(doubts) > 0}
}

func (s *ruleSet) witnessInOverlap(part, heir *rule, budget *pattern.Budget) *string {
	for rival := range (ruleSets{s}).rivals(part, budget) {
		if rival.rank < heir.rank || rival.rank > part.rank {
			continue
		}
		for instance := range pattern.Common(part.pattern, rival.pattern, budget) {
			with, without := s.decideWithout(part.owner(), instance, budget)
			if with.allow != without.allow && escapes[s.dialect].Reachable(instance) {
				return new(instance)
			}
			if without.line != nil {
				without.shields = true
			}
		}
	}
	return nil
}

// decideWithout returns the winner on a path with and without one rule.
func (s *ruleSet) decideWithout(excluded *rule, path string, budget *pattern.Budget) (with, without *rule) {
	if s.exempts(path) {
		return allowRobotsTxt, allowRobotsTxt
	}
	with, without = allowByDefault, allowByDefault
	s.index.Matching(path, budget, func(r *rule) {
		if r.beats(with) {
			with = r
		}
		if r.owner() != excluded && r.beats(without) {
			without = r
		}
	})
	return with, without
}
