import { Connection } from './connection.js';

const PATIENCE_MS = 5000;

/**
 * Withdraws a request over a socket of its own. A token that has been let in meanwhile keeps its seat.
 * @param {{code: string, token: string}} ticket
 * @returns {Promise<boolean>} whether the token no longer counts
 */
export function withdraw(ticket) {
  const closer = new AbortController();
  const outcome = new Promise((resolve) => {
    let sent = false;
    /** @param {import('../protocol.js').View} view */
    function changed({ you }) {
      if (you) return resolve(false);
      if (!sent) connection.send({ type: 'withdraw' }).then(refused, () => resolve(false));
      sent = true;
    }
    const refused = () => resolve(true);
    const connection = new Connection(ticket, { changed, refused, status() {}, settled() {} }, closer.signal);
    setTimeout(() => resolve(false), PATIENCE_MS);
  });
  return outcome.finally(() => closer.abort());
}
