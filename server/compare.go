package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/robots-lsp/robots-lsp/analysis"
	"github.com/robots-lsp/robots-lsp/analysis/policy"
	"github.com/robots-lsp/robots-lsp/analysis/report"
	"github.com/robots-lsp/robots-lsp/analysis/site"
	"github.com/robots-lsp/robots-lsp/analysis/text"
)

// comparison is the result of the compare command.
type comparison struct {
	report.Diff
	Title    string `json:"title"`
	Text     string `json:"text"`
	Markdown string `json:"markdown"`
}

// compare holds the buffer against the saved or the live file. Both can be slow
// to get, so the work goes on beside the queue, with a snapshot of its own.
func (s *server) compare(doc *document, args arguments) (any, error) {
	tree, settings, ownDisplay := doc.snapshot.Tree(), doc.config.Settings, s.client.InitializationOptions.OwnDisplay
	load := func(ctx context.Context) (site.Source, string, error) { return loadSaved(ctx, doc.path) }
	switch {
	case args.With == withLive && settings.Site.Host == "":
		return nil, failed(fmt.Errorf("set site in %s to say where the live file is", site.SettingsName))
	case args.With == withLive:
		load = func(ctx context.Context) (site.Source, string, error) {
			source, err := site.Fetcher{Version: s.version, Timeout: site.DefaultTimeout}.Fetch(ctx, settings.Site.Origin())
			return source, "the live file of " + text.Printable(settings.Site.Host), err
		}
	case doc.path == "":
		return nil, failed(errors.New("the file was never saved, so there is nothing to compare it with"))
	}
	return deferred(func(ctx context.Context) (any, error) {
		source, name, err := load(ctx)
		if err != nil {
			return nil, failed(err)
		}
		before, notes, err := source.Readable(settings)
		if err != nil {
			return nil, failed(err)
		}
		diff := analysis.Compare(before, analysis.New("", tree, settings))
		for _, page := range settings.Pages {
			diff.Count(policy.URL{Path: page.Path})
		}
		var intro report.Page
		intro.Paragraph("Compared with %s.", name)
		diff.Notes = append(diff.Notes, notes...)
		result := comparison{
			report.DiffJSON(diff), "Compared with " + name,
			intro.Plain() + "\n" + report.DiffText(diff, report.NoColor), intro.Markdown() + "\n" + report.DiffMarkdown(diff),
		}
		if !ownDisplay {
			s.showMessage(protocol.MessageTypeInfo, report.DiffMessage(diff)+" "+result.Title+".")
			s.notify(protocol.ServerWindowLogMessage, protocol.LogMessageParams{Type: protocol.MessageTypeInfo, Message: result.Text})
		}
		return result, nil
	}), nil
}

// loadSaved prefers the committed file to the one on disk.
func loadSaved(ctx context.Context, path string) (site.Source, string, error) {
	if source, committed, _ := site.ReadRevision(ctx, "HEAD", path); committed {
		return source, "git's HEAD", nil
	}
	source, err := site.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return source, "no file at all", nil
	}
	return source, "the file on disk", err
}
