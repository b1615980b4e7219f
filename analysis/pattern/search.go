package pattern

import (
	"iter"
	"strings"
)

// Matching visits once each value whose pattern matches a normalised path. It
// stops early when the budget runs out.
func (x *Index[V]) Matching(path string, budget *Budget, visit func(V)) {
	x.root.descend(path, 0, 0, 0, budget, visit)
}

// descend follows path down from n, which is the root or stands behind a star.
// The star began at from and absorbed the path up to at.
func (n *node[V]) descend(path string, from, at, stars int, budget *Budget, visit func(V)) {
	for end := at; budget.Spend(1); {
		if n.entries != nil || n.fork != nil && n.star != nil {
			// Only a piece's leftmost place counts, so no star is tried twice.
			leftmost := from == at || strings.Index(path[from:end], path[at:end]) == at-from
			for e := n.entries; e != nil; e = e.next {
				var matches bool
				switch {
				case stars == indexedStars:
					matches = leftmost && budget.Spend(1+len(path)/8) && e.value.Pattern().Match(path)
				case e.value.Pattern().anchored:
					matches = end == len(path)
				default:
					matches = leftmost
				}
				if matches && budget.Spend(1) {
					visit(e.value)
				}
			}
			if leftmost && n.fork != nil && n.star != nil {
				n.star.absorb(path, end, stars+1, budget, visit)
			}
		}
		if end == len(path) {
			return
		}
		if n = n.child(path[end:]); n == nil || len(n.label) > 1 && !strings.HasPrefix(path[end:], n.label) {
			return
		}
		end += len(n.label)
	}
}

// absorb tries each length of the star that n stands behind.
func (n *node[V]) absorb(path string, from, stars int, budget *Budget, visit func(V)) {
	if !budget.Spend((len(path) - from) / 8) {
		return
	}
	var starts [4]uint64
	for _, c := range n.edges {
		starts[c>>6] |= 1 << (c & 63)
	}
	for at := from; at < len(path); at++ {
		if c := path[at]; starts[c>>6]&(1<<(c&63)) != 0 {
			n.descend(path, from, at, stars, budget, visit)
		}
	}
}

// Overlapping yields every value whose pattern shares a path with p, and some
// that only share the part before the first star.
func (x *Index[V]) Overlapping(p Pattern) iter.Seq[V] {
	return func(yield func(V) bool) {
		visit := func(e *entry[V]) bool { return yield(e.value) }
		prefix, _, _ := strings.Cut(p.glob, "*")
		n := &x.root
		for prefix != "" {
			if !n.visitHere(visit) {
				return
			}
			if n = n.child(prefix); n == nil {
				return
			}
			shared := min(len(prefix), len(n.label))
			if prefix[:shared] != n.label[:shared] {
				return
			}
			prefix = prefix[shared:]
		}
		n.visitAll(visit)
	}
}

// visitHere visits n's entries and those behind its star, for as long as visit reports true.
func (n *node[V]) visitHere(visit func(*entry[V]) bool) bool {
	for e := n.entries; e != nil; e = e.next {
		if !visit(e) {
			return false
		}
	}
	return n.fork == nil || n.star == nil || n.star.visitAll(visit)
}

func (n *node[V]) visitAll(visit func(*entry[V]) bool) bool {
	more := n.visitHere(visit)
	for i := 0; more && n.fork != nil && i < len(n.children); i++ {
		more = n.children[i].visitAll(visit)
	}
	return more
}
