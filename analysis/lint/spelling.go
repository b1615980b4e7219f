package lint

import (
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
)

// squash keeps letters and digits, in lower case.
func squash(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

// typos counts the slips between two squashed words, up to three. Swapping two
// neighbours is one slip.
func typos(a, b string) int {
	const many = 3
	if max(len(a)-len(b), len(b)-len(a)) >= many {
		return many
	}
	if len(a) == len(b) {
		i := 0
		for i < len(a) && a[i] == b[i] {
			i++
		}
		if i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
			return 1
		}
	}
	return min(levenshtein.ComputeDistance(a, b), many)
}

// intendedDirective returns the working directive that a key is a misspelling of, or nil.
func intendedDirective(key string) *catalog.Directive {
	key = squash(key)
	var best *catalog.Directive
	fewest := 3
	for _, d := range catalog.Directives() {
		name := squash(d.Name)
		n := typos(key, name)
		if d.Works() && n < fewest && (n < 2 || len(name) >= 8 || key == name+"ed") {
			best, fewest = d, n
		}
	}
	return best
}
