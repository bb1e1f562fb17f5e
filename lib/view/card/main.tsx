import { render } from 'preact';
import { PACKAGE_NAME, VERSION } from '../../product.ts';
import { languageFor } from '../language.ts';
import type { Shown } from '../shown.ts';
import { joinPages, outcomeIn, textIn, type TextPage, type ToolResult } from '../tool-result.ts';
import { Card, type CardProps } from './card.tsx';
import { connectHost } from './host.ts';

interface HostContext {
  theme?: string;
  locale?: string;
}

interface Greeting {
  hostCapabilities?: { serverTools?: object; openLinks?: object };
  hostContext?: HostContext;
}

const root = document.documentElement;
let props: CardProps = { language: languageFor(navigator.language) };

const host = connectHost({
  // A card belongs to one call. Some hosts also send it the results of its own calls, which must not replace that.
  'ui/notifications/tool-result': (result: ToolResult<Shown>) => draw({ result: props.result ?? result }),
  'ui/notifications/tool-cancelled': () => draw({ cancelled: true }),
  'ui/notifications/host-context-changed': follow,
});

function draw(changes: Partial<CardProps>): void {
  props = { ...props, ...changes };
  root.lang = props.language;
  render(<Card {...props} />, document.body);
}

/** A change names only what changed. */
function follow({ theme, locale }: HostContext = {}): void {
  if (theme) root.dataset.theme = theme;
  if (locale) draw({ language: languageFor(locale) });
}

function readWhole(uri: string): Promise<string> {
  return joinPages(async (offset) => {
    const call = { name: 'read_source', arguments: { uri, offset } };
    const page = await host.request<ToolResult<TextPage>>('tools/call', call);
    if (page.structuredContent) return page.structuredContent;
    throw Object.assign(new Error(textIn(page)), {
      outcome: page.isError ? outcomeIn(page) : 'not_passed_on',
    });
  });
}

/** If the host refuses, the card shows the address instead. */
function openLink(url: string): void {
  const giveUp = (): void => draw({ openLink: undefined });
  host
    .request<{ isError?: boolean }>('ui/open-link', { url })
    .then(({ isError }) => isError && giveUp(), giveUp);
}

async function start(): Promise<void> {
  draw({});
  const { hostCapabilities, hostContext } = await host.request<Greeting>('ui/initialize', {
    protocolVersion: '2026-01-26',
    appInfo: { name: PACKAGE_NAME, version: VERSION },
    appCapabilities: {},
  });
  follow(hostContext);
  draw({
    readWhole: hostCapabilities?.serverTools && readWhole,
    openLink: hostCapabilities?.openLinks && openLink,
  });
  host.notify('ui/notifications/initialized');
  new ResizeObserver(() => {
    host.notify('ui/notifications/size-changed', {
      height: Math.ceil(document.body.getBoundingClientRect().height),
    });
  }).observe(document.body);
  // The frame grows only after the view has scrolled, which moves what the reader chose out of sight again.
  addEventListener('resize', () => document.querySelector(':focus')?.scrollIntoView({ block: 'nearest' }));
}

void start();
