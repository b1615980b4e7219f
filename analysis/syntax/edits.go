package syntax

import (
	"cmp"
	"strings"

	"github.com/robots-lsp/robots-lsp/analysis/catalog"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// LineEnd returns the line end that new lines get: the file's first, or else LF.
func (t *Tree) LineEnd() string {
	return cmp.Or(t.lines[0].End(), "\n")
}

// InsertLines returns the edit that adds whole lines above line n, or at the
// end when n is past the last line.
func (t *Tree) InsertLines(n int, lines ...string) text.Edit {
	end := t.LineEnd()
	joined := strings.Join(lines, end) + end
	if n < len(t.lines) {
		return text.Insert(t.startOf(n), joined)
	}
	if t.startOf(len(t.lines)-1) != t.End() {
		joined = end + joined
	}
	return text.Insert(t.End(), joined)
}

// AppendLines is InsertLines at the end. It inserts before the final line end,
// because Neovim turns an edit behind it into an extra blank line.
func (t *Tree) AppendLines(lines ...string) text.Edit {
	last := len(t.lines) - 1
	if last == 0 || t.lines[last].raw != "" {
		return t.InsertLines(len(t.lines), lines...)
	}
	end := t.lines[last-1].End()
	return text.Insert(text.Position{Line: last - 1, Column: len(t.lines[last-1].Text())}, end+strings.Join(lines, end))
}

// RemoveLine returns the edit that deletes line n with its line end.
func (t *Tree) RemoveLine(n int) text.Edit {
	return text.Edit{Range: text.Range{Start: t.startOf(n), End: t.clamp(text.Position{Line: n + 1})}}
}

// RemoveComment returns the edit that deletes the comment of line n, and the
// line too if it has nothing else.
func (t *Tree) RemoveComment(n int) text.Edit {
	line := t.lines[n]
	if line.Content() == "" {
		return t.RemoveLine(n)
	}
	return text.Edit{Range: text.Span{Start: line.ContentSpan().End, End: len(line.Text())}.On(n)}
}

// startOf steps over a byte-order mark, which must stay first in the file.
func (t *Tree) startOf(n int) text.Position {
	if n == 0 {
		return text.Position{Column: markLength(t.lines[0].raw)}
	}
	return text.Position{Line: n}
}

// RemoveRules is RemoveLine for rules, given in order. In a group that would be
// left without any it leaves an empty one, or the group would run on into the next.
func (t *Tree) RemoveRules(lines ...int) []text.Edit {
	edits := make([]text.Edit, len(lines))
	for i, n := range lines {
		edits[i] = t.RemoveLine(n)
		if g := t.GroupOf(n); (i == 0 || lines[i-1] < g.Start) && !t.HasOtherRule(g, lines...) {
			edits[i] = text.Edit{Range: t.lines[n].ContentSpan().On(n), Text: "Disallow:"}
		}
	}
	return edits
}

// AppendGroup returns the edit that adds a group below the last, which it closes
// if no rule does.
func (t *Tree) AppendGroup(lines ...string) text.Edit {
	groups := t.groups[catalog.RFC9309]
	if len(groups) == 0 {
		return t.InsertLines(len(t.lines), lines...)
	}
	last, above := groups[len(groups)-1], []string{""}
	if last.Rules == last.End {
		above = []string{"Disallow:", ""}
	}
	return t.InsertLines(t.LastDirective(last)+1, append(above, lines...)...)
}
