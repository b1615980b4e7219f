package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/policy"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

var invalidAgent = &Check{
	Name: "invalid-agent", Severity: Warning, line: checkInvalidAgent, literal: true,
	Doc: Doc{
		Summary: "A User-agent value is empty, a list, or a name with a version, a wildcard or a whole header.",
		Effect:  "Crawlers look for their bare name and do not find it. Google cuts the value at the first space, digit or punctuation instead, so `Googlebot Images` binds Googlebot itself. The finding is information where that happens to give the crawler that was meant, and a hint for an unknown name with a space.",
		Wrong:   "User-agent: GPTBot, CCBot\nDisallow: /\n",
		Right:   "User-agent: GPTBot\nUser-agent: CCBot\nDisallow: /\n",
		Ignore:  "The crawler's own documentation gives its name in this form.",
	},
}

var versionSuffix = text.LazyRegexp(`(?i)\s+v?\d+(\.\d+)+\w*$`)

func checkInvalidAgent(l lineInput) *lineFinding {
	value := l.Value()
	if l.field() != syntax.UserAgent || value == policy.Star || l.Name(catalog.RFC9309).Crawler != nil {
		return nil
	}
	if value == "" {
		return &lineFinding{
			span: l.ContentSpan(), message: "This line names no crawler, so nobody obeys its rules",
			fixes: rewriteAs("Change to `*`", "User-agent: *"),
		}
	}
	if value == l.Name(catalog.Google).Text {
		return nil
	}
	problem, names := flawInName(value)
	google := l.Name(catalog.Google).Text
	bindsGoogle := google == policy.Star || l.Name(catalog.Google).Crawler.Dialect() == catalog.Google
	f := &lineFinding{span: l.ValueSpan()}
	switch {
	case bindsGoogle:
		f.message = fmt.Sprintf("Google reads %s as `%s`, and for other crawlers it names nobody", text.Quote(value), google)
		switch meant := catalog.IntendedCrawler(value); {
		case problem == "" && meant != nil:
			names = []string{meant.Name}
		case problem == "":
			names = []string{google}
		case slices.Equal(names, []string{google}) && !isFollowedByOthers(google):
			// The one crawler that is meant does find its name.
			f.severity = Information
		}
	case problem != "":
		f.message = fmt.Sprintf("Crawlers look for their bare name, and do not find it in %s", problem)
	case strings.ContainsAny(value, " \t") && catalog.IntendedCrawler(value) == nil:
		f.severity, f.message = Hint, "RFC 9309 allows no space in a name, so this one may bind nobody"
	default:
		return nil
	}
	if len(names) == 1 {
		f.fixes = changeValue(l, names[0])
	} else if len(names) > 1 {
		f.fixes = rewriteAs("Give each crawler its own line", eachWithValue(l, names)...)
	}
	return f
}

// isFollowedByOthers reports whether a crawler that is not Google's looks for a name.
func isFollowedByOthers(name string) bool {
	return name == policy.Star || slices.ContainsFunc(catalog.Crawlers(), func(c *catalog.Crawler) bool {
		return c.Dialect() != catalog.Google && slices.ContainsFunc(c.Fallbacks, func(f *catalog.Crawler) bool { return strings.EqualFold(f.Name, name) })
	})
}

func eachWithValue(l lineInput, values []string) []string {
	lines := make([]string, len(values))
	for i, value := range values {
		lines[i] = l.withValue(value)
	}
	return lines
}

// flawInName says what a value is instead of a name, and which names it holds.
func flawInName(value string) (problem string, names []string) {
	words := strings.Fields(value)
	switch {
	case strings.Contains(value, "("):
		problem, names = "a User-Agent header", []string{value}
	case strings.ContainsAny(value, ",;|"):
		problem, names = "a list", strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(",;|", r) })
	case len(policy.SplitNames(value)) > 1:
		problem, names = "a list", policy.SplitNames(value)
	case strings.Contains(value, "/") || len(words) > 1 && versionSuffix().MatchString(value):
		problem, names = "a name with a version", []string{value}
	case strings.Contains(value, "*"):
		problem, names = "a name with a wildcard", []string{value}
	case strings.ContainsAny(value, "\"'“”"):
		problem, names = "a name in quotes", []string{value}
	}
	for i, name := range names {
		names[i] = bareName(name)
	}
	return problem, slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// bareName returns "" where it is not clear which name was meant.
func bareName(name string) string {
	if name = strings.Trim(name, " \t\"'“”"); name == policy.Star || strings.HasPrefix(name, "* ") {
		return policy.Star
	}
	name = versionSuffix().ReplaceAllString(policy.NewAgent(name).Name, "")
	bare := strings.Trim(name, "*- ")
	if catalog.FindCrawler(bare) == nil && (strings.ContainsAny(bare, "*/(;,|\"' ") || strings.HasPrefix(name, "*") || strings.EqualFold(bare, "Mozilla")) {
		return ""
	}
	return bare
}
