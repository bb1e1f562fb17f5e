import { readdirSync } from 'node:fs';

/** The paths below a folder, with forward slashes, that end in `ending`. */
export const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll('\\', '/'))
    .filter((name) => name.endsWith(ending));
