import * as path from 'node:path';
import * as vscode from 'vscode';

import type { ComparisonRequest, Server } from './server';

/** Shows comparisons as rendered Markdown beside the file, one tab for each file and kind. */
export class ComparisonView implements vscode.TextDocumentContentProvider {
  static readonly scheme = 'robots-comparison';

  private readonly reports = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly server: Server) {}

  async show(request: ComparisonRequest): Promise<void> {
    const { markdown } = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: 'Comparing robots.txt' },
      () => this.server.compare(request),
    );
    const uri = reportUri(request);
    this.reports.set(uri.toString(), markdown);
    this.changed.fire(uri);
    await vscode.commands.executeCommand('vscode.openWith', uri, 'vscode.markdown.preview.editor', {
      viewColumn: vscode.ViewColumn.Beside,
      preserveFocus: true,
    });
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    // A tab outlives its report when the window is reloaded.
    return this.reports.get(uri.toString()) ?? 'Run the comparison again to see its report.';
  }
}

/** The last part of the path is the tab's title. */
function reportUri(request: ComparisonRequest): vscode.Uri {
  const file = vscode.Uri.parse(request.uri).path;
  const title = `${path.posix.basename(file)} ${request.with === 'live' ? 'against the live file' : 'changes'}`;
  return vscode.Uri.from({ scheme: ComparisonView.scheme, path: path.posix.join('/', file, title) });
}
