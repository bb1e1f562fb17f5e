import { z } from 'zod';
import { LAYER_KEYS, layersOf } from '../../evidence/index.ts';
import { parseJson } from '../../text/json.ts';

/** A source's field as the backend sent it. The parsed reply no longer shows these. */
export interface SentField {
  name: string;
  value: unknown;
  /** It stands under `metadata` or `entity`. */
  inner: boolean;
}

const rawReply = z.object({ sources: z.array(z.record(z.string(), z.unknown()).catch({})) });

/** The fields of all sources, with the inner ones in the place of what holds them. */
export function sentFields(body: Uint8Array): SentField[] {
  const sources = rawReply.safeParse(parseJson(body)).data?.sources ?? [];
  return sources.flatMap((source) =>
    layersOf(source).flatMap((layer) =>
      Object.entries(layer)
        .filter(([name]) => !LAYER_KEYS.includes(name))
        .map(([name, value]) => ({ name, value, inner: layer !== source })),
    ),
  );
}

/** The field that the sidecar took a passage from. */
export function passageField(
  fields: SentField[],
  passage: string,
  textKeys: string[],
): SentField | undefined {
  return textKeys.flatMap((key) => fields.filter(({ name, value }) => name === key && value === passage))[0];
}
