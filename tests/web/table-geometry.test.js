import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distance, measureBoard } from '../../web/game/board/geometry.js';
import { spread } from '../../web/game/turn/spread.js';

const upTo = (count) => [...Array(count).keys()];

for (const [size, square] of [[4], [6], [8], [8, true]]) {
  const board = measureBoard(size, 1, square);
  const seats = `${size} seats${square ? ' on a square' : ''}`;
  const track = upTo(18 * size).map((hole) => board.point(0, `T${hole}`));
  const inside = upTo(5 * size).flatMap((peg) => [board.point(peg, 'S'), board.point(peg, `H${(peg % 5) + 1}`)]);

  test(`at ${seats} the track is one even ring, and no hole of a start or a home crowds another`, () => {
    track.forEach((hole, i) => assert.ok(Math.abs(distance(hole, track.at(i - 1)) - 1) < 1e-9));
    for (const hole of inside) {
      const nearest = Math.min(
        ...[...track, ...inside].filter((other) => other !== hole).map((other) => distance(hole, other)),
      );
      assert.ok(nearest > board.grow - 1e-9);
    }
  });

  test(`at ${seats} pegs that lean never overlap, even on a full track`, () => {
    const pegs = [...upTo(18 * size).map(board.leaning), ...inside];
    pegs.forEach((peg, i) =>
      assert.ok(
        pegs.slice(0, i).every((other) => distance(peg, other) > 0.98 * board.grow),
        `peg ${i}`,
      ),
    );
  });

  test(`at ${seats} the viewer’s side is at the bottom, and play runs clockwise`, () => {
    assert.ok(Math.abs(track[26].y - Math.max(...track.map(({ y }) => y))) < 1e-9);
    assert.ok(track[27].x < track[26].x);
  });
}

test('on a phone the square gives eight seats a fifth more room from hole to hole than the octagon', () => {
  assert.ok(measureBoard(8, 0).width / measureBoard(8, 0, true).width >= 1.2);
});

test('a route wraps round the last corner, both ways, and turns into home', () => {
  const { route, point } = measureBoard(4, 0);
  const holes = (...places) => places.map((place) => point(0, place));
  assert.deepEqual(route({ peg: 0, from: 'T71', to: 'H2', by: 6 }), holes('T71', 'T0', 'T1', 'T2', 'T3', 'H1', 'H2'));
  assert.deepEqual(route({ peg: 0, from: 'T1', to: 'T70', by: -3 }), holes('T1', 'T0', 'T71', 'T70'));
  assert.deepEqual(route({ peg: 0, from: 'H1', to: 'H3', by: 2 }), holes('H1', 'H2', 'H3'));
});

test('markers for eight pegs in a row at a phone’s edge stay on screen and apart', () => {
  const anchors = upTo(8).map((i) => ({ x: 100 + 8 * i, y: 352, width: 44, height: 44 }));
  const spots = spread(anchors, { width: 360, height: 360, keptClear: [], names: [], holes: anchors });
  spots.forEach(({ x, y }, i) => {
    assert.ok(Math.min(x, y) >= 22 && Math.max(x, y) <= 338);
    assert.ok(spots.slice(0, i).every((other) => Math.max(Math.abs(other.x - x), Math.abs(other.y - y)) >= 44));
  });
});
