/** @import { ServerMessage } from '../../protocol.js' */

/**
 * Passes on a topic's messages until `signal` aborts.
 * @template {'chances' | 'reactions'} Topic
 * @param {import('./room.js').Room} room
 * @param {Topic} topic
 * @param {(message: Extract<ServerMessage, {type: Topic}>) => void} onMessage
 * @param {AbortSignal} signal
 */
export function follow(room, topic, onMessage, signal) {
  /** @type {{source: import('./people.js').Person, stop: () => void} | undefined} */
  let following;
  room.watch(() => {
    // People come and go at a shared device, and their sockets with them.
    const [source] = room.people;
    if (!source || source === following?.source) return;
    following?.stop();
    following = { source, stop: source.follow(topic, onMessage) };
  }, signal);
  signal.addEventListener('abort', () => following?.stop());
}
