package syntax

import (
	"slices"
	"sort"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
)

// Group is a run of User-agent lines and the rules below it, as line numbers.
// Only a rule ends the run (RFC 9309 section 2.2.4).
type Group struct {
	Start int // The first User-agent line.
	Rules int // The first rule, or End without one.
	End   int // The next group's Start, or the number of lines.
}

// Groups returns the groups as a dialect sees them. They can differ: only Google
// starts one at "useragent:". Being the more forgiving, Google's are closer to
// what the author meant, and are the ones to show.
func (t *Tree) Groups(d catalog.Dialect) []Group {
	return t.groups[d]
}

// GroupAt returns the index in Groups of the group that holds a line, or -1 for
// a line above the first group.
func (t *Tree) GroupAt(d catalog.Dialect, line int) int {
	return groupAt(t.groups[d], line)
}

// LastDirective returns the group's last line that applies to its crawlers.
// Comments and Sitemap lines further down belong to whatever comes next.
func (t *Tree) LastDirective(g Group) int {
	n := g.End - 1
	for !t.lines[n].AppliesToGroup() {
		n--
	}
	return n
}

// GroupOf returns the Google group that holds a line. For it, the lines above
// the first group are one too.
func (t *Tree) GroupOf(line int) Group {
	groups := t.groups[catalog.Google]
	switch i := groupAt(groups, line); {
	case i >= 0:
		return groups[i]
	case len(groups) > 0:
		return Group{End: groups[0].Start}
	}
	return Group{End: len(t.lines)}
}

// HasOtherRule reports whether a group has a rule besides some lines, given in order.
func (t *Tree) HasOtherRule(g Group, lines ...int) bool {
	for n := g.Rules; n < g.End; n++ {
		if _, listed := slices.BinarySearch(lines, n); !listed && t.lines[n].fields[catalog.RFC9309].IsRule() {
			return true
		}
	}
	return false
}

func groupAt(groups []Group, line int) int {
	return sort.Search(len(groups), func(i int) bool { return groups[i].Start > line }) - 1
}

// splice says which lines an edit replaced.
type splice struct {
	first, removed, added int
}

// regroup reads the lines from the group above a splice until it meets the start
// of an old group again, and only moves the groups below.
func regroup(lines []*Line, d catalog.Dialect, old []Group, change splice) []Group {
	kept, from := groupAt(old, change.first-1), change.first
	if kept >= 0 {
		from = old[kept].Start
	}
	groups := append(make([]Group, 0, len(old)+1), old[:max(kept, 0)]...)
	if kept >= 0 && old[kept].Rules < change.first {
		// The head of the group above the splice is complete, and stays.
		groups, from = append(groups, Group{old[kept].Start, old[kept].Rules, len(lines)}), change.first
	}
	shift := change.added - change.removed
	inHead := false
	for n := from; n < len(lines); n++ {
		field := lines[n].fields[d]
		if inHead && field.IsRule() {
			groups[len(groups)-1].Rules, inHead = n, false
		}
		if !inHead && field.IsRule() && n >= change.first+change.added {
			// Below a rule that was there before, nothing starts a group until the next old one.
			if i := groupAt(old, n-shift); i >= 0 {
				n = old[i].End + shift - 1
			}
		}
		if inHead || field != UserAgent {
			continue
		}
		if len(groups) > 0 {
			groups[len(groups)-1].End = n
		}
		if i := groupAt(old, n-shift); n >= change.first+change.added && i >= 0 && old[i].Start == n-shift {
			for _, g := range old[i:] {
				groups = append(groups, Group{g.Start + shift, g.Rules + shift, g.End + shift})
			}
			break
		}
		groups, inHead = append(groups, Group{n, len(lines), len(lines)}), true
	}
	return slices.Clip(groups)
}
