package policy

import (
	"iter"
	"slices"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
)

// reading is the file as one dialect sees it.
type reading struct {
	dialect    catalog.Dialect
	whole      []*syntax.Line // The lines that are read in full.
	clipped    *syntax.Line   // What is read of the next line. Nil when nothing is cut off.
	groups     []syntax.Group
	teams      map[string]*team // By name, in lower case.
	names      []*syntax.Line   // The first line for each key of teams.
	hasUnknown bool             // Whether teams has the names that the catalog lacks.
	pool       *setPool
}

// team is a list of groups that merge because they name the same crawler.
// Crawlers with the same list share one team, so its rules are judged once.
type team struct {
	earlier *team // The list without its last group.
	group   int
	first   int            // The first group of the list.
	longer  *team          // The list that was most recently made from this one.
	visit   int            // The last walk that came by.
	groups  []syntax.Group // The whole list, once it was asked for.
	sets    ruleSets
}

func (p *Policy) reading(d catalog.Dialect) *reading {
	if p.readings[d] != nil {
		return p.readings[d]
	}
	if p.pools[d] == nil {
		p.pools[d] = &setPool{dialect: d}
	}
	r := &reading{dialect: d, whole: p.tree.Lines(), groups: p.tree.Groups(d), pool: p.pools[d]}
	if d == catalog.Google && p.tree.Size() > catalog.GoogleFileLimit {
		cut := p.tree.PositionAt(catalog.GoogleFileLimit)
		r.whole, r.clipped = r.whole[:cut.Line], r.whole[cut.Line].Clip(cut.Column)
	}
	// Google's dialect is seldom asked about a name that the catalog lacks.
	size := 0
	if r.hasUnknown = d != catalog.Google; r.hasUnknown {
		size = len(r.groups)
	}
	r.teams = make(map[string]*team, size)
	r.formTeams(true, r.hasUnknown)
	p.readings[d] = r
	return r
}

// team returns the team of a name in lower case, or nil.
func (r *reading) team(key string, crawler *catalog.Crawler) *team {
	if crawler == nil && key != Star && !r.hasUnknown {
		r.hasUnknown = true
		r.formTeams(false, true)
	}
	return r.teams[key]
}

func (r *reading) formTeams(known, unknown bool) {
	nobody := &team{group: -1, first: len(r.groups)}
	for group, g := range r.groups {
		for _, line := range r.lines(g.Start, g.Rules) {
			name := line.Name(r.dialect)
			if isKnown := name.Crawler != nil || name.Key == Star; name.Key == "" || isKnown && !known || !isKnown && !unknown {
				continue
			}
			t := r.teams[name.Key]
			if t != nil && t.group == group {
				continue
			}
			if t == nil {
				t, r.names = nobody, append(r.names, line)
			}
			if t.longer == nil || t.longer.group != group {
				t.longer = &team{earlier: t, group: group, first: min(t.first, group)}
			}
			r.teams[name.Key] = t.longer
		}
	}
}

// lines yields what the dialect reads of the lines from start up to end.
func (r *reading) lines(start, end int) iter.Seq2[int, *syntax.Line] {
	return func(yield func(int, *syntax.Line) bool) {
		for n := start; n < min(end, len(r.whole)); n++ {
			if !yield(n, r.whole[n]) {
				return
			}
		}
		if n := len(r.whole); r.clipped != nil && start <= n && n < end {
			yield(n, r.clipped)
		}
	}
}

// groupsOf lists the groups of a team, which may be nil, in the file's order.
func (r *reading) groupsOf(t *team) []syntax.Group {
	switch {
	case t == nil || t.group < 0:
		return nil
	case t.first == t.group:
		return r.groups[t.group : t.group+1]
	case t.groups == nil:
		for link := t; link.group >= 0; link = link.earlier {
			t.groups = append(t.groups, r.groups[link.group])
		}
		slices.Reverse(t.groups)
	}
	return t.groups
}
