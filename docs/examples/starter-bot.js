// A bot to start from. It needs only Node 22, or Node 20 with --experimental-websocket. See ../bots.md.
//
//   pegs arena 'exec:node docs/examples/starter-bot.js' easy --games 20
//   node docs/examples/starter-bot.js http://localhost:8080/t/CODE

import { createInterface } from 'node:readline';

/** Change this: it likes going home, then hitting, then coming out, and never passing home. @param {any} action */
const worth = ({ steps = [], by = [], effects = [], overshoots = [] }) =>
  40 * steps.filter((/** @type {any} */ step) => step.to.startsWith('H')).length +
  20 * effects.filter((/** @type {any} */ effect) => ['sent_to_start', 'come_out'].includes(effect.kind)).length +
  by.reduce((/** @type {number} */ sum, /** @type {number} */ holes) => sum + holes, 0) -
  100 * overshoots.length;

/** @param {any[]} legal */
const choose = (legal) => legal.reduce((best, action) => (worth(action) > worth(best) ? action : best));

/** @param {URL} link */
async function playAt({ origin, pathname }) {
  const table = `${origin}/api/tables/${pathname.split('/')[2]}`;
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"name":"Starter"}' };
  const { token, error } = await (await fetch(`${table}/join`, request)).json();
  if (error) throw new Error(error.message);
  const socket = new WebSocket(`${table.replace('http', 'ws')}/ws`);
  let [id, turnId] = [0, 0];
  const send = (/** @type {object} */ command) => socket.send(JSON.stringify({ id: ++id, ...command }));
  socket.onopen = () => [{ type: 'hello', token }, { type: 'declare_bot', on: true }].forEach(send);
  socket.onmessage = ({ data }) => {
    // A diff has only what changed, but `you.legal` always comes whole.
    const { view, patch = view, message } = JSON.parse(data);
    if (message) console.error(message);
    turnId = patch?.game?.turn_id ?? turnId;
    if (patch?.you?.legal?.length) send({ type: 'act', turn_id: turnId, action: choose(patch.you.legal) });
  };
}

if (process.argv[2]) await playAt(new URL(process.argv[2]));
else for await (const line of createInterface(process.stdin)) console.log(JSON.stringify({ action: choose(JSON.parse(line).legal) }));
