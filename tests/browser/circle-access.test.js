import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertReadable,
  callApi,
  makeCircle,
  pressInMore,
  showsCircle,
  showsStandings,
  wake,
} from './support/circles.js';
import { mouse, named, sees, showsLobby } from './support/hands.js';
import { setUp } from './support/index.js';
import { setTextScale } from './support/layout.js';

const pegs = setUp();
const { press, type } = mouse;

const lineWith = (page, hasText) => page.getByRole('dialog').getByRole('listitem').filter({ hasText });

/** Words are drawn by lot, and a layout must not pass by luck. */
const showWidestWord = (page) =>
  page.locator('.circle-word').evaluateAll((words) => words.forEach((word) => (word.textContent = 'MOMENT')));

test('two requests for one member are told apart, and her older device rules on those that were let in', async () => {
  const circle = await makeCircle(pegs, ['Ann', 'Bo']);
  const phone = await pegs.visit(`/c/${circle.code}`, { screen: 'phone' });
  await press(phone, 'I am Ann');
  const refused = await phone.locator('.own-word b').textContent();
  const stranger = await circle.claim('Ann', 'Windows, Edge');
  await setTextScale(phone, 2);
  await showWidestWord(phone);
  await assertReadable(phone, 'waiting');

  const bo = await circle.open('Bo', { screen: 'phone' });
  await sees(bo, `(Windows, Edge) says they are Ann. Check word: ${stranger.word}`);
  await setTextScale(bo, 2);
  await assertReadable(bo, 'two requests');
  await showWidestWord(bo);
  await assertReadable(bo, 'the widest word');
  await bo.reload();
  await press(bo, `No (${refused})`);
  await sees(phone, 'A member declined to let this device in as Ann.');
  await press(phone, 'I am Ann');
  const word = await phone.locator('.own-word b').textContent();
  await wake(bo);
  await press(bo, `Yes, that is Ann (${word})`);
  await circle.act('Bo', { type: 'answer_request', request: stranger.id, accept: true });

  await pressInMore(phone, 'Your name and devices');
  await sees(phone.getByRole('dialog'), 'Someone else let this device in');
  await sees(lineWith(phone, 'this one'), word);
  assert.equal(await named(phone, /^(Members|Leave the circle|Private link for a new device|Confirm)$/).count(), 0);
  assert.equal(await named(lineWith(phone, 'A device'), 'Sign out').count(), 0);

  const ann = await circle.open('Ann');
  await named(ann.locator('.callout', { hasText: word }), 'That’s mine').click();
  await ann.locator('.callout', { hasText: word }).waitFor({ state: 'detached' });
  await wake(phone);
  await named(phone, 'Leave the circle').waitFor();

  await press(ann, /^Open tonight’s table/);
  await showsLobby(ann);
  await sees(ann, `Ann, a new device was let in as you: Windows, Edge · ${stranger.word}`);
  await press(ann, 'Not mine, sign it out');
  await named(ann, 'That’s mine').waitFor({ state: 'detached' });
  const door = await callApi(pegs, `circles/${circle.code}/door`, stranger);
  assert.equal(door.you, undefined);
});

test('a newcomer’s paper line waits for a member; signing out a shared tablet names both its people', async () => {
  const circle = await makeCircle(pegs, ['Ann', 'Bo']);
  await fetch(`${pegs.server.url}/api/circles/${circle.code}/tally`, {
    method: 'POST',
    headers: { authorization: `Bearer ${circle.members.Ann.token}`, 'content-type': 'text/csv' },
    body: 'name,played,won\nIda,9,5\n',
  });
  const tablet = await pegs.visit(`/c/${circle.code}`, { screen: 'tablet' });
  await press(tablet, 'I am Ida');
  await sees(tablet, 'The wins written down for Ida count for you only once a member has confirmed you.');
  const word = await tablet.locator('.circle-word').first().textContent();
  const second = await pegs.visit(`/c/${circle.code}`);
  await named(second, 'I am Bo').waitFor();
  assert.equal(await named(second, 'I am Ida').count(), 1);
  await pressInMore(tablet, 'Add a person on this device');
  await type(tablet, 'Your name', 'Joe');
  await press(tablet, 'Join the circle');
  await named(tablet, 'Both of us').waitFor();

  // Neither of them may answer yet. The cookie brings both back, under a new secret for the browser.
  await circle.claim('Bo');
  await tablet.evaluate(() => localStorage.clear());
  await tablet.reload();
  await showsCircle(tablet);
  assert.equal(await named(tablet, /^Yes/).count(), 0);

  const ann = await circle.open('Ann');
  await sees(ann, `on the paper tally. Check word: ${word}`);
  await press(ann, 'Yes, confirm Ida');
  await showsStandings(ann, { Ida: [5, 9], Ann: [0, 0], Bo: [0, 0], Joe: [0, 0] });
  await wake(tablet);
  await named(tablet, 'Yes, that is Bo').waitFor();
  await press(ann, /^Joe /, 'Confirm this member', 'Confirm');
  await ann.getByRole('dialog').first().waitFor({ state: 'detached' });

  await pressInMore(ann, 'Members', /^Joe Member/);
  await sees(ann, 'Also used by Ida');
  await press(ann, 'Sign out');
  await sees(ann, 'It is shared, so this signs out Joe and Ida.');
  await ann.locator('[data-key=confirm-yes]').click();
  await lineWith(ann, 'Also used by').waitFor({ state: 'detached' });
  await wake(tablet);
  for (const name of ['Ida', 'Joe']) await sees(tablet, `${name} is no longer signed in on this device.`);

  // Nobody refuses this request: it goes with its member.
  await press(tablet, 'I am Bo');
  await sees(tablet, 'Waiting to be let in');
  await circle.act('Ann', { type: 'remove', member: circle.members.Bo.member });
  await sees(tablet, 'The request to be let in as Bo is no longer waiting.');

  await press(ann, 'Close', /^Ann Organiser/, 'Stop this link');
  await ann.locator('[data-key=confirm-yes]').click();
  await lineWith(ann, 'Private link').waitFor({ state: 'detached' });
  assert.equal((await circle.as('Ann')).you.has_link, false);
});

test('a tablet that first came by the table’s own link loses that seat too when the circle signs it out', async () => {
  const circle = await makeCircle(pegs, ['Ann', 'Bo']);
  const ann = await circle.open('Ann');
  await press(ann, /^Open tonight’s table/);
  await showsLobby(ann);
  const { code } = await circle.as('Bo', '/sit', {});
  const tablet = await pegs.visit(`/t/${code}`, { screen: 'tablet' });
  await press(tablet, 'I am Bo');
  await press(ann, 'Yes, that is Bo');
  await showsLobby(tablet);
  await press(ann, 'Change: Bo', 'Make host', 'Make host');
  await named(tablet, /^Start/)
    .first()
    .waitFor();
  assert.equal(await named(tablet, 'Choose partners').count(), 0);
  await press(tablet, /^Circle/, 'I am Bo');
  await press(ann, /^Circle/, 'Yes, that is Bo');
  await press(tablet, /^Back to your seat/);
  await named(tablet, 'Choose partners').waitFor();

  const { devices } = await circle.as('Bo');
  await circle.act('Bo', { type: 'sign_out', device: devices.at(-1).id });
  await tablet.locator('.room').waitFor({ state: 'detached' });
  await tablet.goto(`${pegs.server.url}/t/${code}`);
  await named(tablet, 'I am Bo').waitFor();
});

test('a host whom nobody has confirmed is offered no Yes for another’s device, until she is confirmed', async () => {
  const circle = await makeCircle(pegs, ['Ann']);
  const ida = await pegs.visit(`/c/${circle.code}`, { screen: 'phone' });
  await type(ida, 'Your name', 'Ida');
  await press(ida, 'Join the circle', /^Open tonight’s table/);
  await showsLobby(ida);
  const { code } = await circle.as('Ann', '/sit', {});
  await press(await pegs.visit(`/t/${code}`), 'I am Ann');
  await sees(ida, 'Only a confirmed member can say yes');
  assert.equal(await named(ida, 'Yes, that is Ann').count(), 0);

  const { id } = (await circle.as('Ann')).members.find(({ name }) => name === 'Ida');
  await circle.act('Ann', { type: 'confirm_member', member: id, accept: true });
  await wake(ida);
  await named(ida, 'Yes, that is Ann').waitFor();
});

test('a visitor takes only himself off a tablet, and the only organiser is warned before she leaves', async () => {
  const circle = await makeCircle(pegs, ['Ann', 'Bo']);
  const tablet = await circle.open('Ann', { screen: 'phone' });
  await pressInMore(tablet, 'Add a person on this device');
  await type(tablet, 'Your name', 'Joe');
  await press(tablet, 'Join the circle');
  await named(tablet, 'Both of us').waitFor();
  await pressInMore(tablet, 'Your name and devices', 'Sign out');
  await sees(tablet, 'Still signed in there: Ann.');

  const { members } = await circle.as('Ann');
  const joe = members.find(({ name }) => name === 'Joe');
  await circle.act('Ann', { type: 'confirm_member', member: joe.id, accept: true });
  await tablet.reload();
  await pressInMore(tablet, 'Your name and devices', 'Sign out only Joe');
  await assertReadable(tablet, 'signing out one person');
  await tablet.locator('[data-key=confirm-yes]').click();
  await named(tablet, 'Both of us').waitFor({ state: 'detached' });

  await pressInMore(tablet, 'Your name and devices', 'Leave the circle');
  await sees(tablet, 'You are the only organiser');
  assert.equal(await tablet.locator('[data-key=demote]').count(), 0);
});

test('a couple who shared a tablet still play together once their group is kept, and can organise', async () => {
  const ann = await pegs.createTable();
  const tablet = await pegs.visit(`/t/${ann.code}`, { screen: 'tablet' });
  await type(tablet, 'Your name', 'Bo');
  await press(tablet, 'Take a seat', 'Add a player on this device');
  await type(tablet, 'Their name', 'Di');
  await press(tablet, 'Take a seat');
  await tablet.waitForFunction(() => history.state.sharing?.length === 2);
  await ann.until(({ table }) => Object.keys(table.seats).length === 3);
  const [seat] = Object.entries(ann.view.table.seats).find(([, { name }]) => name === 'Bo');
  await ann.send({ type: 'make_host', seat: Number(seat) });
  const { code } = await callApi(pegs, 'circles', { token: ann.token, body: { title: 'Sundays', table: ann.code } });
  await tablet.goto(`${pegs.server.url}/c/${code}`);
  await named(tablet, /^Back to your seat (Bo and Di|Di and Bo)$/).waitFor();
  for (const choice of ['Di', 'Both of us']) await tablet.getByText(choice, { exact: true }).first().click();
  await pressInMore(tablet, 'Recent changes');
  await tablet.reload();
  await pressInMore(tablet, 'Recent changes');
});

test('those who were away when the group was kept are in: by its link, the front page or the old table', async () => {
  const host = await pegs.createTable();
  const { code: table, token } = host;
  const away = async (name) => {
    const page = await pegs.open({ code: table, ...(await pegs.server.post(`/api/tables/${table}/join`, { name })) });
    await showsLobby(page);
    await page.goto('about:blank');
    return page;
  };
  const [bo, cy, di] = [await away('Bo'), await away('Cy'), await away('Di')];
  const { code } = await callApi(pegs, 'circles', { token, body: { title: 'Sundays', table } });

  await bo.goto(`${pegs.server.url}/c/${code}`);
  await named(bo, /as Bo$/).waitFor();

  await cy.goto(pegs.server.url);
  await press(cy, /^Sundays Your group is now a circle/);
  await named(cy, /as Cy$/).waitFor();

  await di.goto(`${pegs.server.url}/t/${table}`);
  await sees(di, 'This group is now the circle “Sundays”, and you are a member.');
  await press(di, 'Open the circle');
  await named(di, /as Di$/).waitFor();
});

test('the last member who leaves can bring the circle back', async () => {
  const ann = await (await makeCircle(pegs, ['Ann'])).open('Ann');
  await pressInMore(ann, 'Your name and devices', 'Leave the circle');
  await sees(ann, 'For 30 days you can bring it back');
  await ann.locator('[data-key=confirm-yes]').click();
  await press(ann, /^Sundays Deleted/, 'Bring it back');
  await named(ann, /as Ann$/).waitFor();
});

test('“I am not Bo” withdraws the request, and many requests leave the main button on a phone’s screen', async () => {
  const circle = await makeCircle(pegs, ['Ann', 'Bo', 'Cy']);
  const visitor = await pegs.visit(`/c/${circle.code}`);
  await press(visitor, 'I am Bo', 'I am not Bo');
  await named(visitor, 'I am Bo').waitFor();
  assert.deepEqual((await circle.as('Ann', '/now')).requests, []);

  for (const name of ['Bo', 'Bo', 'Cy', 'Cy', 'Ann']) await circle.claim(name, 'Windows, Edge');
  const ann = await circle.open('Ann', { screen: 'phone' });
  const { y, height } = await ann.locator('.button.main').boundingBox();
  assert.ok(y + height <= ann.viewportSize().height, `the main button ends at ${y + height}`);
  await ann.getByText('2 more are waiting').click();
  await assertReadable(ann, 'many requests');
  await named(ann, /^No\b/).last().click();
  await ann.locator('.callout').nth(4).waitFor({ state: 'detached' });
  assert.equal(await named(ann, /^No\b/).count(), 4, 'the rest stay unfolded');
});

test('at a circle’s table a member removes an unknown host, and is asked once about a new device', async () => {
  const circle = await makeCircle(pegs, ['Ann', 'Bo']);
  const sit = ({ token }) => callApi(pegs, `circles/${circle.code}/sit`, { token, body: {} });
  await pegs.connect(await sit(await callApi(pegs, `circles/${circle.code}/members`, { body: { name: 'Gus' } })));
  const ann = await circle.open('Ann');
  await ann.locator('.button.main').click();
  await press(ann, /^Change.*Gus/, /^Remove/);
  await ann.locator('[data-key=confirm-yes]').click();
  await ann.locator('.roster-seat', { hasText: 'Gus' }).waitFor({ state: 'detached' });

  const claim = await circle.claim('Ann');
  await circle.act('Bo', { type: 'answer_request', request: claim.id, accept: true });
  const tablet = await pegs.connect(await sit(claim));
  assert.ok(tablet.view.you.provisional);
  await ann.reload();
  await sees(ann, 'Ann, a new device was let in as you:');
  assert.equal(await ann.locator('.banner', { hasText: 'new device' }).count(), 1);
  await press(ann, 'That’s mine');
  await tablet.until(({ you }) => !you.provisional);
  await named(ann, 'That’s mine').waitFor({ state: 'detached' });
});

test('an open page follows its member through a merge and its undoing', async () => {
  const circle = await makeCircle(pegs, ['Ann', 'Annie']);
  const twin = await circle.open('Annie');
  await circle.act('Ann', { type: 'merge', member: circle.members.Annie.member, into: circle.members.Ann.member });
  await wake(twin);
  await named(twin, /as Ann$/).waitFor();
  const { changes } = await circle.as('Ann', '/changes');
  await circle.act('Ann', { type: 'undo', change: changes[0].id });
  await wake(twin);
  await named(twin, /as Annie$/).waitFor();
});
