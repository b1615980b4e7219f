import * as vscode from 'vscode';

import { ComparisonView } from './comparison';
import { showError } from './messages';
import { type ComparisonRequest, Server } from './server';
import { type PromptRequest, UrlPrompt } from './urlPrompt';

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel('robots.txt', { log: true });
  const server = (running = new Server(context.extensionPath, output));
  const comparisons = new ComparisonView(server);

  context.subscriptions.push(
    output,
    vscode.workspace.registerTextDocumentContentProvider(ComparisonView.scheme, comparisons),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration('robots.server.path')) {
        await server.restart();
      }
    }),
    // The server's code actions and lenses name these two, and pass a request.
    command('robots.promptTest', (request?: PromptRequest) => {
      new UrlPrompt(server, context.extensionUri, request ?? { uri: activeUri() }).show();
    }),
    command('robots.showComparison', (request: ComparisonRequest) => comparisons.show(request)),
    command('robots.compareWithSaved', () => comparisons.show({ uri: activeUri(), with: 'saved' })),
    command('robots.compareWithLive', () => comparisons.show({ uri: activeUri(), with: 'live' })),
    command('robots.restart', () => server.restart()),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

/** Registers a command whose failure is shown in its own words. */
function command(id: string, run: (request: never) => Promise<void> | void): vscode.Disposable {
  return vscode.commands.registerCommand(id, async (request: never) => {
    try {
      await run(request);
    } catch (error) {
      showError(error);
    }
  });
}

function activeUri(): string {
  const document = vscode.window.activeTextEditor?.document;
  if (document?.languageId !== 'robots') {
    throw new Error('open a robots.txt first');
  }
  return document.uri.toString();
}
