import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:tls';
import { pino } from 'pino';
import { connectRedis } from '../../../lib/server/store/redis-link.ts';
import { selfSigned } from '../../client/certificate.ts';

describe('a rediss:// address', () => {
  for (const [host, expected] of Object.entries({ localhost: ['localhost'], '127.0.0.1': [] })) {
    it(`sends ${expected.length > 0 ? 'its' : 'no'} server name for ${host}`, async () => {
      const names = new Set();
      const server = createServer({
        ...selfSigned(),
        SNICallback: (name, done) => done(null, void names.add(name)),
      });
      await once(server.listen(0, '127.0.0.1'), 'listening');
      const url = `rediss://${host}:${(server.address() as any).port}`;
      const logged: string[] = [];
      const link = await connectRedis(
        url,
        pino({}, { write: (line) => void logged.push(line) }),
        () => undefined,
      );
      await link.close();
      server.close();
      assert.match(logged[0], /SELF_SIGNED/);
      assert.deepEqual([...names], expected);
    });
  }
});
