/**
 * A push service on loopback. It follows RFC 8291 and 8292 with Node's own cryptography, so it shares no code with the
 * server. A page subscribes to it in place of its browser's service, which no test may contact.
 */
import assert from 'node:assert/strict';
import { createDecipheriv, createECDH, hkdfSync, randomBytes, subtle } from 'node:crypto';
import { on, once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

const bytes = (text) => Buffer.from(text, 'base64url');
const derive = (secret, salt, info, length) => Buffer.from(hkdfSync('sha256', secret, salt, info, length));

export class PushService {
  #server = createServer((request, response) => this.#accept(request, response));
  #messages = on(this.#server, 'message');
  /** Each browser profile has its own endpoint, so that a test never gets a message meant for the one before. */
  #device = 0;
  /** What it answers a message with. */
  status = 201;
  #keys = createECDH('prime256v1');
  #auth = randomBytes(16);

  async start() {
    this.#keys.generateKeys();
    await once(this.#server.listen(0, '127.0.0.1').unref(), 'listening');
    this.origin = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  /** Replaces a browser profile's `PushManager`. */
  serve(context) {
    const keys = { p256dh: this.#keys.getPublicKey('base64url'), auth: this.#auth.toString('base64url') };
    return context.addInitScript(
      (json) => {
        if (!window.PushManager) return;
        PushManager.prototype.getSubscription = async () => {
          if (!localStorage.pushKey) return null;
          const options = { applicationServerKey: new Uint8Array(JSON.parse(localStorage.pushKey)).buffer };
          return { ...json, options, toJSON: () => json, unsubscribe: async () => delete localStorage.pushKey };
        };
        PushManager.prototype.subscribe = function ({ applicationServerKey }) {
          localStorage.pushKey = JSON.stringify([...applicationServerKey]);
          return this.getSubscription();
        };
      },
      { endpoint: `${this.origin}/${++this.#device}`, keys },
    );
  }

  async #accept(request, response) {
    const body = await buffer(request).catch(() => undefined);
    response.writeHead(this.status, { connection: 'close' }).end();
    if (body) this.#server.emit('message', request, body);
  }

  /** The text of the next message for the profile that was served last, and the key that signed it. */
  async next() {
    const [request, body] = (await this.#messages.next()).value;
    if (request.url !== `/${this.#device}`) return this.next();
    return { key: await this.#checkSignature(request.headers.authorization), text: this.#decrypt(body) };
  }

  async #checkSignature(authorization) {
    const [, header, claims, signature, key] = authorization.match(/^vapid t=(.+)\.(.+)\.(.+), k=(.+)$/);
    const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
    const signer = await subtle.importKey('raw', bytes(key), algorithm, false, ['verify']);
    assert.ok(await subtle.verify(algorithm, signer, bytes(signature), Buffer.from(`${header}.${claims}`)));
    assert.deepEqual([JSON.parse(bytes(header)).alg, JSON.parse(bytes(claims)).aud], ['ES256', this.origin]);
    return [...bytes(key)];
  }

  #decrypt(body) {
    const [salt, sender, record] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
    const info = Buffer.concat([Buffer.from('WebPush: info\0'), this.#keys.getPublicKey(), sender]);
    const secret = derive(this.#keys.computeSecret(sender), this.#auth, info, 32);
    const key = derive(secret, salt, 'Content-Encoding: aes128gcm\0', 16);
    const cipher = createDecipheriv('aes-128-gcm', key, derive(secret, salt, 'Content-Encoding: nonce\0', 12));
    cipher.setAuthTag(record.subarray(-16));
    const padded = Buffer.concat([cipher.update(record.subarray(0, -16)), cipher.final()]);
    return padded.subarray(0, padded.lastIndexOf(2)).toString();
  }
}
