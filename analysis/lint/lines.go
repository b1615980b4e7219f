package lint

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/syntax"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// lineInput is all that a line check may know, so that its result can be kept
// wherever the line moves.
type lineInput struct {
	*syntax.Line
	settings *Settings
}

func (l lineInput) field() syntax.Field {
	return l.Field(catalog.RFC9309)
}

// within turns offsets in the value into a span of the line.
func (l lineInput) within(start, end int) text.Span {
	return text.Span{Start: l.ValueSpan().Start + start, End: l.ValueSpan().Start + end}
}

// withValue returns the line's content with another value.
func (l lineInput) withValue(value string) string {
	return l.Text()[l.KeySpan().Start:l.ValueSpan().Start] + value
}

type lineFinding struct {
	check    *Check
	severity Severity
	span     text.Span
	message  string
	fixes    []rewrite
	// meant is what the line would be with its key mended, where the key is the trouble.
	meant syntax.Field
}

// rewrite is a fix that replaces a line's content by some lines, or by none.
type rewrite struct {
	title   string
	content []string
}

func rewriteAs(title string, content ...string) []rewrite {
	return []rewrite{{title, content}}
}

func commentOut(l lineInput) []rewrite {
	return rewriteAs("Comment out this line", "# "+l.Content())
}

func changeValue(l lineInput, value string) []rewrite {
	return rewriteAs("Change to "+text.Quote(value), l.withValue(value))
}

type placedFinding struct {
	line int
	*lineFinding
}

// lineMemo is the line checks' results for the last tree.
type lineMemo struct {
	tree     *syntax.Tree
	settings *Settings
	found    []placedFinding
}

func (m *lineMemo) update(tree *syntax.Tree, settings *Settings) []placedFinding {
	lines := tree.Lines()
	start, end, shift := 0, len(lines), 0
	var above, below []placedFinding
	if m.tree != nil && m.settings == settings {
		old := m.tree.Lines()
		shift = len(lines) - len(old)
		for start < min(len(lines), len(old)) && lines[start] == old[start] && tree.Mark(start) == m.tree.Mark(start) {
			start++
		}
		for end > start && end-shift > start && lines[end-1] == old[end-1-shift] && tree.Mark(end-1) == m.tree.Mark(end-1-shift) {
			end--
		}
		above, below = m.found[:searchLine(m.found, start)], m.found[searchLine(m.found, end-shift):]
	}
	found := append(make([]placedFinding, 0, len(m.found)+1), above...)
	for n := start; n < end; n++ {
		if f := checkLine(lineInput{lines[n], settings}, tree.Mark(n)); f != nil {
			found = append(found, placedFinding{n, f})
		}
	}
	for _, f := range below {
		found = append(found, placedFinding{f.line + shift, f.lineFinding})
	}
	*m = lineMemo{tree, settings, found}
	return found
}

func searchLine(found []placedFinding, line int) int {
	return sort.Search(len(found), func(i int) bool { return found[i].line >= line })
}

func checkLine(l lineInput, mark syntax.Mark) *lineFinding {
	if mark >= syntax.TagLine || isInvisible(l.Content()) {
		return nil
	}
	for _, check := range lineChecks {
		if check.literal && mark == syntax.TagInValue {
			continue
		}
		if f := check.line(l); f != nil {
			if f.check = check; len(f.fixes) > 0 && len(f.fixes[0].content) > 0 && l.field() == syntax.Other {
				f.meant = syntax.ParseLine(f.fixes[0].content[0]).Field(catalog.RFC9309)
			}
			return f
		}
	}
	return nil
}

func (p *pass) lineFindingOn(n int) *lineFinding {
	if i := searchLine(p.lineFindings, n); i < len(p.lineFindings) && p.lineFindings[i].line == n {
		return p.lineFindings[i].lineFinding
	}
	return nil
}

func (p *pass) reportLineFindings() {
	for _, f := range p.lineFindings {
		if cmp.Or(f.severity, f.check.Severity) <= Warning {
			if p.broken == nil {
				p.broken = make([]bool, len(p.tree.Lines()))
			}
			p.broken[f.line] = true
		}
		if f.meant != syntax.Other {
			p.damaged[f.meant] = append(p.damaged[f.meant], f.line)
		}
		p.begin(f.check)
		p.report(f.line, func() Finding {
			return Finding{Severity: f.severity, Range: f.span.On(f.line), Message: f.message, fixes: func() []Fix {
				var fixes []Fix
				for _, r := range f.fixes {
					fixes = append(fixes, p.rewriteFix(f.line, r))
				}
				return fixes
			}}
		})
	}
}

func (p *pass) rewriteFix(n int, r rewrite) Fix {
	if len(r.content) == 0 {
		return Fix{Title: r.title, Edits: []text.Edit{p.tree.RemoveLine(n)}}
	}
	content := strings.Join(r.content, p.tree.LineEnd())
	safe := !bearsOnVerdicts(p.tree.Line(n)) && p.tree.Mark(n) == syntax.Literal
	for _, line := range syntax.Parse(content).Lines() {
		safe = safe && !bearsOnVerdicts(line) && line.Content() != ""
	}
	return Fix{r.title, []text.Edit{{Range: p.content(n), Text: content}}, safe}
}

func bearsOnVerdicts(line *syntax.Line) bool {
	return slices.ContainsFunc(catalog.Dialects[:], func(d catalog.Dialect) bool {
		return line.Field(d) == syntax.UserAgent || line.Field(d).IsRule()
	})
}
