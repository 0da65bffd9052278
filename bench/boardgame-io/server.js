import { Server } from 'boardgame.io/dist/cjs/server.js';
import { game } from './game.js';

// The port goes straight to Node's `listen`, which also takes a host this way.
const { appServer } = await Server({ games: [game], origins: false }).run({ port: { host: '127.0.0.1', port: 0 } });
console.log(`http://127.0.0.1:${appServer.address().port}`);
