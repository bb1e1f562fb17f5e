import { Text } from './language.tsx';
import type { TextName } from './texts-en.ts';

export function Intro({ title, lede }: { title: TextName; lede: TextName }) {
  return (
    <div class="intro">
      <h1>
        <Text name={title} />
      </h1>
      <p>
        <Text name={lede} />
      </p>
    </div>
  );
}
