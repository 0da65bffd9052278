/** Hex digits that nobody can guess. `crypto.randomUUID` is missing on plain http. */
export const randomKey = (bytes = 16) =>
  [...crypto.getRandomValues(new Uint8Array(bytes))].map((byte) => byte.toString(16).padStart(2, '0')).join('');
