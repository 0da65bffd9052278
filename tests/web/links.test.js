import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bestOrigin, reach } from '../../web/net/address.js';
import { parseInvitation } from '../../web/net/invitation.js';

test('a code is read in any letter case, with spaces or dashes, or from a link in a message', () => {
  for (const text of [
    'K7QM3XAD',
    ' k7qm 3xad\n',
    'k7qm-3xad',
    'K7QM – 3XAD',
    'Ｋ７ＱＭ３ＸＡＤ',
    'http://192.168.1.5:8080/t/K7QM3XAD',
    'pegs.example/t/k7qm%203xad/?utm=1',
    'Come and play (https://pegs.example/t/K7QM3XAD). See you!',
  ]) {
    assert.deepEqual(parseInvitation(text), { code: 'K7QM3XAD', token: undefined }, text);
  }
});

test('a code is found inside a sentence, among words that could be one', () => {
  for (const [code, text] of [
    ['K7QM3XAD', 'The code is K7QM 3XAD, see you at 7!'],
    ['CODE', 'meet them at lowercode tonight'],
    ['CODE', 'Thursday 19:30, Saturday too. Code: CODE.'],
    ['CODE', 'MEET THEM: CODE'],
    ['CODE', 'Kod CODE-dır, gözləyirik'],
    ['CODE', '代码是CODE。'],
    ['CODE', '\u200e“CODE”\u2060 😀'],
    ['CODE', 'it is s p a c e d, dear'],
    ['CODE', 'https://pegs.example/CODE?fbclid=Ab3dEf9h'],
    ['CODE', 'Look:https://pegs.example/T/CODE.Bring tea'],
  ]) {
    const real = 'HWDNEKQX';
    const typed = text
      .replace('CODE', real)
      .replace('lowercode', real.toLowerCase())
      .replace('s p a c e d', [...real.toLowerCase()].join(' '));
    assert.equal(parseInvitation(typed).code, code.replace('CODE', real), typed);
  }
  assert.notEqual(parseInvitation('see you on Thursday').code.length, 8);
});

test('a private link brings its token', () => {
  assert.deepEqual(parseInvitation('http://pegs.example/t/K7QM3XAD#token=a-B_9'), { code: 'K7QM3XAD', token: 'a-B_9' });
});

test('an address reaches this computer, the home network or anywhere', () => {
  const hosts = {
    computer: ['localhost', '127.0.0.1', '0.0.0.0', '[::1]'],
    network: ['192.168.1.5', '10.0.0.7', '172.31.0.1', '[fd12::1]', 'attic', 'attic.local'],
    anywhere: ['pegs.example', '172.32.0.1', '10.pegs.example', '[2001:db8::1]'],
  };
  for (const [wanted, names] of Object.entries(hosts)) {
    for (const name of names) assert.equal(reach(`http://${name}:8080`), wanted, name);
  }
});

test('a friend is given the address that reaches furthest', () => {
  assert.equal(bestOrigin('http://127.0.0.1:8080', 'http://192.168.1.5:8080/'), 'http://192.168.1.5:8080');
  assert.equal(bestOrigin('http://192.168.1.5:8080', 'https://pegs.example'), 'https://pegs.example');
  assert.equal(bestOrigin('https://tunnel.example', 'http://192.168.1.5:8080'), 'https://tunnel.example');
  assert.equal(bestOrigin('http://192.168.1.5:8080', 'http://172.17.0.2:8080'), 'http://192.168.1.5:8080');
  for (const own of ['https://pegs.example', 'https://pegs.lan', 'http://pegs.example']) {
    for (const bare of ['http://203.0.113.5:8080', 'http://[2001:db8::1]:8080'])
      assert.equal(bestOrigin(own, bare), own);
  }
  assert.equal(bestOrigin('http://192.168.1.5:8080', 'http://203.0.113.5:8080'), 'http://203.0.113.5:8080');
  assert.equal(bestOrigin('http://127.0.0.1:8080'), 'http://127.0.0.1:8080');
});
