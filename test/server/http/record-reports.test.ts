import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { basename } from 'node:path';
import { useFolder } from '../../support/cli.ts';
import { filesIn } from '../../support/files.ts';
import { useStacks } from '../../support/stack.ts';
import { tokenFor } from '../../support/tokens.ts';
import { search } from '../../support/wire.ts';
import { sheetsOf } from '../../view/workbook/sheets.ts';

const RULE = '生产者应当保存车辆的检验记录，保存期不得少于十年。';

describe('what is made from a record', () => {
  const folder = useFolder();
  const startStack = useStacks();

  async function start() {
    const { url, backend, audit } = await startStack({
      RECORDS_DIR: folder.path,
      RECORDS_READER_ROLES: 'audit',
    });
    return {
      audit,
      recordOf: async (question, text = RULE, user = 'user-1') => {
        backend.answer = () => ({ answer: `${RULE}[1]`, sources: [{ doc_title: '示例办法', text }] });
        return (await search(url, question, { token: tokenFor(user) })).structuredContent.record_id;
      },
      get: (path, token = tokenFor()) =>
        fetch(new URL(`/records/${path}`, url), { headers: { Authorization: `Bearer ${token}` } }),
    };
  }

  it('is a named file in either format, audited, and only for who may open the record', async () => {
    const { recordOf, get, audit } = await start();
    const id = await recordOf('记录保存多久？');
    for (const [extension, type] of [
      ['html', /^text\/html/],
      ['xlsx', /spreadsheetml\.sheet/],
    ] as const) {
      const { headers } = await get(`${id}.${extension}`);
      assert.match(headers.get('Content-Type')!, type);
      assert.match(
        decodeURIComponent(headers.get('Content-Disposition')!),
        new RegExp(`filename\\*=UTF-8''\\d{4}-\\d\\d-\\d\\d 记录保存多久？ ${id.slice(-6)}\\.${extension}$`),
      );
      assert.deepEqual(
        [headers.get('Cache-Control'), audit().at(-1).record_sha256],
        ['no-store', headers.get('X-Record-Sha256')],
      );
      assert.equal((await get(`${id}.${extension}`, tokenFor('user-2'))).status, 404);
      assert.equal((await get(`${id}.${extension}`, 'no-token')).status, 401);
    }
    const [statements, sources] = sheetsOf(
      new Uint8Array(await (await get(`${id}.xlsx?lang=zh`)).arrayBuffer()),
    );
    assert.equal(statements.rows[1][2], RULE);
    assert.ok(sources.rows.some(([name, link]) => name === '链接' && link.endsWith(`/records/${id}`)));
    assert.match((await (await get(`${id}.xlsx?tz=Mars`)).json()).error_description, /^tz must/);
  });

  it('compares it with several later records, and audits each', async () => {
    const { recordOf, get, audit } = await start();
    const ids = [
      await recordOf('a'),
      await recordOf('b', '本办法自公布之日起施行。'),
      await recordOf('c', RULE.replace('十', '十五')),
    ];
    const { sources, statements } = await (
      await get(`${ids[0]}/changes.json?against=${ids[1]}&against=${ids[2]}`)
    ).json();
    assert.deepEqual([sources[0].state, sources[0].text], ['changed', RULE.replace('十', '十五')]);
    assert.deepEqual([statements[0].before, statements[0].verdict], ['linked', 'differs']);
    assert.deepEqual(
      audit()
        .slice(-3)
        .map(({ record_id }) => record_id),
      ids,
    );
  });

  it('refuses to compare it with nothing, itself, an older record, too much text, or one that the caller may not open', async () => {
    const { recordOf, get } = await start();
    const [older, id, others] = [
      await recordOf('a'),
      await recordOf('b'),
      await recordOf('c', RULE, 'user-2'),
    ];
    const large = await recordOf('d', ' '.repeat(500_000) + RULE);
    const tooMany = Array.from({ length: 101 }, (_, i) => `against=${i}`).join('&');
    for (const [query, status, cause] of [
      ['', 400, /1 to 100/],
      [tooMany, 400, /got 101/],
      [`against=${id}`, 400, /with itself/],
      [`against=${older}`, 400, /no newer/],
      [`against=${large}`, 400, /over 500000 characters/],
      [`against=${others}`, 404, /not yours/],
    ] as const) {
      const response = await get(`${id}/changes.json?${query}`);
      assert.equal(response.status, status);
      assert.match((await response.json()).error_description, cause);
    }
  });

  it('is made from a record of 1.1.0 too', async () => {
    const released = 'test/server/records/format-1';
    cpSync(released, folder.path, { recursive: true });
    const id = basename(filesIn(released, '.json')[0], '.json');
    const { recordOf, get } = await start();
    const reader = tokenFor('reader', { role: 'audit' });
    const [{ rows }] = sheetsOf(
      new Uint8Array(await (await get(`${id}.xlsx?lang=en`, reader)).arrayBuffer()),
    );
    assert.ok(rows.some((row) => row[3] === 'Closest sentence (older check)'));

    const { sources } = await (await get(`${id}/changes.json?against=${await recordOf('a')}`, reader)).json();
    assert.equal(sources[0].state, 'not_returned');
  });
});
