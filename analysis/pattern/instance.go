package pattern

import (
	"iter"
	"strings"
)

// Instances yields the pattern's general instances: paths with a character that
// no pattern spells out in place of each wildcard. That character is * itself.
// A pattern that matches such an instance matches every path it stands for.
func (p Pattern) Instances() iter.Seq[string] {
	return func(yield func(string) bool) {
		glob := p.glob
		if !p.anchored {
			glob += "*"
		}
		if glob[0] != '*' {
			yield(glob)
			return
		}
		// Every path starts with a slash, which is either the star's or the next piece's.
		if yield("/"+glob) && glob[1] == '/' {
			yield(glob[1:])
		}
	}
}

// Common yields general instances that together stand for exactly the paths
// that both patterns match. It stops early when the budget runs out.
func Common(p, q Pattern, budget *Budget) iter.Seq[string] {
	return func(yield func(string) bool) {
		w := commonWalk{budget: budget, yield: yield}
		for a := range p.Instances() {
			for b := range q.Instances() {
				if endsAgree(a, b) && !w.walk(a, b, make([]byte, 0, 64)) {
					return
				}
			}
		}
	}
}

// endsAgree spares the walk where every branch would fail at its last step.
func endsAgree(a, b string) bool {
	a, b = a[strings.LastIndexByte(a, '*')+1:], b[strings.LastIndexByte(b, '*')+1:]
	return strings.HasSuffix(a, b) || strings.HasSuffix(b, a)
}

type commonWalk struct {
	budget *Budget
	yield  func(string) bool
}

// walk extends path by all that the globs a and b both match. It reports
// whether to go on.
func (w commonWalk) walk(a, b string, path []byte) bool {
	if !w.budget.Spend(1) {
		return false
	}
	if b == "*" || a != "*" && strings.HasPrefix(b, "*") {
		a, b = b, a
	}
	switch {
	case a == "*" || a == "" && b == "":
		return w.budget.Spend((len(path)+len(b))/8) && w.yield(string(append(path, b...)))
	case a == "" || b == "":
		return true
	case a[0] == '*' && b[0] == '*':
		path = append(path, '*')
		return w.walk(a[1:], b, path) && w.walk(a, b[1:], path)
	case a[0] == '*':
		return w.walk(a[1:], b, path) && w.walk(a, b[1:], append(path, b[0]))
	case a[0] == b[0]:
		return w.walk(a[1:], b[1:], append(path, a[0]))
	}
	return true
}

// fillers replace wildcards in examples, the most readable first.
var fillers = []string{"", "page", "x", "z9", "~", "!", "%7F"}

// Examples yields encoded paths that a general instance stands for. They are
// less general than the instance, so the caller confirms each by matching it.
func Examples(instance string) iter.Seq[string] {
	return func(yield func(string) bool) {
		inner, open := strings.CutSuffix(instance, "*")
		for _, filler := range fillers {
			path := strings.ReplaceAll(inner, "*", filler)
			if filler == "" && (strings.Contains(inner, "/*/") || strings.Contains(inner, "/*.")) {
				// Neither an empty folder nor a nameless file reads like a real URL.
				continue
			}
			path = strings.ReplaceAll(path, literalStar, "*")
			if !yield(path) || open && filler != "" && !yield(path+filler) {
				return
			}
		}
	}
}
