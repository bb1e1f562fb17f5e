import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseSidecarUrl } from '../../../lib/client/link/sidecar-url.ts';
import { UsageError } from '../../../lib/errors.ts';

describe('parseSidecarUrl', () => {
  for (const [typed, endpoint] of [
    ['http://10.0.0.5:8001/mcp/', 'http://10.0.0.5:8001/mcp/'],
    ['http://10.0.0.5:8001/mcp', 'http://10.0.0.5:8001/mcp/'],
    ['10.0.0.5:8001', 'http://10.0.0.5:8001/mcp/'],
    ['localhost:8001/mcp', 'http://localhost:8001/mcp/'],
    ['[::1]:8001', 'http://[::1]:8001/mcp/'],
    ['regs.example:443', 'https://regs.example/mcp/'],
    ['HTTPS://Regs.Example/MCP//', 'https://regs.example/mcp/'],
    ['http://regs.example/?lang=zh#cursor', 'http://regs.example/mcp/'],
    ['https://tools.example/regs/index.html', 'https://tools.example/regs/mcp/'],
    ['https://tools.example/regs', 'https://tools.example/regs/mcp/'],
    [' "http://regs.example/mcp/" \r\n', 'http://regs.example/mcp/'],
    ['\ufeff“http：//10。0。0。5：8001”', 'http://10.0.0.5:8001/mcp/'],
    ['<http:\\\\regs.example\\mcp>', 'http://regs.example/mcp/'],
    ['http://mcp/', 'http://mcp/mcp/'],
  ]) {
    it(`reads ${JSON.stringify(typed)}`, () => assert.equal(parseSidecarUrl(typed).href, endpoint));
  }

  for (const [typed, message] of [
    [' "" ', /is empty/],
    ['http://', /is not a URL/],
    ['10.0.0.5:80001', /is not a URL/],
    ['${user_config.url}', /is not a URL/],
    ['ftp://regs.example', /http:\/\/ or https:\/\//],
  ]) {
    it(`refuses ${JSON.stringify(typed)}`, () => {
      assert.throws(() => parseSidecarUrl(typed), { name: 'UsageError', message });
    });
  }

  it('refuses a password in the URL without repeating it', () => {
    for (const typed of ['http://li:hunter2@regs.example', 'li:hunter2@regs.example:99999']) {
      assert.throws(
        () => parseSidecarUrl(typed),
        (error) => error instanceof UsageError && !error.message.includes('hunter2'),
      );
    }
  });

  it('gives an endpoint that it reads back unchanged, or a usage error', () => {
    const typed = fc.oneof(fc.webUrl({ withQueryParameters: true }), fc.string({ unit: 'grapheme' }));
    fc.assert(
      fc.property(typed, (text) => {
        let url;
        try {
          url = parseSidecarUrl(text);
        } catch (error) {
          return error instanceof UsageError;
        }
        return url.pathname.endsWith('/mcp/') && parseSidecarUrl(url.href).href === url.href;
      }),
      { seed: 5, numRuns: 500 },
    );
  });
});
