package lint

import (
	"slices"
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/policy"
)

var invalidPath = &Check{
	Name: "invalid-path", Severity: Error, line: checkInvalidPath, literal: true,
	Doc: Doc{
		Summary: "A rule's value is a full URL, lacks its leading `/`, has a space or lists several paths.",
		Effect:  "Rules are compared with the encoded path of a URL, which starts with `/` and has no space. This one matches nothing.",
		Wrong:   "User-agent: *\nDisallow: https://example.com/cart/\n",
		Right:   "User-agent: *\nDisallow: /cart/\n",
		Ignore:  "Never.",
	},
}

var (
	pathList      = lazyRegexp(`^/[^\s,]*(?:(?:\s*[,;|]\s*|\s+)[/*][^\s,]+)+[,;]?$`)
	pathSeparator = lazyRegexp(`\s*[,;|]?\s+|,`)
)

func checkInvalidPath(l lineInput) *lineFinding {
	value := l.Value()
	if !l.field().IsRule() || value == "" {
		return nil
	}
	rooted, spaced := value[0] == '/' || value[0] == '*', strings.IndexByte(value, ' ') >= 0 || strings.IndexByte(value, '\t') >= 0
	if rooted && !spaced && !strings.Contains(value, "/,/") {
		return nil
	}
	f := &lineFinding{span: l.ValueSpan()}
	switch u, err := policy.ParseURL(value); {
	case (strings.Contains(value, " /") || strings.ContainsAny(value, ",;|\t*")) && pathList().MatchString(value):
		f.message = "A rule takes one path: as written, this list matches none of them"
		paths := slices.DeleteFunc(pathSeparator().Split(strings.TrimRight(value, ",;"), -1), func(s string) bool { return s == "" })
		f.fixes = rewriteAs("Give each path its own rule", eachWithValue(l, paths)...)
	case rooted && !spaced:
		return nil
	case rooted:
		f.message = "This rule matches nothing, because a URL has `%20` for a space"
		f.fixes = changeValue(l, encodeSpaces(value))
	case err == nil:
		f.message = "This rule matches nothing, because crawlers compare it with the path alone"
		// The path of another host's URL, often just /, would block pages of this one.
		if pattern, _ := policy.Compile(u.Path, catalog.RFC9309); u.IsOn(l.settings.Site) && !pattern.MatchesAll() {
			f.fixes = changeValue(l, u.Path)
		}
		f.fixes = append(f.fixes, commentOut(l)...)
	default:
		f.message = "This rule matches nothing, because every path starts with `/`"
		f.fixes = changeValue(l, encodeSpaces(root(value)))
	}
	return f
}

var encodeSpaces = strings.NewReplacer(" ", "%20", "\t", "%09").Replace

// root guesses the path in a value that does not start like one.
func root(value string) string {
	value = strings.TrimLeft(strings.Trim(value, "\"'“”"), "^: ")
	if rest, ok := strings.CutPrefix(value, "./"); ok {
		return "/" + rest
	}
	switch {
	case strings.HasPrefix(value, "/") || strings.HasPrefix(value, "*"):
		return value
	case strings.HasPrefix(value, ".") && !strings.Contains(value, "/") || strings.HasPrefix(value, "?") || strings.HasPrefix(value, "&"):
		return "/*" + value
	}
	return "/" + value
}
