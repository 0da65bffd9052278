import { setTimeout as pause } from 'node:timers/promises';

const TIMEOUT_MS = 60_000;
const POLL_MS = 25;

/** Resolves with the first truthy result of `attempt`. */
export async function eventually(attempt, what) {
  for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline; await pause(POLL_MS)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(`timed out waiting for ${what}`);
}
