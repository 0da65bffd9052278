/** Calls between homes that have no direct way to each other, through a real coturn. */
import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { after, afterEach, before, describe, test } from 'node:test';
import { mouse, sees, showsGame } from './support/hands.js';
import { Internet, SERVER, UNAVAILABLE } from './support/homes.js';
import { SHORT_GAME, World } from './support/index.js';
import { takeTurn } from './support/play.js';
import { allHearEachOther, hears, openMicrophones, seatEveryone, talk, VOICE_ARGS } from './support/voice.js';

/** For each of a page's live connections, whether it goes through the relay. */
const usesRelay = (page) =>
  page.evaluate(() => {
    const live = window.connections.filter(({ connectionState }) => connectionState === 'connected');
    const pairs = live.map((it) => it.getSenders()[0].transport.iceTransport.getSelectedCandidatePair());
    return pairs.map(({ local, remote }) => [local.type, remote.type].includes('relay')).sort();
  });
const connectionsMade = (page) => page.evaluate(() => window.connections.length);

describe('two homes', { skip: UNAVAILABLE }, () => {
  const pegs = new World();
  let internet, town, farm, relayFlags;
  const atHome = (name) => ({ browser: (name === 'Di' ? farm : town).browser, screen: 'phone' });

  async function restartWith(flags) {
    await pegs.server.kill();
    pegs.server.flags = ['--bot-delay-ms', '0', ...flags];
    await pegs.server.start();
  }

  before(async () => {
    await pegs.server.start();
    internet = new Internet();
    town = await internet.addHome(pegs.server.port, VOICE_ARGS);
    farm = await internet.addHome(pegs.server.port, VOICE_ARGS);
    pegs.browser = town.browser;
    relayFlags = await internet.startRelay();
  });
  afterEach(() => Promise.all([pegs.reset(), ...farm.browser.contexts().map((context) => context.close())]));
  after(() => internet.close().then(() => pegs.stop()));

  test('without a relay both are told what to do, and with one they connect by themselves', async () => {
    const { seats, pages } = await seatEveryone(pegs, ['Ann', 'Di'], {}, atHome);
    await seats.Ann.send({ type: 'set_options', call_link: 'https://meet.example/sunday' });
    await talk(pages.Ann, pages.Di);
    await sees(pages.Ann, 'No sound gets through between you and Di: use a phone or video call');
    await pages.Di.locator('.banner', { hasText: 'between you and Ann' }).getByRole('link').waitFor();

    await restartWith(relayFlags);
    await allHearEachOther(pages);
    await pages.Ann.locator('.banner').waitFor({ state: 'detached' });
    const made = await connectionsMade(pages.Di);
    farm.moveTo(3);
    await pages.Di.waitForFunction(
      (old) => window.connections.slice(old).at(-1)?.connectionState === 'connected',
      made,
    );
    await allHearEachOther(pages);
  });

  test('four talk through a game and a rematch, with a reload, a restart and a removal, one through the relay', async () => {
    await restartWith(relayFlags);
    const { seats, pages } = await seatEveryone(pegs, ['Ann', 'Bo', 'Cy', 'Di'], { rules: SHORT_GAME }, atHome);
    const { Ann: ann, Bo: bo, Cy: cy, Di: di } = pages;
    await talk(ann, bo, cy, di);
    await allHearEachOther(pages);
    assert.deepEqual(
      [await usesRelay(di), await usesRelay(ann)],
      [
        [true, true, true],
        [false, false, true],
      ],
    );

    await mouse.press(ann, 'Start the game');
    await showsGame(di);
    await di.reload();
    await allHearEachOther(pages);

    const made = await Promise.all([ann, di].map(connectionsMade));
    await pegs.server.kill();
    await sees(ann, /Reconnecting/);
    await allHearEachOther(pages);
    await pegs.server.start();
    for (const seat of Object.values(seats)) await seat.connect();
    await seats.Ann.until(({ table }) => table.call.length === 4);
    await allHearEachOther(pages);
    assert.deepEqual(await Promise.all([ann, di].map(connectionsMade)), made);

    await takeTurn(Object.values(pages)[seats.Ann.view.game.turn]);
    await Promise.all(Object.values(seats).map((seat) => seat.playUntil()));
    await di.locator('.result').waitFor();
    await allHearEachOther(pages);
    await seats.Ann.send({ type: 'rematch' });
    await di.locator('.game[data-phase=cut]').waitFor();
    await allHearEachOther(pages);

    await seats.Ann.send({ type: 'remove', seat: 2 });
    await Promise.all([allHearEachOther({ Ann: ann, Bo: bo, Di: di }), hears(cy, [])]);
    assert.deepEqual([await openMicrophones(cy), await usesRelay(cy)], [0, []]);
  });

  test('the relay takes only a password that is current, and relays to no private address', async () => {
    await restartWith(relayFlags);
    const { pages } = await seatEveryone(pegs, ['Ann', 'Di'], {}, atHome);
    await talk(pages.Ann, pages.Di);
    await pages.Di.waitForFunction(() => window.connections.length > 0);
    const [{ username, credential }] = await pages.Di.evaluate(
      () => window.connections[0].getConfiguration().iceServers,
    );
    const ask = (peer, user = username, password = credential) =>
      internet.run('turnutils_uclient', '-c', '-n', '0', '-u', user, '-w', password, '-e', peer, SERVER);
    // Each is made the rented server's own address first, so that a relay which allowed it would reach nobody else.
    for (const peer of ['127.0.0.2', '10.1.1.1', '100.64.1.1', '169.254.7.7', '172.16.1.1', '192.168.9.1', 'fd00::7']) {
      internet.run('ip', 'address', 'add', peer, 'dev', 'lo');
      assert.match(ask(peer), /error 403/, peer);
    }
    const expired = username.replace(/^\d+/, (time) => time - 16 * 60);
    const expiredPassword = createHmac('sha1', relayFlags.at(-1)).update(expired).digest('base64');
    assert.match(ask(SERVER, expired, expiredPassword), /Cannot complete Allocation/);
    assert.match(ask(SERVER, username, 'guess'), /Cannot complete Allocation/);
  });
});
