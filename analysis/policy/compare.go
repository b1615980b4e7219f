package policy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/pattern"
)

// Comparison is what differs between two files for crawlers.
type Comparison struct {
	Changes  []Change // The widest first.
	Agents   []Agent  // Everyone who was compared.
	Cohorts  []Cohort // The same, by the rules that they share.
	Complete bool     // False when the budget ran out, so that changes may be missing.
}

// Change is an example of the URLs whose verdict one pair of lines turns around.
type Change struct {
	Agents        []Agent
	Path          string
	Before, After Outcome
	WholeSite     bool // It holds for any path that no rule singles out.
}

// Compare decides exactly whether any crawler's verdict on any URL differs.
func Compare(before, after *Policy) Comparison {
	c := Comparison{Agents: Everyone(before, after), Complete: true}
	budget := &pattern.Budget{Steps: 2 * (before.Budget().Steps + after.Budget().Steps)}
	type key struct {
		path          string
		before, after Outcome
	}
	merged := map[key]int{}
	c.Cohorts = formCohorts(before, after, c.Agents)
	for _, cohort := range c.Cohorts {
		d := differ{Cohort: cohort, file: budget, found: map[[2]*rule]bool{}, complete: true}
		d.run()
		c.Complete = c.Complete && d.complete
		for _, change := range d.changes {
			k := key{change.Path, change.Before, change.After}
			if i, ok := merged[k]; ok {
				c.Changes[i].Agents = append(slices.Clip(c.Changes[i].Agents), change.Agents...)
				continue
			}
			merged[k] = len(c.Changes)
			c.Changes = append(c.Changes, change)
		}
	}
	slices.SortStableFunc(c.Changes, wider)
	return c
}

// Cohort is crawlers that share their rules both before and after a change.
type Cohort struct {
	Agents        []Agent
	Before, After Binding
}

// formCohorts sorts agents into cohorts, in the order of their first members.
func formCohorts(before, after *Policy, agents []Agent) []Cohort {
	var cohorts []Cohort
	index := map[[2]Rulebook]int{}
	for _, agent := range agents {
		b, a := before.Bind(agent), after.Bind(agent)
		key := [2]Rulebook{b.Rulebook(), a.Rulebook()}
		if _, ok := index[key]; !ok {
			index[key] = len(cohorts)
			cohorts = append(cohorts, Cohort{Before: b, After: a})
		}
		cohort := &cohorts[index[key]]
		cohort.Agents = append(cohort.Agents, agent)
	}
	return cohorts
}

func wider(a, b Change) int {
	rank := func(c Change) int {
		if c.WholeSite {
			return 0
		}
		return 1
	}
	depth := func(c Change) int { return strings.Count(strings.TrimSuffix(c.Path, "/"), "/") }
	return cmp.Or(
		cmp.Compare(rank(a), rank(b)), cmp.Compare(len(b.Agents), len(a.Agents)),
		cmp.Compare(depth(a), depth(b)), cmp.Compare(len(a.Path), len(b.Path)),
	)
}

// differ compares the rules of one cohort. Where a verdict turns, one of the two
// deciding rules is missing on the other side, and their overlap shows the turn.
type differ struct {
	Cohort
	file     *pattern.Budget
	found    map[[2]*rule]bool
	changes  []Change
	complete bool
}

func (d *differ) run() {
	before, after := d.Before.sets(), d.After.sets()
	d.examine(anyPath, nil)
	for _, side := range [][2]ruleSets{{before, after}, {after, before}} {
		for r := range side[0].indexed {
			if !d.file.Spend(10) {
				d.complete = false
				return
			}
			if !side[1].holds(r) {
				granted := min(ruleBudget, d.file.Steps)
				budget := &pattern.Budget{Steps: granted}
				d.follow(r, side[1], budget)
				d.complete = d.complete && !budget.Exhausted()
				d.file.Spend(granted - budget.Steps)
			}
		}
	}
}

// follow looks for a path on which a rule that the other side lacks turns the verdict.
func (d *differ) follow(r *rule, other ruleSets, budget *pattern.Budget) {
	for instance := range r.pattern.Instances() {
		if d.examine(instance, budget) && other.decide(instance, budget).allow != r.allow {
			return
		}
	}
	rivals := slices.Collect(other.rivals(r, budget))
	budget.Spend(8 * len(rivals))
	slices.SortFunc(rivals, func(a, b *rule) int { return cmp.Compare(a.owner().number, b.owner().number) })
	for _, rival := range rivals {
		for instance := range pattern.Common(r.pattern, rival.pattern, budget) {
			if d.examine(instance, budget) {
				break
			}
		}
	}
}

// examine reports whether the verdicts on a general instance differ, and keeps
// one example for each pair of deciding rules.
func (d *differ) examine(instance string, budget *pattern.Budget) bool {
	pair := [2]*rule{d.Before.sets().decide(instance, budget), d.After.sets().decide(instance, budget)}
	if pair[0].allow == pair[1].allow || budget.Exhausted() || !escapes[d.dialect()].Reachable(instance) {
		return false
	}
	if d.found[pair] {
		return true
	}
	for path := range pattern.Examples(instance) {
		u := PathURL(path)
		if before, after := d.Before.Decide(u), d.After.Decide(u); before == pair[0].outcome() && after == pair[1].outcome() {
			d.found[pair] = true
			d.changes = append(d.changes, Change{d.Agents, path, before, after, instance == anyPath})
			return true
		}
	}
	d.complete = false
	return true
}

func (d *differ) dialect() catalog.Dialect {
	return d.Before.Agent.Dialect
}

func (sets ruleSets) holds(r *rule) bool {
	return slices.ContainsFunc(sets, func(s *ruleSet) bool {
		return s.index.Has(r.pattern, func(other *rule) bool { return other.rank == r.rank })
	})
}
