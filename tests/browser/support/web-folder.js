import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A copy of `web/` for one test to change, and to serve with `--web-dir`. */
export async function copyOfWeb(context) {
  const folder = await mkdtemp(join(tmpdir(), 'pegs-web-'));
  context.after(() => rm(folder, { recursive: true }));
  await cp(new URL('../../../web', import.meta.url), folder, { recursive: true });
  return folder;
}
