package lint

import (
	"fmt"
	"slices"

	"github.com/robots-lsp/robots-lsp/analysis/policy"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

var failedTest = &Check{
	Name: "failed-test", Severity: Error, file: checkExpectations,
	Doc: Doc{
		Summary: "An expectation in a `# test:` comment or in the settings is broken or malformed.",
		Effect:  "The file does not do what you wrote down that it should. Where the verdict depends on a template, the finding is information.",
		Wrong:   "User-agent: *\nDisallow: /bag\n# test: /bagels allowed\n",
		Right:   "User-agent: *\nDisallow: /bag/\n# test: /bagels allowed\n",
		Ignore:  "Never: change the rules or the expectation.",
	},
}

func checkExpectations(p *pass) {
	for _, n := range p.annotated {
		test, ok := p.tree.Line(n).Test()
		if !ok || test.Expected.Text == "" && test.Err() == nil || p.tree.Mark(n) != syntax.Literal {
			continue
		}
		if f, _, failed := p.holdTo(test); failed {
			f.Range = text.Span{Start: test.URL.Span.Start, End: test.End()}.On(n)
			if test.Err() != nil {
				f.Range = test.Stray.Span.On(n)
			}
			p.report(n, func() Finding { return f })
		}
	}
	if len(p.Settings.Tests) == 0 || !IsForLiveSite(p.FileName) {
		return
	}
	for _, source := range p.Settings.Tests {
		if f, n, failed := p.holdTo(syntax.ParseTest(source)); failed {
			f.Range, f.Related = p.firstLine(), nil
			if n > 0 {
				f.Range = p.content(n)
			}
			f.Message += fmt.Sprintf(" (the test %s in robots-lsp.toml)", text.Quote(source))
			p.report(max(n, 0), func() Finding { return f })
		}
	}
}

// holdTo runs an expectation. Of one that is not met, it returns a finding
// without a range, and the deciding line.
func (p *pass) holdTo(test syntax.Test) (f Finding, line int, failed bool) {
	result, err := p.Settings.RunTest(p.Policy, test)
	if err != nil {
		return Finding{Message: "This test cannot run: " + err.Error()}, policy.NoLine, true
	}
	if result.Status == policy.Met {
		return f, policy.NoLine, false
	}
	culprits := slices.DeleteFunc(result.Verdicts, func(v policy.Verdict) bool { return v.Against(test.Expected.Text) != result.Status })
	f = Finding{
		Message: fmt.Sprintf("%s should be %s, but is %s", text.Quote(test.URL.Text), test.Expected.Text, policy.Summarize(culprits)),
		Related: p.decidingRules(culprits),
	}
	if result.Status == policy.Open {
		f.Severity = Information
		f.Message = fmt.Sprintf("Whether %s is %s depends on the template, so this test neither passes nor fails", text.Quote(test.URL.Text), test.Expected.Text)
	}
	return f, culprits[0].Line, true
}

func (p *pass) decidingRules(verdicts []policy.Verdict) []Related {
	var related []Related
	for _, alike := range policy.Alike(verdicts, policy.Verdict.Because) {
		if n := alike[0].Line; n != policy.NoLine {
			related = append(related, p.related(n, "decides for "+text.List(policy.Names(alike), 3))...)
		}
	}
	return related
}
