package analysis

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/lint"
	"github.com/robots-lsp/robots-lsp/analysis/pattern"
	"github.com/robots-lsp/robots-lsp/analysis/policy"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// StartTest returns the edit that adds a test comment to type into, below line n.
func (s *Snapshot) StartTest(n int) text.Edit {
	tree := s.Tree()
	if tree.Line(n).IsBlank() && tree.Mark(n) == syntax.Literal {
		return tree.InsertLines(n, testPrefix+"/")
	}
	for n+1 < len(tree.Lines()) && tree.Mark(n) >= syntax.TagLine && tree.Mark(n+1) >= syntax.TagLine {
		n++
	}
	if tree.End() == (text.Position{Line: n + 1}) {
		return tree.AppendLines(testPrefix + "/")
	}
	return tree.InsertLines(n+1, testPrefix+"/")
}

const testPrefix = "# test: "

// AppendTests returns the edit that adds test comments at the end of the file.
func (s *Snapshot) AppendTests(tests []string) text.Edit {
	comments := make([]string, len(tests))
	for i, test := range tests {
		comments[i] = testPrefix + test
	}
	return s.Tree().AppendLines(comments...)
}

var urlInText = text.LazyRegexp(`(?i)(?:^|[\s(<"'#])((?:https?://|/)[^\s<>"']*[^\s<>"'.,;:)]|/)`)

// URLAt returns the URL or path that is selected, or that the cursor is on in a
// comment, or that is the value of a Sitemap line.
func (s *Snapshot) URLAt(r text.Range) (policy.URL, bool) {
	line := s.Tree().Line(r.Start.Line)
	var candidates []string
	if r.Start.Line == r.End.Line && r.Start != r.End {
		candidates = append(candidates, line.Text()[r.Start.Column:r.End.Column])
	}
	if test, ok := line.Test(); ok {
		candidates = append(candidates, test.URL.Text)
	}
	for _, match := range urlInText().FindAllStringSubmatchIndex(line.Comment(), -1) {
		if span := (text.Span{Start: match[2], End: match[3]}); span.Touches(r.Start.Column - line.CommentSpan().Start) {
			candidates = append(candidates, span.Of(line.Comment()))
		}
	}
	if d := line.Directive(); d != nil && d.TakesURL() && s.Tree().Mark(r.Start.Line) == syntax.Literal {
		candidates = append(candidates, line.Value())
	}
	for _, candidate := range candidates {
		if u, err := s.ParseURL(candidate); err == nil && !strings.ContainsAny(u.Typed, " \t") {
			return u, true
		}
	}
	return policy.URL{}, false
}

// Rewrites lists the changes on offer at line n that mend no finding.
func (s *Snapshot) Rewrites(n int) []lint.Fix {
	fixes := s.narrowRule(n)
	test, result, ok := s.testOn(n)
	if !ok {
		return fixes
	}
	agents := policy.AgentsOf(test, s.settings.DefaultCrawlers())
	for _, change := range []struct {
		title   string
		allowed bool
	}{{"Allow this URL", true}, {"Block this URL", false}} {
		if edits, ok := s.policy.Amend(result.Verdicts[0].URL, agents, change.allowed); ok && len(edits) > 0 {
			fixes = append(fixes, lint.Fix{Title: change.title, Edits: edits})
		}
	}
	if tests := s.ExpectationsOn(n); len(tests) > 0 && (test.Expected.Text == "" || result.Status == policy.Broken) {
		line := s.Tree().Line(n)
		span := text.Span{Start: test.URL.Span.Start, End: test.End()}
		edit := text.Edit{Range: span.On(n), Text: strings.Join(tests, cmp.Or(line.End(), s.Tree().LineEnd())+testPrefix)}
		fixes = append(fixes, lint.Fix{Title: "Keep this verdict as an expectation", Edits: []text.Edit{edit}})
	}
	return fixes
}

// ExpectationsOn writes down the present verdicts of the test comment on line n.
func (s *Snapshot) ExpectationsOn(n int) []string {
	_, result, _ := s.testOn(n)
	return s.Expectations(result.Verdicts)
}

// Expectations writes verdicts on one URL down as tests, one for each verdict.
// It leaves out those that depend on a template.
func (s *Snapshot) Expectations(verdicts []policy.Verdict) []string {
	var tests []string
	for _, alike := range policy.Alike(verdicts, policy.Verdict.Word) {
		var names []string
		for _, v := range alike {
			if name := v.Binding.Agent.Name; !strings.ContainsAny(name, ",#\r\n") {
				names = append(names, name)
			}
		}
		v := alike[0]
		test := pattern.EncodeBlanks(v.URL.Typed)
		if !strings.HasPrefix(test, "/") && !syntax.HasWebScheme(test) {
			test = v.URL.Origin() + v.URL.Path
		}
		test += " " + v.Word()
		if !slices.EqualFunc(names, s.settings.DefaultCrawlers(), func(name string, a policy.Agent) bool { return name == a.Name }) {
			test += " " + syntax.For + " " + strings.Join(names, ", ")
		}
		if !v.Uncertain && len(names) > 0 {
			tests = append(tests, test)
		}
	}
	return tests
}

// narrowRule stops /bag from matching /bagels.
func (s *Snapshot) narrowRule(n int) []lint.Fix {
	line := s.Tree().Line(n)
	value := line.Value()
	last, _ := utf8.DecodeLastRuneInString(value)
	_, valid := policy.Compile(value, catalog.RFC9309)
	if !line.Field(catalog.RFC9309).IsRule() || !valid || s.Tree().Mark(n) >= syntax.TagInValue ||
		strings.Contains(value, "?") || !unicode.IsLetter(last) && !unicode.IsDigit(last) {
		return nil
	}
	rule := line.Text()[line.KeySpan().Start:line.ValueSpan().End]
	edit := text.Edit{Range: s.content(n), Text: strings.Join([]string{rule + "$", rule + "/", rule + "?"}, s.Tree().LineEnd())}
	return []lint.Fix{{Title: "Match only this page and what is under it", Edits: []text.Edit{edit}}}
}
