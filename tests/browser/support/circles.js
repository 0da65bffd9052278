/** Circles made over the API, and their members' pages. */
import assert from 'node:assert/strict';
import { assertAccessible } from './browser.js';
import { mouse } from './hands.js';
import { layoutFaults } from './layout.js';

export async function callApi(world, path, { token, body, method = body ? 'POST' : 'GET' } = {}) {
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(`${world.server.url}/api/${path}`, { method, headers, body: JSON.stringify(body) });
  const text = await response.text();
  assert.ok(response.ok, `${path}: ${text}`);
  return text && JSON.parse(text);
}

export const showsCircle = (page) => page.locator('.circle .ranking').waitFor();

/** The first name is its organiser, who has confirmed the others. `as(name, path, body)` calls the circle's API as that member. */
export async function makeCircle(world, [organiser, ...others], title = 'Sundays') {
  const { code, ...first } = await callApi(world, 'circles', { body: { title, name: organiser } });
  const members = { [organiser]: first };
  const as = (name, path = '', body) => callApi(world, `circles/${code}${path}`, { token: members[name].token, body });
  const act = (name, action) => as(name, '/actions', action);
  for (const name of others) {
    members[name] = await callApi(world, `circles/${code}/members`, { body: { name } });
    await act(organiser, { type: 'confirm_member', member: members[name].member, accept: true });
  }
  const privateLink = async (name) => `/c/${code}#pass=${(await as(name, '/links', {})).pass}`;

  /** A new device of this member's. */
  async function open(name, pageOptions) {
    const page = await world.visit(await privateLink(name), pageOptions);
    await showsCircle(page);
    return page;
  }

  /** Says "I am `name`" from a browser without a page. Resolves with its token and its request. */
  async function claim(name, device) {
    const { token } = await callApi(world, `circles/${code}/claims`, {
      body: { member: members[name].member, device },
    });
    const { you } = await callApi(world, `circles/${code}/door`, { token });
    const { requests } = await as(organiser, '/now');
    return { token, ...requests.find(({ word }) => word === you.word) };
  }
  return { code, members, as, act, privateLink, open, claim };
}

/** Makes a circle's page ask for news now, as it does on coming back into sight. */
export const wake = (page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

export async function assertReadable(page, screen) {
  assert.deepEqual(await layoutFaults(page, '.circle'), [], screen);
  await assertAccessible(page, screen);
}

/** Presses buttons under "Invite, settings and more". */
export async function pressInMore(page, ...names) {
  const closed = page.locator('.circle-more:not([open]) summary');
  await page.locator('.circle-more').waitFor();
  if (await closed.count()) await closed.click();
  await mouse.press(page, ...names);
}

/** Waits until the standings show exactly these `[won, played]`, by name. */
export async function showsStandings(page, wanted) {
  const lines = page.locator('.ranking li');
  for (const [name, [won, played]] of Object.entries(wanted)) {
    const hasText = played > 0 ? `Won ${won} of ${played} (` : 'No games yet';
    await lines.filter({ has: page.getByText(name, { exact: true }), hasText }).waitFor();
  }
  await lines.nth(Object.keys(wanted).length).waitFor({ state: 'detached' });
}

/** The seat that this page has at its table. */
export const ticketOf = (page) =>
  page.evaluate(() => ({ code: location.pathname.split('/')[2], token: history.state.token }));

/** Deals at these `Seat`s' table, with bots in its free seats, and plays to the end. Resolves with the teams' names. */
export async function playGame(seats) {
  const host = seats.find(({ view }) => view.you.seats.includes(view.table.host));
  await host.start();
  await Promise.all(seats.map((seat) => seat.until(({ table }) => table.status === 'playing')));
  const [{ table, game }] = await Promise.all(seats.map((seat) => seat.playUntil()));
  const people = (team) => team.flatMap((seat) => (table.seats[seat].kind === 'human' ? table.seats[seat].name : []));
  const teams = table.team_seats.map((team) => people(team).sort());
  return { teams, winners: teams[game.winner] };
}
