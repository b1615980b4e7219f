import * as vscode from 'vscode';

/**
 * Keeps users' text from becoming an icon, `$(name)`, in a label, or a link,
 * `[text](command:id)`, in a notification. A zero-width space breaks up both.
 */
export function literal(text: string): string {
  return text.replace(/(?<=[$\]])\(/g, '\u200b(');
}

/** Words an error as a sentence of literal text. The server's start in lower case. */
export function describe(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return literal(message.replace(/^[a-z]+ /, (word) => word.charAt(0).toUpperCase() + word.slice(1)));
}

export function showError(error: unknown): void {
  void vscode.window.showErrorMessage(describe(error));
}
