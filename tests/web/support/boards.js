/**
 * Reads boards as `docs/rules.md` describes them, by counting holes. It imports nothing from `web/`, so that it can
 * check what the page says. A board maps each peg's number to its place, such as `S`, `T25` or `H2`.
 */

/** For a game from `playGame`. */
export function boardReader({ size, rules: { teams = 2 } }) {
  const holes = 18 * size;
  const owner = (peg) => Math.floor(peg / 5);
  const team = (seat) => seat % teams;
  const inSpot = (seat) => `T${18 * seat + 3}`;
  const comeOut = (seat) => `T${18 * seat + 8}`;
  const along = (place, count) => `T${(((Number(place.slice(1)) + count) % holes) + holes) % holes}`;

  /** The holes that a seat's peg goes through, from its come-out to the back of its home. */
  const routes = [...Array(size).keys()].map((seat) => {
    const route = [comeOut(seat)];
    while (route.at(-1) !== inSpot(seat)) route.push(along(route.at(-1), 1));
    return [...route, 'H1', 'H2', 'H3', 'H4', 'H5'];
  });

  /** How many holes a peg has come from its come-out: 0 in start, and -4 to -1 just past its in-spot. */
  function gone(peg, place) {
    if (place === 'S') return 0;
    const count = routes[owner(peg)].indexOf(place);
    return count >= 0 ? count : Number(place.slice(1)) - Number(comeOut(owner(peg)).slice(1));
  }

  /** The holes that a peg steps on when it walks, turning into its home or not. Fewer than `count` if home ends first. */
  function walk(peg, from, count, turnsIn) {
    const path = [];
    for (let place = from; path.length < Math.abs(count) && place !== 'H5'; path.push(place)) {
      if (place[0] === 'H') place = `H${Number(place[1]) + 1}`;
      else place = turnsIn && count > 0 && place === inSpot(owner(peg)) ? 'H1' : along(place, Math.sign(count));
    }
    return path;
  }

  const pegsOf = (seat) => [0, 1, 2, 3, 4].map((index) => 5 * seat + index);
  return {
    holes,
    owner,
    team,
    inSpot,
    comeOut,
    along,
    gone,
    walk,
    pegsOf,
    /** The holes from a place on the track forward to the peg's own in-spot. */
    toInSpot: (peg, place) => holes - 5 - gone(peg, place),
    /** The peg on a hole of the track, if there is one. */
    pegAt: (board, place) => [...Array(5 * size).keys()].find((peg) => board[peg] === place),
    isAllHome: (board, seat) => pegsOf(seat).every((peg) => board[peg][0] === 'H'),
    /** The pegs whose places differ, as `{peg, from, to}`. */
    changes: (before, after) =>
      Object.keys(before)
        .filter((peg) => before[peg] !== after[peg])
        .map((peg) => ({ peg: Number(peg), from: before[peg], to: after[peg] })),
  };
}

/** The board that one of `you.legal` would leave, from the places that the server lists with it. */
export function boardAfter(before, { steps = [], hits = [], first_hits: firstHits = 0 }) {
  const isSplit = steps.length > 1 && hits.length > 0;
  const inOrder = isSplit
    ? [steps[0], ...hits.slice(0, firstHits), steps[1], ...hits.slice(firstHits)]
    : [...steps, ...hits];
  return { ...before, ...Object.fromEntries(inOrder.map(({ peg, to }) => [peg, to])) };
}
