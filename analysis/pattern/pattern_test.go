package pattern_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/robots-lsp/robots-lsp/analysis/pattern"
	"github.com/robots-lsp/robots-lsp/analysis/sample"
)

func init() { sample.Seed() }

var (
	values = rapid.StringMatching(`[/*][ab/*]{0,12}\$?`)
	paths  = rapid.StringMatching(`/[ab/]{0,10}`)
)

func compile(t require.TestingT, value string) pattern.Pattern {
	p, ok := pattern.Compile(value, pattern.AsWritten)
	require.True(t, ok, value)
	return p
}

func asRegexp(value string) *regexp.Regexp {
	return regexp.MustCompile("^" + strings.ReplaceAll(value, "*", ".*"))
}

func TestIndexAgreesWithRegularExpressions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := rapid.SliceOfNDistinct(values, 10, 40, rapid.ID).Draw(t, "values")
		var index pattern.Index[string]
		for _, value := range all {
			index.Add(compile(t, value), value, func(string) bool { return false })
		}
		removed := rapid.IntRange(0, len(all)).Draw(t, "removed")
		for _, value := range all[:removed] {
			index.Remove(compile(t, value), value)
		}
		for _, path := range rapid.SliceOfN(paths, 10, 10).Draw(t, "paths") {
			var want, got, inAnyCase []string
			for _, value := range all[removed:] {
				matches := asRegexp(value).MatchString(path)
				require.Equal(t, matches, compile(t, value).Match(path), "%s on %s", value, path)
				if matches {
					want = append(want, value)
				}
			}
			index.Matching(path, nil, func(value string) { got = append(got, value) })
			index.MatchingInAnyCase(strings.ToUpper(path), func(value string) { inAnyCase = append(inAnyCase, value) })
			require.ElementsMatch(t, want, got, path)
			require.ElementsMatch(t, want, inAnyCase, path)
		}
	})
}

func TestCommonInstancesStandForExactlyTheSharedPaths(t *testing.T) {
	short := rapid.StringMatching(`[/*][ab/*]{0,4}\$?`)
	rapid.Check(t, func(t *rapid.T) {
		a, b := short.Draw(t, "a"), short.Draw(t, "b")
		var shared []*regexp.Regexp
		for instance := range pattern.Common(compile(t, a), compile(t, b), nil) {
			shared = append(shared, asRegexp(instance+"$"))
		}
		for _, path := range rapid.SliceOfN(paths, 30, 30).Draw(t, "paths") {
			got := slices.ContainsFunc(shared, func(r *regexp.Regexp) bool { return r.MatchString(path) })
			require.Equal(t, asRegexp(a).MatchString(path) && asRegexp(b).MatchString(path), got, path)
		}
	})
}

func TestStarsTakeNoExponentialWork(t *testing.T) {
	var index pattern.Index[int]
	index.Add(compile(t, "/"+strings.Repeat("*a", 100)+"b"), 1, func(int) bool { return false })
	budget := &pattern.Budget{Steps: 20_000}
	index.Matching("/"+strings.Repeat("a", 1000), budget, func(int) { t.Error("it matched") })
	assert.False(t, budget.Exhausted())
}

func TestMatchingDoesNotScanTheRules(t *testing.T) {
	var index pattern.Index[int]
	for i := range 30_000 {
		index.Add(compile(t, fmt.Sprintf([]string{"/a/%d/", "/*/%d/", "*?p%d="}[i%3], i)), i, func(int) bool { return false })
	}
	var got []int
	budget := &pattern.Budget{Steps: 100}
	index.Matching("/a/300/301/?p302=", budget, func(i int) { got = append(got, i) })
	assert.ElementsMatch(t, []int{300, 301, 302}, got)
	assert.False(t, budget.Exhausted())
}
