/**
 * Remembers the result of `work` for each key. A failure is forgotten, so that the next call tries again.
 * @template Result
 * @param {(key: string) => Promise<Result>} work
 * @returns {(key: string) => Promise<Result>}
 */
export function once(work) {
  /** @type {Map<string, Promise<Result>>} */
  const results = new Map();
  return (key) => {
    const result =
      results.get(key) ??
      work(key).catch((error) => {
        results.delete(key);
        throw error;
      });
    results.set(key, result);
    return result;
  };
}
