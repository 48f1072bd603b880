// A stand-in web and DNS on loopback. Unknown addresses answer 404, and unknown names do not exist.
import dnsPacket from 'dns-packet';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const [SERVFAIL, NXDOMAIN] = [2, 3];

async function startDns(txt, loopbackNames) {
  const socket = createSocket('udp4').on('message', (message, { port, address }) => {
    const { id, questions } = dnsPacket.decode(message);
    const [{ name, type }] = questions;
    const records = type === 'A' && loopbackNames.has(name) ? ['127.0.0.1'] : txt.get(name);
    const answers = (records ?? []).map((data) => ({ type, name, data }));
    socket.send(
      dnsPacket.encode({
        type: 'response',
        id,
        questions,
        answers,
        flags: answers.length ? 0 : records === null ? SERVFAIL : NXDOMAIN,
      }),
      port,
      address,
    );
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  return socket;
}

export async function startWeb() {
  const [pages, txt, requests] = [new Map(), new Map(), []];
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(`http://host${request.url}`);
    const seen = {
      host: request.headers.host,
      path: pathname,
      search,
      method: request.method,
      headers: request.headers,
    };
    requests.push(seen);
    seen.body = await text(request).catch(() => '');
    const page =
      pages.get(seen.host + pathname) ??
      pages.get(`*${pathname}`) ??
      pages.get(seen.host + pathname.replace(/[^/]*$/, '*')) ??
      pages.get(`${seen.host}/**`);
    if (page === undefined) return void response.writeHead(404).end();
    const content = typeof page === 'function' ? await page(seen, response) : page;
    if (content !== undefined)
      response.end(typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const loopbackNames = new Set();
  const dns = await startDns(txt, loopbackNames);
  const origin = `http://127.0.0.1:${server.address().port}`;

  return {
    origin,
    requests,
    /** A name's TXT records; a record may be a list of chunks. With null, the look-up fails. */
    txt,
    /** The names whose address is 127.0.0.1. */
    loopbackNames,
    /** Sends everything that the site asks for to these two servers. */
    env: { AGENTDOC_HOST_MAP: `*=${origin}`, AGENTDOC_DNS_SERVERS: `127.0.0.1:${dns.address().port}` },
    /**
     * `page` is JSON, text, bytes, or `(request, response) => those`; a function that returns nothing answers for itself.
     * In `url`, `*` is any host or any last part of a path, and `/**` is any path.
     */
    serve: (url, page) => void pages.set(url.replace(/^https?:\/\//, ''), page),
    close() {
      server.close().closeAllConnections();
      dns.close();
    },
  };
}

export const status = (code, headers, body) => (_request, response) => void response.writeHead(code, headers).end(body);
