package policy_test

import (
	"regexp"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/robots-lsp/robots-lsp/analysis/policy"
)

// The oracle gives verdicts by brute force. It shares no code with the product,
// and knows only the words and names that universe draws.

type universe struct {
	words []string
	paths []string // Every path of up to six words.
	cache map[oracleRule][]int
}

type oracleRule struct {
	value  string
	allow  bool
	google bool
}

type oracleGroup struct {
	names []string
	rules []oracleRule
}

var universes = map[string]*universe{}

func drawUniverse(t *rapid.T) *universe {
	key := rapid.SampledFrom([]string{"a b", "a %61", "a index.html", "$ %24", "a %2A"}).Draw(t, "words")
	if universes[key] == nil {
		u := &universe{words: append(strings.Fields(key), "/"), paths: []string{"/"}, cache: map[oracleRule][]int{}}
		for start, depth := 0, 0; depth < 6; depth++ {
			end := len(u.paths)
			for _, path := range u.paths[start:end] {
				for _, word := range append([]string{"z"}, u.words...) {
					u.paths = append(u.paths, path+word)
				}
			}
			start = end
		}
		universes[key] = u
	}
	return universes[key]
}

func (u *universe) drawRule(t *rapid.T) oracleRule {
	value := rapid.SampledFrom([]string{"/", "/", "*", "/*"}).Draw(t, "start") +
		strings.Join(rapid.SliceOfN(rapid.SampledFrom(append([]string{"*"}, u.words...)), 0, 2).Draw(t, "words"), "") +
		rapid.SampledFrom([]string{"", "", "$", "*", "***"}).Draw(t, "end")
	return oracleRule{value: value, allow: rapid.Bool().Draw(t, "allow")}
}

var oracleNames = []string{"*", "Googlebot", "Googlebot-Image", "CCBot"}

func (u *universe) drawFile(t *rapid.T) []oracleGroup {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) oracleGroup {
		return oracleGroup{
			rapid.SliceOfN(rapid.SampledFrom(oracleNames), 1, 2).Draw(t, "names"),
			rapid.SliceOfN(rapid.Custom(u.drawRule), 1, 5).Draw(t, "rules"),
		}
	}), 1, 3).Draw(t, "groups")
}

// render returns the file, and each rule's line in the order of the groups.
func render(groups []oracleGroup) (*policy.Policy, [][]int) {
	var lines []string
	numbers := make([][]int, len(groups))
	for i, g := range groups {
		for _, name := range g.names {
			lines = append(lines, "User-agent: "+name)
		}
		for _, r := range g.rules {
			numbers[i] = append(numbers[i], len(lines))
			lines = append(lines, map[bool]string{true: "Allow: ", false: "Disallow: "}[r.allow]+r.value)
		}
	}
	return file(strings.Join(lines, "\n")), numbers
}

// oracleCrawlers has one crawler for each way to choose groups.
var oracleCrawlers = []struct {
	tries  []string
	google bool
}{
	{[]string{"*"}, false}, {[]string{"CCBot", "*"}, false}, {[]string{"Applebot", "Googlebot", "*"}, false},
	{[]string{"Googlebot", "*"}, true}, {[]string{"Googlebot-Image", "Googlebot", "*"}, true}, {[]string{"GoogleOther", "*"}, true},
}

// binding lists the groups that a crawler obeys.
func binding(groups []oracleGroup, tries []string) (bound []int) {
	for _, name := range tries {
		for i, g := range groups {
			if slices.Contains(g.names, name) {
				bound = append(bound, i)
			}
		}
		if bound != nil {
			break
		}
	}
	return bound
}

// lengths gives the length with which a rule matches each path, or zero.
func (u *universe) lengths(r oracleRule) []int {
	if u.cache[r] != nil {
		return u.cache[r]
	}
	decode := strings.NewReplacer()
	if !r.google {
		decode = strings.NewReplacer("%61", "a", "%24", "$", "%2A", "S")
	}
	values := []string{r.value}
	if slash := strings.LastIndex(r.value, "/"); r.google && r.allow && slash >= 0 && strings.HasPrefix(r.value[slash:], "/index.htm") {
		values = append(values, r.value[:slash+1]+"$")
	}
	lengths := make([]int, len(u.paths))
	for _, value := range values {
		body, anchored := strings.CutSuffix(value, "$")
		expression := "^" + strings.ReplaceAll(regexp.QuoteMeta(decode.Replace(body)), `\*`, ".*") + map[bool]string{true: "$"}[anchored]
		matcher := regexp.MustCompile(expression)
		for i, path := range u.paths {
			if matcher.MatchString(decode.Replace(path)) {
				lengths[i] = max(lengths[i], len(decode.Replace(value)))
			}
		}
	}
	u.cache[r] = lengths
	return lengths
}

// longest gives the length of the longest matching Allow and Disallow on each path.
func (u *universe) longest(groups []oracleGroup, tries []string, google bool) map[bool][]int {
	longest := map[bool][]int{true: make([]int, len(u.paths)), false: make([]int, len(u.paths))}
	for _, g := range binding(groups, tries) {
		for _, r := range groups[g].rules {
			r.google = google
			best := longest[r.allow]
			for i, length := range u.lengths(r) {
				best[i] = max(best[i], length)
			}
		}
	}
	return longest
}

func (u *universe) verdicts(groups []oracleGroup, tries []string, google bool) []bool {
	longest := u.longest(groups, tries, google)
	allowed, allow, disallow := make([]bool, len(u.paths)), longest[true], longest[false]
	for i := range allowed {
		allowed[i] = allow[i] >= disallow[i]
	}
	return allowed
}
