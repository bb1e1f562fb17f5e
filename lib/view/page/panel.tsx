import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { Text } from './language.tsx';
import type { TextName } from './texts-en.ts';

/** A titled box. `place` is the class by which the page's grid places it. */
export function Panel({
  title,
  place,
  children,
}: {
  title: TextName;
  place: string;
  children: ComponentChildren;
}) {
  const id = useId();
  return (
    <section class={`panel ${place}`} aria-labelledby={id}>
      <h2 id={id}>
        <Text name={title} />
      </h2>
      {children}
    </section>
  );
}
