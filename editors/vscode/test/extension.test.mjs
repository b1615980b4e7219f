import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { after, before, describe, it } from 'node:test';

import { Editor } from './editor.mjs';

const shop = `User-agent: *
Disallow: /admin/
Allow: /admin/help
Disallow: /*.pdf$

User-agent: GPTBot
Disallow: /
`;
const misspelled = 'User-agent: *\nDisalow: /admin/\n';
const settingsWithMissingServer = JSON.stringify({ 'robots.server.path': 'no-such-server' });

const notification = '.notification-list-item-message';
const suggestions = '.suggest-widget .monaco-list-row';

describe('in a trusted workspace', () => {
  const editor = new Editor();
  const text = () => editor.inText('.view-lines');
  const squiggle = () => editor.inText('.squiggly-warning');
  before(() => editor.start({ files: { '.vscode/settings.json': '{}' } }));
  after(() => editor.stop());

  async function testUrl(url) {
    await editor.run('robots.txt: Test a URL');
    await editor.sees(editor.row('GPTBot'), 'blocked');
    await editor.enter(url);
  }

  it('shows a squiggle and applies its quick fix', async () => {
    await editor.open('fix/robots.txt', misspelled);
    await squiggle().waitFor();
    await editor.moveTo(2, 1);
    await editor.act('Disallow');
    await editor.sees(text(), 'Disallow: /admin/');
    await squiggle().waitFor({ state: 'detached' });
  });

  for (const name of ['ROBOTS.TXT', 'robots.staging.txt', 'dev-robots.txt', 'Robots.txt.liquid', 'robots.txt.dist']) {
    it(`takes ${name} for a robots.txt`, async () => {
      await editor.open(`names/${name}`, shop);
      await editor.sees(editor.inText('.codelens-decoration'), 'Test a URL');
    });
  }

  it('completes a crawler', async () => {
    await editor.open('crawler/robots.txt', '');
    await editor.type('User-agent: Googlebot-Im');
    await editor.sees(`${suggestions}.focused`, 'Googlebot-Image');
    await editor.press('Tab');
    await editor.sees(text(), /^User-agent: Googlebot-Image$/);
  });

  it('completes inside a test comment', async () => {
    await editor.open('comment/robots.txt', '# test: /admin/ b');
    await editor.press('End');
    await editor.type('lo');
    await editor.sees(`${suggestions}.focused`, 'blocked');
  });

  it('toggles a comment, and keeps a hyphenated name whole', async () => {
    await editor.open('words/robots.txt', 'User-agent: Googlebot-Image');
    await editor.press('Control+/');
    await editor.sees(text(), '# User-agent');
    await editor.press('End', 'Control+Backspace');
    await editor.sees(text(), /^# User-agent: $/);
  });

  it('explains * and $ on hover', async () => {
    await editor.open('hover/robots.txt', shop);
    await editor.sees(editor.inText('.codelens-decoration'), 'GPTBot');
    for (const [column, explanation] of [
      [12, '* matches any characters'],
      [17, '$ means the end of the URL'],
    ]) {
      await editor.moveTo(4, column);
      await editor.press('Control+k', 'Control+i');
      await editor.sees('.monaco-hover', explanation);
    }
  });

  it('updates verdicts while a URL is typed, and jumps to the deciding line', async () => {
    await editor.open('prompt/robots.txt', shop);
    await editor.act('Test a URL against this file');
    await editor.sees(editor.row('Googlebot'), /allowed.*no rule matches/);
    await editor.type('/admin/');
    await editor.sees(editor.row('Googlebot'), 'blocked · line 2, Disallow: /admin/');
    await editor.type('help');
    await editor.sees(editor.row('Googlebot'), 'allowed · line 3, Allow: /admin/help');
    await editor.row('GPTBot').click();
    await editor.sees('.statusbar', 'Ln 7,');
  });

  it('says in the quick pick why a URL is refused, and shows icon syntax as text', async () => {
    await editor.open('refused/robots.txt', shop);
    await testUrl('$(bug).html');
    await editor.sees(editor.row('No verdict'), '$(bug).html');
    assert.equal(await editor.page.locator(notification, { hasText: 'bug' }).count(), 0);
  });

  it("keeps a crawler's verdict in a comment", async () => {
    await editor.open('keep/robots.txt', shop);
    await testUrl('/admin/users');
    await editor.sees(editor.row('Googlebot'), 'blocked');
    await editor.row('Googlebot').hover();
    await editor.row('Googlebot').getByLabel('in a comment').click();
    await editor.sees(text(), '# test: /admin/users blocked for Googlebot');
  });

  it('keeps all verdicts in the settings', async () => {
    await editor.write({ 'private/robots-lsp.toml': '' });
    await editor.open('private/robots.txt', shop);
    await testUrl('/admin/users');
    await editor.page.locator('.quick-input-titlebar').getByLabel('in robots-lsp.toml').click();
    await editor.sees(notification, 'robots-lsp.toml');
    const settings = await readFile(path.join(editor.folder, 'private/robots-lsp.toml'), 'utf8');
    assert.match(settings, /\/admin\/users blocked for .*GPTBot/);
  });

  it("tests a group's own crawlers from its lens", async () => {
    await editor.open('lens/robots.txt', shop);
    await editor.inText('.codelens-decoration a').filter({ hasText: 'GPTBot' }).click();
    await editor.sees('.quick-input-list', /^GPTBot ?blocked(?!.*Googlebot)/);
  });

  it('works in an untitled file', async () => {
    await editor.run('File: New Untitled Text File');
    await editor.inText('.monaco-editor.focused[data-uri^="untitled:"]').waitFor();
    await editor.page.keyboard.insertText('User-agent: GPTBot\nDisalow: /a\nDisallow: /\n');
    await editor.run('Change Language Mode');
    await editor.sees('.quick-input-list', 'Auto Detect');
    await editor.enter('robots.txt');
    await editor.row('(robots)').click();
    await squiggle().waitFor();
    await testUrl('/page');
    await editor.sees(editor.row('GPTBot'), 'blocked · line 3');
  });

  it("compares with git's HEAD, again after each edit", async () => {
    await editor.write({ 'git/robots.txt': shop });
    commitAll(path.join(editor.folder, 'git'));
    await editor.open('git/robots.txt', shop.replace('/admin/\n', '/admin/\nDisallow: /cart\n'));
    await editor.act('What do my edits change?');
    await editor.seesInReport(/git's HEAD.*Newly blocked.*\/cart/);

    await editor.moveTo(3, 1);
    await editor.press('Control+/');
    await editor.run('robots.txt: What Do My Edits Change?');
    await editor.seesInReport('No change in crawling');
  });

  it('says what comparing with the live file needs', async () => {
    await editor.open('nosite/robots.txt', shop);
    await editor.run('robots.txt: Compare with the Live File');
    await editor.sees(notification, 'Set site in robots-lsp.toml');
  });

  it('compares with the live file, which it fetches only then', async (t) => {
    const requests = [];
    const site = createServer((request, response) => {
      requests.push(request.url);
      response.setHeader('Content-Type', 'text/plain').end(shop.replace('/admin/\n', '/admin/\nDisallow: /blog/\n'));
    });
    await once(site.listen(0, '127.0.0.1'), 'listening');
    t.after(() => site.close());

    await editor.write({ 'live/robots-lsp.toml': `site = "http://127.0.0.1:${site.address().port}"` });
    await editor.open('live/robots.txt', shop);
    await editor.act('Compare with the live file');
    await editor.seesInReport(/the live file of 127\.0\.0\.1.*Newly allowed.*\/blog\//);
    assert.deepEqual(requests, ['/robots.txt']);
  });

  it('says why the server cannot start, and starts it once the setting is mended', async () => {
    await editor.open('restart/robots.txt', misspelled);
    await squiggle().waitFor();

    await editor.write({ '.vscode/settings.json': settingsWithMissingServer });
    await editor.sees(notification, /server cannot start: ".*no-such-server" was not found/);
    await squiggle().waitFor({ state: 'detached' });

    await editor.write({ '.vscode/settings.json': '{}' });
    await squiggle().waitFor();
  });
});

describe('in an untrusted workspace', () => {
  const editor = new Editor();
  before(() => editor.start({ trusted: false, files: { '.vscode/settings.json': settingsWithMissingServer } }));
  after(() => editor.stop());

  it('runs the bundled server, whatever the workspace names', async () => {
    await editor.open('robots.txt', misspelled);
    await editor.sees('.statusbar', 'Restricted Mode');
    await editor.inText('.squiggly-warning').waitFor();
  });
});

function commitAll(folder) {
  const git = (...args) => execFileSync('git', args, { cwd: folder, env: { PATH: process.env.PATH } });
  git('init', '--quiet', '--initial-branch', 'main');
  git('add', '.');
  git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--message', 'Add robots.txt');
}
