// Where the user is. The address is the only state, so Back, a reload and a shared link all agree.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { address } from './site.ts';

const FILTERS = ['q', 'verdict', 'kind', 'user', 'before'] as const;

/** Named as in `GET /records.json`. */
export type Filters = Partial<Record<(typeof FILTERS)[number], string>>;

export type Place = { page: 'setup' } | { page: 'list'; filters: Filters } | { page: 'record'; id: string };

export function queryOf(values: Record<string, string | null | undefined>): string {
  const given = Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return given.length > 0 ? `?${new URLSearchParams(given).toString()}` : '';
}

export function here(): Place {
  const [first, name] = location.pathname.slice(new URL(address('')).pathname.length).split('/');
  if (!/^records\b/i.test(first ?? '')) return { page: 'setup' };
  // Mail and chat run a link into the full stop, bracket or Chinese words after it.
  const id = /^[\da-z]+/i.exec(name ?? '')?.[0];
  if (id) return { page: 'record', id };
  const query = new URLSearchParams(location.search);
  return { page: 'list', filters: Object.fromEntries(FILTERS.map((key) => [key, query.get(key) ?? ''])) };
}

/** A chosen language goes along in the address, so that a reload keeps it and nothing is stored. */
function addressOf(place: Place, lang = new URLSearchParams(location.search).get('lang')): string {
  if (place.page === 'list') return address(`records${queryOf({ ...place.filters, lang })}`);
  return address((place.page === 'record' ? `records/${place.id}` : '') + queryOf({ lang }));
}

export function go(place: Place): void {
  if (addressOf(place) !== location.href) history.pushState(null, '', addressOf(place));
  scrollTo(0, 0);
  dispatchEvent(new PopStateEvent('popstate'));
}

/** Like `go`, but Back does not lead to the present address. */
export function replace(place: Place, lang?: string): void {
  history.replaceState(null, '', addressOf(place, lang));
  dispatchEvent(new PopStateEvent('popstate'));
}

export function usePlace(): Place {
  const [place, setPlace] = useState(here);
  useLayoutEffect(() => addEventListener('popstate', () => setPlace(here())), []);
  return place;
}

/** Moves without loading the page again, so that a question goes on and an edit stays. */
export function Link({
  to,
  ...rest
}: {
  to: Place;
  class?: string;
  id?: string;
  lang?: string;
  'aria-current'?: 'page';
  children: ComponentChildren;
}) {
  function onClick(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(to);
  }
  return <a {...rest} href={addressOf(to)} onClick={onClick} />;
}

/** Tells the tabs and the history's entries apart. */
export function useTitle(title: string): void {
  useLayoutEffect(() => void (document.title = `${title} · AI Regulations`), [title]);
}
