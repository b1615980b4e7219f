package server

import (
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/robots-lsp/robots-lsp/analysis"
	"github.com/robots-lsp/robots-lsp/analysis/lint"
)

// findingsPerCheck keeps a generated file from drowning the editor.
const findingsPerCheck = 100

const diagnosticSource = "robots-lsp"

func (s *server) markStale(doc *document) {
	if !slices.Contains(s.stale, doc) {
		s.stale = append(s.stale, doc)
	}
}

func (s *server) publishStale() (any, error) {
	for len(s.stale) > 0 {
		doc := s.stale[0]
		s.stale = slices.Delete(s.stale, 0, 1)
		if s.documents[doc.uri] == doc && s.phase == running {
			s.publish(doc.uri, &doc.version, s.diagnostics(doc))
		}
	}
	return nil, nil
}

func (s *server) publish(uri string, version *protocol.Integer, diagnostics []protocol.Diagnostic) {
	// glsp's own type makes the version unsigned.
	s.notify(protocol.ServerTextDocumentPublishDiagnostics, struct {
		URI         string                `json:"uri"`
		Version     *protocol.Integer     `json:"version,omitempty"`
		Diagnostics []protocol.Diagnostic `json:"diagnostics"`
	}{uri, version, append([]protocol.Diagnostic{}, diagnostics...)})
}

func (s *server) diagnostics(doc *document) []protocol.Diagnostic {
	if doc.isTooLarge() {
		return []protocol.Diagnostic{errorOnLine(0, "Not checked: "+analysis.ErrTooLarge.Error()+". Make it smaller and open it again")}
	}
	return convert(doc.snapshot.Findings(findingsPerCheck), func(f lint.Finding) protocol.Diagnostic { return s.diagnostic(doc, f) })
}

func (s *server) diagnostic(doc *document, f lint.Finding) protocol.Diagnostic {
	d := protocol.Diagnostic{
		Range:    doc.lspRange(f.Range),
		Severity: new(protocol.DiagnosticSeverity(f.Severity)),
		Code:     &protocol.IntegerOrString{Value: f.Check.Name},
		Source:   new(diagnosticSource),
		Message:  f.Message,
	}
	has := s.client.Capabilities.TextDocument.PublishDiagnostics
	if f.Check.Fades && bool(has.TagSupport) {
		d.Tags = []protocol.DiagnosticTag{protocol.DiagnosticTagUnnecessary}
	}
	if has.RelatedInformation {
		d.RelatedInformation = convert(f.Related, func(r lint.Related) protocol.DiagnosticRelatedInformation {
			return protocol.DiagnosticRelatedInformation{Location: doc.lspLocation(r.Range), Message: r.Message}
		})
	}
	return d
}

func errorOnLine(line int, message string) protocol.Diagnostic {
	return protocol.Diagnostic{
		Range:    protocol.Range{Start: protocol.Position{Line: protocol.UInteger(line)}, End: protocol.Position{Line: protocol.UInteger(line + 1)}},
		Severity: new(protocol.DiagnosticSeverityError),
		Source:   new(diagnosticSource),
		Message:  message,
	}
}
