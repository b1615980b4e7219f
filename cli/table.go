package cli

import (
	"io"
	"strings"
	"text/tabwriter"

	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// table aligns columns of users' text.
type table struct {
	*tabwriter.Writer
}

func newTable(out io.Writer) table {
	return table{tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)}
}

// row leaves an error for Flush.
func (t table) row(cells ...string) {
	for i, cell := range cells {
		cells[i] = text.Printable(cell)
	}
	_, _ = io.WriteString(t, strings.TrimRight(strings.Join(cells, "\t"), "\t")+"\n")
}
