// Builds a .vsix for each target named on the command line, or for all.
import { execFileSync } from 'node:child_process';
import { chmod, copyFile, mkdir, rm } from 'node:fs/promises';
import path from 'node:path';

import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';

const platforms = {
  'linux-x64': { GOOS: 'linux', GOARCH: 'amd64' },
  'linux-arm64': { GOOS: 'linux', GOARCH: 'arm64' },
  'darwin-x64': { GOOS: 'darwin', GOARCH: 'amd64' },
  'darwin-arm64': { GOOS: 'darwin', GOARCH: 'arm64' },
  'win32-x64': { GOOS: 'windows', GOARCH: 'amd64' },
  'win32-arm64': { GOOS: 'windows', GOARCH: 'arm64' },
};

const extension = path.resolve(import.meta.dirname, '..');
const repository = path.resolve(extension, '../..');
const dist = path.join(extension, 'dist');
const packages = path.join(extension, 'packages');

const targets = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(platforms);
const unknown = targets.find((target) => !Object.hasOwn(platforms, target));
if (unknown !== undefined) {
  console.error(`unknown target "${unknown}": choose from ${Object.keys(platforms).join(', ')}`);
  process.exit(2);
}

await mkdir(packages, { recursive: true });
await copyFile(path.join(repository, 'LICENSE'), path.join(extension, 'LICENSE'));
for (const target of targets) {
  // Windows' server has another name, and must not end up in the next package.
  await rm(dist, { recursive: true, force: true });
  await bundleClient();
  await buildServer(platforms[target]);
  await createVSIX({
    cwd: extension,
    target,
    packagePath: path.join(packages, `robots-lsp-${target}.vsix`),
    dependencies: false,
    allowMissingRepository: true,
  });
}

async function bundleClient() {
  await build({
    entryPoints: [path.join(extension, 'src/extension.ts')],
    outdir: dist,
    bundle: true,
    minify: true,
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
  });
}

async function buildServer(platform) {
  const binary = path.join(dist, platform.GOOS === 'windows' ? 'robots-lsp.exe' : 'robots-lsp');
  execFileSync('go', ['build', '-trimpath', '-ldflags', '-s -w', '-o', binary, '.'], {
    cwd: repository,
    env: { ...process.env, ...platform, CGO_ENABLED: '0' },
    stdio: 'inherit',
  });
  // The installed file gets this mode, whatever the builder's umask.
  await chmod(binary, 0o755);
}
