/** Seeded positions under random house rules, each as the real server shows it to the player on turn. */
import { stageTable } from './staged.js';

const NAMES = ['Ann', 'Bo', 'Christopher', 'Dilarə', 'Eli', 'Grandma Josephine', 'Gus', 'Wolfgang Wilhelm'];
const PLAIN_CARDS = ['AS', 'KH', '8C', '3D', '6S', '10H'];

/** Some pegs of every seat on the track, often near their own home, and a few inside it. */
function randomPegs(size, random, isFinished) {
  const taken = new Set();
  return [...Array(size).keys()].map((seat) => {
    if (seat === 0 && isFinished) return ['H1', 'H2', 'H3', 'H4', 'H5'];
    const home = ['H5', 'H3'].slice(0, random(3));
    const track = [];
    for (let left = 1 + random(5 - home.length); left > 0; left--) {
      const hole = random(3) === 0 ? (18 * (seat + size) + 3 - random(7)) % (18 * size) : random(18 * size);
      if (!taken.has(hole)) track.push(`T${hole}`);
      taken.add(hole);
    }
    return [...track, ...home];
  });
}

/** `random` comes from `seeded`. Now and then the player has two colours, or has finished and moves a teammate's pegs. */
export async function randomPosition(world, random) {
  const config = await (await fetch(`${world.server.url}/api/config`)).json();
  const size = random.pick([4, 6, 8]);
  const drawn = Object.entries(config.rule_values).map(([key, values]) => [key, random.pick(values)]);
  const rules = { ...Object.fromEntries(drawn), teams: random.pick([2, ...config.team_choices[size]]) };
  const pegs = randomPegs(size, random, rules.teams < size && random(4) === 0);
  const hand = ['7H', '9D', '2C', 'JOKER', random.pick(PLAIN_CARDS)];
  const hasTwoColours = random(4) === 0;
  const players = NAMES.slice(0, size).map((name, seat) => (hasTwoColours && seat === rules.teams ? NAMES[0] : name));
  const staging = { size, players, rules, pegs, hand };
  const seat = await (await stageTable(world, staging)).connect(0);
  seat.close();
  return { staging, view: seat.view };
}
