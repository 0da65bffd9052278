import { named, showsGame, showsLobby, topmost } from './hands.js';
import { endByAgreement, playToTurnOf } from './tables.js';

/** Walks one page through every screen and dialog outside the board, and calls `look(name)` at each. */
export async function tour(pegs, page, look, { seats = 4 } = {}) {
  const press = async (key) => {
    const control = topmost(page).locator(`[data-key="${key}"]`);
    await control.waitFor({ state: 'attached' });
    const folds = topmost(page).locator(`details:not([open]):has(> :not(summary) [data-key="${key}"]) > summary`);
    while ((await folds.count()) > 0) await folds.first().click();
    await control.click();
  };
  const stop = async (name, selector) => {
    await page.locator(selector).first().waitFor();
    await look(name);
  };
  const dialog = async (name, keys, selector = '.dialog-body > *') => {
    for (const key of keys) await press(key);
    await stop(name, `dialog[open] ${selector}`);
    await page.evaluate(() => document.querySelectorAll('dialog').forEach((open) => open.close()));
  };

  const ann = await pegs.createTable({
    seats,
    name: 'Grandma Ann',
    public: true,
    rules: { faces: 'ranked', pegs_home: 3 },
  });
  const bo = await pegs.join(ann.code, 'Bartholomew Montgomery');
  const link = `${pegs.server.url}/t/${ann.code}`;
  await page.goto(link);
  await stop('invitation', '.landing form');
  await press('who');
  await stop('invitation’s seats', '.roster');
  await page.goto(`${link}#token=${ann.token}`);
  await showsLobby(page);
  await stop('lobby', '.roster');
  await dialog('own seat', ['change-0'], '.colours');
  await dialog('house rules', ['rules-each'], '.rule-list');
  await dialog('settings', ['settings'], '.choices');
  await press('home');
  await stop('front page', '.home .lead');
  await dialog('with friends', ['friends']);
  await dialog('alone', ['alone', 'bot-game'], '.entry');
  await dialog('watching', ['watch'], '.board');
  await dialog('preferences', ['preferences']);

  await ann.start();
  await playToTurnOf(ann, [ann, bo]);
  await page.goto(`${link}?join`);
  await press('who');
  await stop('full table', '[data-key=ask-1]');
  await press('held-0');
  await showsGame(page);
  await pegs.connect({ code: ann.code });
  await bo.send({ type: 'chat', text: 'Watch out, I have a joker and I am not afraid to use it' });
  await stop('game', '.bar-badge');
  await press('chat');
  await stop('chat', '.chat .chat-line');
  await named(page.locator('.chat'), /./).first().click();
  await dialog('menu', ['menu', 'menu-table'], '.menu');
  await dialog('players', ['menu', 'players'], '.roster');
  await dialog('another’s seat', ['menu', 'players', 'change-1'], '[data-key=reissue]');
  await dialog('device link', ['menu', 'device'], '.qr');
  await dialog('leaving', ['menu', 'leave'], '.danger');
  await pegs.server.post(`/api/tables/${ann.code}/requests`, { name: 'Cy', seat: 2 });
  await bo.send({ type: 'pause', on: true });
  await stop('banners', '.banner:not(:only-child)');

  await ann.send({ type: 'answer_request', request: Number(Object.keys(ann.view.table.requests)[0]), accept: false });
  await endByAgreement([ann, bo]);
  await stop('result', '.result');
  await dialog('fair deal', ['deal-1'], '.callout');
  await dialog('replay', ['replay-1'], '.board');
}
