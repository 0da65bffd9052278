import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const BINARY = process.env.PEGS_BIN ?? fileURLToPath(new URL('../../../target/debug/pegs', import.meta.url));

export async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

/** The real binary, on a free loopback port and a database of its own. */
export class Server {
  #process;
  #folder;
  url = 'http://127.0.0.1:0';

  constructor({ botDelayMs = 0, flags = [], webDir = process.env.PEGS_WEB_DIR, binary = BINARY } = {}) {
    this.binary = binary;
    this.flags = ['--unlimited', '--bot-delay-ms', String(botDelayMs), ...flags];
    this.webDir = webDir;
  }

  get port() {
    return Number(new URL(this.url).port);
  }

  get database() {
    return `sqlite:${join(this.#folder, 'pegs.db')}`;
  }

  /** Starts it; after `kill`, on the same port and database. */
  async start() {
    if (!existsSync(this.binary)) throw new Error(`${this.binary} is missing: run \`cargo build\`, or set PEGS_BIN`);
    this.#folder ??= await mkdtemp(join(tmpdir(), 'pegs-browser-'));
    const place = ['--listen', `127.0.0.1:${this.port}`, '--database', this.database];
    const web = this.webDir ? ['--web-dir', this.webDir] : [];
    // Every flag is also a variable, and the developer's own must not reach this server.
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('PEGS_')));
    this.#process = spawn(this.binary, ['serve', ...place, ...web, ...this.flags], { env });
    let log = '';
    this.#process.stderr.on('data', (chunk) => (log = (log + chunk).slice(-2000)));
    this.url = await new Promise((resolve, reject) => {
      createInterface({ input: this.#process.stdout }).on('line', (line) => {
        const address = line.match(/http:\/\/127\.0\.0\.1:\d+/);
        if (address) resolve(address[0]);
      });
      this.#process.once('close', () => reject(new Error(`the server did not start: ${log}`)));
    });
  }

  async kill(signal = 'SIGKILL') {
    if (this.#process?.kill(signal)) await once(this.#process, 'close');
  }

  async stop() {
    await this.kill();
    if (this.#folder) await rm(this.#folder, { recursive: true, force: true });
  }

  async post(path, body) {
    const response = await fetch(this.url + path, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    const answer = response.status === 204 ? undefined : await response.json();
    if (!response.ok) throw new Error(`POST ${path}: ${JSON.stringify(answer)}`);
    return answer;
  }
}
