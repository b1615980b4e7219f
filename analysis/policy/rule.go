package policy

import (
	"iter"
	"math"
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/pattern"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
)

// rule is an Allow or Disallow line within one rule set.
type rule struct {
	line    *syntax.Line
	pattern pattern.Pattern
	twin    *rule // The folder that an Allow of index.html also allows, and back.
	judgment
	number  int32 // Of its line in the current tree.
	rank    int32 // Twice the length, and one more for Allow. Zero when it matches nothing.
	allow   bool
	isTwin  bool
	shields bool // It has decided an overlap that another rule would otherwise be needed for.
	copied  bool // A later line may be waiting to take its place in the index.
}

// The rules that stand on no line.
var (
	allowByDefault = &rule{allow: true, number: NoLine, rank: 1}
	allowRobotsTxt = &rule{allow: true, number: NoLine, rank: math.MaxInt32}
)

// NoLine is the line of a verdict that no rule decides.
const NoLine = -1

const robotsTxtPath = "/robots.txt"

// escapes is the one difference between the dialects' matchers.
var escapes = [...]pattern.Escapes{catalog.RFC9309: pattern.Decoded, catalog.Google: pattern.AsWritten}

// Compile returns the pattern that a dialect reads in a rule's value, unless it
// can match nothing.
func Compile(value string, d catalog.Dialect) (pattern.Pattern, bool) {
	return pattern.Compile(value, escapes[d])
}

// Matches reports whether a rule's value matches a URL in a dialect.
func Matches(value string, u URL, d catalog.Dialect) bool {
	p, ok := Compile(value, d)
	return ok && p.Match(escapes[d].Normalize(u.Path))
}

func (r *rule) read(at placedLine, d catalog.Dialect) {
	*r = rule{line: at.line, number: at.number, allow: at.line.Field(d) == syntax.Allow}
	value := at.line.Read(d)
	r.compile(value, d)
	if d != catalog.Google || !r.allow {
		return
	}
	if slash := strings.LastIndexByte(value, '/'); slash >= 0 && strings.HasPrefix(value[slash:], "/index.htm") {
		r.twin = &rule{line: r.line, allow: true, twin: r, isTwin: true}
		r.twin.compile(value[:slash+1]+"$", d)
	}
}

func (r *rule) compile(value string, d catalog.Dialect) {
	var ok bool
	if r.pattern, ok = Compile(value, d); ok {
		r.rank = int32(2 * r.pattern.Length())
		if r.allow {
			r.rank++
		}
	}
}

// Pattern implements pattern.Value.
func (r *rule) Pattern() pattern.Pattern {
	return r.pattern
}

// parts yields the rule and its twin, as far as they can match anything.
func (r *rule) parts() iter.Seq[*rule] {
	return func(yield func(*rule) bool) {
		if (r.rank == 0 || yield(r)) && r.twin != nil && r.twin.rank != 0 {
			yield(r.twin)
		}
	}
}

// owner returns the rule that r is a part of.
func (r *rule) owner() *rule {
	if r.isTwin {
		return r.twin
	}
	return r
}

// beats ranks by length, then Allow before Disallow, then by line.
func (r *rule) beats(other *rule) bool {
	return r.rank > other.rank || r.rank == other.rank && r.owner().number < other.owner().number
}

// equals reports whether two lines say the same, so that one of them is enough.
func (r *rule) equals(other *rule) bool {
	return r.rank == other.rank && r.pattern == other.pattern && r.isTwin == other.isTwin &&
		(r.twin == nil) == (other.twin == nil) && (r.twin == nil || r.twin.pattern == other.twin.pattern)
}
