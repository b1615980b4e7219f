// Makes the README's picture from the packaged extension in a real editor.
import { mkdir } from 'node:fs/promises';
import path from 'node:path';

import { Editor } from '../test/editor.mjs';

const picture = path.resolve(import.meta.dirname, '../../../docs/images/vscode.png');

const file = `User-agent: *
Disallow: /admin/
Disallow: /shop/cart
Disallow: /*.pdf$
Allow: /manuals/*.pdf$
Disalow: /search

User-agent: GPTBot
Disallow: /

# test: /admin/ blocked
Sitemap: https://example.com/sitemap.xml
`;

const settings = {
  'breadcrumbs.enabled': false,
  'editor.lightbulb.enabled': 'off',
  'editor.minimap.enabled': false,
  'editor.occurrencesHighlight': 'off',
  'workbench.activityBar.location': 'hidden',
  'workbench.colorTheme': 'Dark Modern',
};

const editor = new Editor();
try {
  await editor.start({ settings, viewport: { width: 1100, height: 600 } });
  await editor.open('robots.txt', file);
  await editor.sees(editor.inText('.codelens-decoration'), 'GPTBot');
  await editor.run('View: Close Primary Side Bar');
  await editor.run('View: Focus Problems');
  await editor.sees('.markers-panel', 'Disalow');
  await editor.inText('.view-lines').click();

  await editor.run('robots.txt: Test a URL');
  await editor.sees(editor.row('GPTBot'), 'blocked');
  await editor.enter('/manuals/kettle.pdf');
  await editor.sees(editor.row('Googlebot'), 'line 5');
  await moveQuickPick(editor.page, { x: 752, y: 116 });

  await mkdir(path.dirname(picture), { recursive: true });
  await editor.page.screenshot({ path: picture });
} finally {
  await editor.stop();
}

/** Drags the quick pick by its title, since it opens on top of the text. */
async function moveQuickPick(page, { x, y }) {
  await page.locator('.quick-input-title').hover();
  await page.mouse.down();
  await page.mouse.move(x, y, { steps: 5 });
  await page.mouse.up();
}
