import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A TCP proxy on loopback in front of the test's server, whose WebSocket lines can be made to fail. */
export async function startProxy(server, context) {
  const lines = new Set();
  let refusing = false;

  const listener = createServer((browser) => {
    if (refusing) return browser.destroy();
    const upstream = connect(server.port, '127.0.0.1');
    const line = {
      up: true,
      down: true,
      isSocket: false,
      cut: () => [browser, upstream].forEach((end) => end.destroy()),
    };
    lines.add(line);
    browser.on('data', (bytes) => {
      line.isSocket ||= /^GET \S+\/ws /.test(bytes);
      if (line.up) upstream.write(bytes);
    });
    upstream.on('data', (bytes) => line.down && browser.write(bytes));
    browser.on('close', () => upstream.destroy()).on('error', line.cut);
    upstream.on('close', () => line.down && browser.end()).on('error', line.cut);
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');

  const cut = () => lines.forEach((line) => line.cut());
  context.after(() => {
    listener.close();
    cut();
  });
  return {
    origin: `http://127.0.0.1:${listener.address().port}`,
    /** Open sockets stay open, but lose what goes `up` to the server, `down` to the page, or both. */
    lose(...directions) {
      for (const line of lines) for (const direction of directions) line[direction] &&= !line.isSocket;
    },
    /** Closes every connection, and refuses new ones until `restore`. */
    unplug() {
      refusing = true;
      cut();
    },
    restore() {
      refusing = false;
    },
  };
}
