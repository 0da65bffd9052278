/**
 * Homes on a made-up internet, each a network namespace. A home has a private address, and can reach only the rented
 * server, which is a namespace too and forwards nothing. None of them has a route to this machine's own network.
 */

import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findChromium, findProgram, launchChromium } from './browser.js';
import { eventually } from './eventually.js';

/** The rented server's address, from a range that is kept for examples. */
export const SERVER = '203.0.113.1';
/** Why these tests can't run here, if they can't. */
export const UNAVAILABLE =
  !(process.platform === 'linux' && process.getuid() === 0) && 'SKIPPED: network namespaces need root on Linux';

const PROJECT = fileURLToPath(new URL('../../..', import.meta.url));
const ip = (line) => execFileSync('ip', line.split(' '));

export class Internet {
  #folder = mkdtempSync(join(tmpdir(), 'pegs-homes-'));
  #undo = [() => rmSync(this.#folder, { recursive: true, force: true })];
  #homes = 0;
  server = this.#namespace('server');

  constructor() {
    // coturn overlooks loopback's addresses, so the server gets a cable with both its ends in the namespace.
    const lines = [
      'link add wan type veth peer name end',
      'link set wan up',
      'link set end up',
      `address add ${SERVER} dev wan`,
      'address add 2001:db8::1 dev wan nodad',
    ];
    for (const line of lines) ip(`-n ${this.server.name} ${line}`);
  }

  async close() {
    for (const undo of this.#undo.reverse()) await undo();
  }

  /** A home with a Chromium in it. There, loopback's `port` leads to the same port on this machine. */
  async addHome(port, args) {
    const number = ++this.#homes;
    const { name, enter } = this.#namespace(`home${number}`);
    const subnet = `192.168.${number}`;
    ip(`-n ${name} link add eth0 type veth peer name home${number} netns ${this.server.name}`);
    ip(`-n ${this.server.name} address add ${subnet}.1/24 dev home${number}`);
    ip(`-n ${this.server.name} link set home${number} up`);
    ip(`-n ${name} link set eth0 up`);
    function moveTo(host) {
      ip(`-n ${name} -4 address flush dev eth0`);
      ip(`-n ${name} address add ${subnet}.${host}/24 dev eth0`);
      ip(`-n ${name} route add default via ${subnet}.1`);
    }
    moveTo(2);
    await this.#forward(enter, port);

    const executablePath = join(this.#folder, name);
    writeFileSync(executablePath, `#!/bin/sh\nexec ${enter.join(' ')} '${findChromium()}' "$@"\n`, { mode: 0o700 });
    const browser = await launchChromium({ executablePath, args });
    this.#undo.push(() => browser.close());
    const sent = () => JSON.parse(ip(`-n ${name} -json -stats link show eth0`))[0].stats64.tx;
    return { browser, moveTo, sent };
  }

  /**
   * Runs the hosting guide's lines for coturn, with a folder of ours for `/etc`, and starts coturn with what they wrote.
   * Resolves with the flags that they gave Pegs.
   */
  async startRelay() {
    const guide = readFileSync(join(PROJECT, 'docs/hosting.md'), 'utf8');
    const [, lines] = guide.match(/```sh\n(sudo apt install --yes coturn\n.*?)```/s);
    const here = lines
      .replaceAll('/usr/share/pegs', join(PROJECT, 'packaging'))
      .replaceAll(/\/etc(\/default)?/g, this.#folder);
    const sudo = 'sudo() { case $1 in apt | systemctl) ;; *) "$@" ;; esac; }';
    execFileSync('bash', ['-euo', 'pipefail', '-c', `${sudo}\nDOMAIN=${SERVER}\n${here}`]);

    const settings = ['-c', join(this.#folder, 'turnserver.conf'), '--pidfile=', '--db', join(this.#folder, 'turndb')];
    this.#start([...this.server.enter, findProgram('TURNSERVER', 'turnserver'), ...settings], 'ignore');
    await eventually(() => this.run('ss', '-Hlun', 'sport = 3478').includes(SERVER), 'coturn to listen');

    const variables = readFileSync(join(this.#folder, 'pegs'), 'utf8').matchAll(/^PEGS_(\w+)=(.*)$/gm);
    return [...variables].flatMap(([, name, value]) => [`--${name.toLowerCase().replace('_', '-')}`, value]);
  }

  /** Runs a program on the rented server, and gives what it printed. */
  run(...command) {
    const [program, ...rest] = [...this.server.enter, ...command];
    const { stdout, stderr } = spawnSync(program, rest, { encoding: 'utf8', timeout: 60_000 });
    return stdout + stderr;
  }

  #namespace(role) {
    const name = `pegs-${process.pid}-${role}`;
    ip(`netns add ${name}`);
    this.#undo.push(() => ip(`netns delete ${name}`));
    ip(`-n ${name} link set lo up`);
    const enter = ['nsenter', `--net=/run/netns/${name}`];
    return { name, enter };
  }

  #start([program, ...rest], stdio) {
    const child = spawn(program, rest, { stdio });
    const exited = once(child, 'exit');
    this.#undo.push(() => (child.kill('SIGKILL'), exited));
    return child;
  }

  /** A process in the namespace opens the listening socket, and hands it to this one. */
  async #forward(enter, port) {
    const listen = `const server = net.createServer().listen(${port}, '127.0.0.1', () => process.send('', server, () => server.close()))`;
    const child = this.#start([...enter, process.execPath, '-e', listen], ['ignore', 'inherit', 'inherit', 'ipc']);
    const [, listener] = await once(child, 'message');
    listener.on('connection', (near) => {
      const far = connect(port, '127.0.0.1');
      for (const [from, to] of [
        [near, far],
        [far, near],
      ])
        from
          .setNoDelay()
          .on('error', () => to.destroy())
          .pipe(to);
    });
    this.#undo.push(() => listener.close());
  }
}
