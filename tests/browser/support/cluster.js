import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { chown, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { BINARY, freePort, Server } from './server.js';

const CADDYFILE = fileURLToPath(new URL('../../../Caddyfile', import.meta.url));
const PASSWORD = 'a-database-password';
/** PostgreSQL won't run as root. */
const POSTGRES_USER = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

/** Debian keeps PostgreSQL's programs and nats-server off an ordinary user's path. */
function program(name) {
  const versions = existsSync('/usr/lib/postgresql') ? readdirSync('/usr/lib/postgresql').sort().reverse() : [];
  const folders = [...versions.map((version) => `/usr/lib/postgresql/${version}/bin`), '/usr/sbin'];
  return folders.map((folder) => join(folder, name)).find(existsSync) ?? name;
}

/** What docker-compose.yml runs, as plain processes on loopback. It stands in for a `Server`, at Caddy's address. */
export class Cluster extends Server {
  #running = [];
  #folder;
  #environment;
  /** Each node's `url` and `process`. */
  nodes = [{ url: 'http://127.0.0.1:0' }, { url: 'http://127.0.0.1:0' }];

  async start() {
    const cwd = (this.#folder = await mkdtemp(join(tmpdir(), 'pegs-cluster-')));
    if (POSTGRES_USER.uid) await chown(cwd, POSTGRES_USER.uid, POSTGRES_USER.gid);
    await writeFile(join(cwd, 'password'), PASSWORD);
    const creation = '-D data -U pegs --pwfile password -A scram-sha-256 -E UTF8 --no-locale -N';
    await promisify(execFile)(program('initdb'), creation.split(' '), { cwd, ...POSTGRES_USER });
    const port = await freePort();
    const serving = `-D data -h 127.0.0.1 -p ${port} -c unix_socket_directories=`;
    await this.#run(program('postgres'), serving.split(' '), /ready to accept connections/, POSTGRES_USER);
    const nats = await this.#run(program('nats-server'), ['-a', '127.0.0.1', '-p', '-1'], /connections on (\S+)\n/);

    this.#environment = {
      PEGS_DATABASE: `postgres://pegs:${PASSWORD}@127.0.0.1:${port}/postgres`,
      PEGS_NATS: `nats://${nats.found}`,
      PEGS_TRUSTED_PROXY: '127.0.0.1',
      PEGS_LOG_JSON: 'true',
      PEGS_BOT_DELAY_MS: '0',
    };
    await Promise.all(this.nodes.map((node) => this.startNode(node)));

    this.url = `http://127.0.0.1:${await freePort()}`;
    const env = {
      PATH: process.env.PATH,
      HOME: cwd,
      PEGS_SITE: `:${this.port}`,
      PEGS_BIND: '127.0.0.1',
      PEGS_NODES: this.nodes.map(({ url }) => new URL(url).host).join(' '),
    };
    await this.#run('caddy', ['run', '--config', CADDYFILE], /serving initial configuration/, { env });
  }

  /** Starts a node; after `killNode`, on the same port. */
  async startNode(node) {
    const env = { ...this.#environment, PEGS_LISTEN: new URL(node.url).host };
    const { child, found } = await this.#run(BINARY, [], /ready at (\S+)\n/, { env });
    Object.assign(node, { url: found, process: child });
  }

  async killNode(node, signal) {
    await end(node.process, signal);
  }

  /** The value of a line of a node's own `/metrics`. */
  async metric(node, name) {
    const text = await (await fetch(`${node.url}/metrics`)).text();
    return Number(text.match(new RegExp(`^${name} (.+)$`, 'm'))[1]);
  }

  async stop() {
    // Only by SIGQUIT does PostgreSQL take its own children with it at once.
    const signalFor = (child) => (child.spawnfile.endsWith('postgres') ? 'SIGQUIT' : 'SIGKILL');
    await Promise.all(this.#running.splice(0).map((child) => end(child, signalFor(child))));
    if (this.#folder) await rm(this.#folder, { recursive: true, force: true });
  }

  /** Starts a program, and resolves once it has printed `ready`, with that pattern's first group. */
  #run(command, args, ready, options) {
    const child = spawn(command, args, { cwd: this.#folder, ...options });
    this.#running.push(child);
    return new Promise((resolve, reject) => {
      let log = '';
      const read = (chunk) => {
        log = log.slice(-2000) + chunk;
        const match = log.match(ready);
        if (match) resolve({ child, found: match[1] });
      };
      child.stdout.on('data', read);
      child.stderr.on('data', read);
      child.once('error', (error) => reject(new Error(`this test needs ${command}: ${error.message}`)));
      child.once('close', () => reject(new Error(`${command} did not start: ${log}`)));
    });
  }
}

async function end(child, signal) {
  if (child.kill(signal)) await once(child, 'close');
}
