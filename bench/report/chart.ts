export interface Panel {
  title: string;
  bars: { name: string; value: number; label: string; ours?: boolean }[];
}

const [WIDTH, MARGIN, ROW] = [760, 20, 24];
const [BAR_LEFT, MAX_BAR_WIDTH] = [240, 350];

// Its own background, so that it reads the same on a light and a dark page.
const STYLE =
  'text{font:13px system-ui,sans-serif;fill:#1f2328}.title{font-size:15px;font-weight:600}.name{text-anchor:end}' +
  '.page{fill:#fff}.ours{fill:#0b62c4}.theirs{fill:#9aa4af}';

/** Horizontal bars from zero, one panel below the other, as SVG. */
export function chart(panels: Panel[]): string {
  const shapes: string[] = [];
  let y = 0;
  for (const { title, bars } of panels) {
    y += MARGIN + 16;
    shapes.push(`<text class="title" x="${MARGIN}" y="${y}">${escaped(title)}</text>`);
    y += 4;
    const most = Math.max(...bars.map(({ value }) => value)) || 1;
    for (const { name, value, label, ours } of bars) {
      y += ROW;
      const width = Math.round((MAX_BAR_WIDTH * value) / most);
      shapes.push(
        `<text class="name" x="${BAR_LEFT - 10}" y="${y}">${escaped(name)}</text>`,
        `<rect class="${ours ? 'ours' : 'theirs'}" x="${BAR_LEFT}" y="${y - 13}" width="${width}" height="17"/>`,
        `<text x="${BAR_LEFT + width + 8}" y="${y}">${escaped(label)}</text>`,
      );
    }
  }
  const height = y + MARGIN;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
    `<title>${escaped(panels.map(({ title }) => title).join('; '))}</title>`,
    `<style>${STYLE}</style>`,
    `<rect class="page" width="${WIDTH}" height="${height}" rx="6"/>`,
    ...shapes,
    '</svg>\n',
  ].join('\n');
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}
