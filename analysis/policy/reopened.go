package policy

import "github.com/robots-lsp/robots-lsp/analysis/pattern"

// reopenedMemo keeps the answer of FirstReopened while neither set changes.
type reopenedMemo struct {
	star                      *ruleSet
	starRevision, ownRevision int
	first                     *rule
}

// Reopened lists the Disallow rules that bind star, and whose paths b may fetch
// although none of its own rules singles them out.
func (b Binding) Reopened(star Binding) []Outcome {
	var all []Outcome
	b.sets().reopened(star.sets(), b.policy.Budget(), func(r *rule) bool {
		all = append(all, r.outcome())
		return true
	})
	return all
}

// FirstReopened returns the first of Reopened, and charges the search to a budget.
func (b Binding) FirstReopened(star Binding, budget *pattern.Budget) (Outcome, bool) {
	own, other := b.sets(), star.sets()
	memo, now := &reopenedMemo{}, reopenedMemo{starRevision: -1}
	if len(own) == 1 && len(other) == 1 {
		memo = &own[0].reopened
		now = reopenedMemo{other[0], other[0].revision, own[0].revision, memo.first}
	}
	if *memo != now {
		now.first = nil
		own.reopened(other, budget, func(r *rule) bool {
			now.first = r
			return false
		})
		if !budget.Exhausted() {
			*memo = now
		}
	}
	if now.first == nil {
		return Outcome{}, false
	}
	return now.first.outcome(), true
}

func (sets ruleSets) reopened(star ruleSets, budget *pattern.Budget, yield func(*rule) bool) {
	for r := range star.indexed {
		if r.allow {
			continue
		}
		for instance := range r.pattern.Instances() {
			own := sets.decide(instance, budget)
			open := own == allowByDefault || own.allow && own.pattern.MatchesAll()
			lost := open && star.decide(instance, budget) == r
			if budget.Exhausted() || lost && !yield(r) {
				return
			}
			if lost {
				break
			}
		}
	}
}
