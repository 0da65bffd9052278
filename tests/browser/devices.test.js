import assert from 'node:assert/strict';
import { test } from 'node:test';
import { keyboard, mouse, named, sees, touch } from './support/hands.js';
import { assertAccessible, setUp } from './support/index.js';

const pegs = setUp({ flags: ['--host-grace-ms', '300'] });

/** Ann hosts and is away, so Bo acts for her. Cy came after him. */
async function tableWithDeputy() {
  const ann = await pegs.createTable();
  const bo = await pegs.join(ann.code, 'Bo');
  const cy = { code: ann.code, ...(await pegs.server.post(`/api/tables/${ann.code}/join`, { name: 'Cy' })) };
  ann.close();
  await bo.until(({ you }) => you.may?.includes('manage'));
  const newDevice = async () => ({ code: ann.code, token: (await bo.send({ type: 'reissue', seat: 2 })).token });
  return { bo, cy, newDevice };
}

test('a player is told of a device that a deputy let in, and signs it out or keeps it', async () => {
  const { cy, newDevice } = await tableWithDeputy();
  const own = await pegs.open(cy, touch.pageOptions);
  const stranger = await pegs.open(await newDevice());
  await sees(own, 'A new device was let in as you.');
  await assertAccessible(own);
  assert.equal(await named(stranger, 'That’s mine').count(), 0);
  await touch.press(own, 'Not mine, sign it out');
  await sees(stranger, 'That seat is no longer yours here.');

  const tablet = await pegs.connect(await newDevice());
  await touch.press(own, 'That’s mine');
  await tablet.until(({ you }) => !you.provisional);
  await touch.press(own, /^Change.*Cy/, 'Sign out other devices', 'Sign out');
  await named(own, 'Sign out other devices').waitFor({ state: 'detached' });
});

test('a provisional device signs out only itself, and a deputy is offered only what the view allows', async () => {
  const { bo, newDevice } = await tableWithDeputy();
  const page = await pegs.open(await newDevice());
  await keyboard.press(page, 'Menu', 'Sign out this device');
  await sees(page, 'Only this device is signed out.');
  await keyboard.press(page, 'Sign out this device');
  await sees(page, 'Play with friends');
  assert.equal(bo.view.table.seats[2].name, 'Cy');

  await pegs.server.post(`/api/tables/${bo.code}/requests`, { name: 'Gus', seat: 0 });
  const deputy = await pegs.open(bo);
  await sees(deputy, 'Gus asks for the seat of Ann, which you can’t give away.');
  await mouse.press(deputy, /^Change.*Ann/);
  await deputy.locator('dialog').waitFor();
  assert.equal(await named(deputy, /Remove|Make host|New link|Let them in/).count(), 0);
  await mouse.press(deputy, 'Close', /^Change.*Cy/, 'New link for this seat');
  await sees(deputy, 'Their own devices keep working');
});
