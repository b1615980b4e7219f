package lint

import (
	"slices"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
)

// isBroken reports whether a line check found an error or a warning on line n.
// Whatever else is odd about that line is most likely a consequence.
func (p *pass) isBroken(n int) bool {
	return p.broken != nil && p.broken[n]
}

// isSound reports whether line n is literal and means what it says.
func (p *pass) isSound(n int) bool {
	return p.tree.Mark(n) < syntax.TagInValue && !p.isBroken(n)
}

// hasDamaged reports whether a line from start up to end was meant as a field that it is not.
func (p *pass) hasDamaged(field syntax.Field, start, end int) bool {
	i, _ := slices.BinarySearch(p.damaged[field], start)
	return i < len(p.damaged[field]) && p.damaged[field][i] < end
}

// isInFusedGroup reports whether line n is in a group that would be two but for
// a damaged User-agent line.
func (p *pass) isInFusedGroup(n int) bool {
	if len(p.damaged[syntax.UserAgent]) == 0 {
		return false
	}
	groups, i := p.tree.Groups(catalog.RFC9309), p.tree.GroupAt(catalog.RFC9309, n)
	return i >= 0 && p.hasDamaged(syntax.UserAgent, groups[i].Rules, groups[i].End)
}
