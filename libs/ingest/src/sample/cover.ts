import { centredLine, fittingSize } from './lettering';
import { type Palette, SCENES } from './scenes';

const PALETTES = {
  wheat: { paper: '#f4e3bd', ink: '#4a2414', accent: '#eda93c', layers: ['#dd8a45', '#b9562b', '#6e2c18'] },
  ocean: { paper: '#12344d', ink: '#f6efdd', accent: '#e8684a', layers: ['#3f8ea3', '#226781', '#0a2133'] },
  blush: { paper: '#f7ded8', ink: '#4b2138', accent: '#d4506a', layers: ['#eea5a2', '#a8607a', '#4b2138'] },
  night: { paper: '#232450', ink: '#f3eedf', accent: '#f3cd6b', layers: ['#605fa3', '#3d3c7a', '#111129'] },
  forest: { paper: '#17433a', ink: '#f3ecd4', accent: '#e5b04c', layers: ['#5f9677', '#33705a', '#0b2620'] },
  blood: { paper: '#1b1519', ink: '#f1e6d8', accent: '#c4262e', layers: ['#5c2a33', '#3b1c24', '#080608'] },
  sky: { paper: '#cfe7e6', ink: '#16394a', accent: '#ef7b52', layers: ['#86bdb8', '#438b94', '#16394a'] },
  wine: { paper: '#7a1f33', ink: '#fbecd6', accent: '#f0b860', layers: ['#c25357', '#9c3444', '#3b0e1b'] },
  sage: { paper: '#ecebd8', ink: '#2b3d2c', accent: '#dd9b3b', layers: ['#aebf92', '#6f8f66', '#2b3d2c'] },
  ember: { paper: '#d95b30', ink: '#fff3dc', accent: '#fbc75d', layers: ['#a83f2c', '#762b2a', '#33161f'] },
} satisfies Record<string, Palette>;

export type CoverDesign = [scene: keyof typeof SCENES, palette: keyof typeof PALETTES];

const CENTRE = 300;
const TEXT_WIDTH = 500;
const TITLE = { middle: 250, height: 250, maxSize: 112 };

/** An SVG, which costs nothing to make and which EPUB 3 allows as a cover. */
export function drawCover(
  titleLines: string[],
  author: string,
  mark: string,
  [scene, colours]: CoverDesign,
): string {
  const palette: Palette = PALETTES[colours];
  const size = fittingSize(
    titleLines,
    'title',
    Math.min(TITLE.maxSize, TITLE.height / titleLines.length),
    TEXT_WIDTH,
  );
  const firstBaseline = TITLE.middle - ((titleLines.length - 1) * size) / 2 + size * 0.3;
  const title = titleLines.map((line, index) =>
    centredLine(line, 'title', size, CENTRE, firstBaseline + index * size),
  );
  const name = author.toUpperCase();
  return `<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="1800" viewBox="0 0 600 900">
<rect width="600" height="900" fill="${palette.paper}"/>
${SCENES[scene](palette)}
<g fill="${palette.ink}">${centredLine(name, 'label', fittingSize([name], 'label', 28, TEXT_WIDTH), CENTRE, 84)}${title.join('')}</g>
<g fill="#fff" opacity=".8">${centredLine(mark.toUpperCase(), 'label', 19, CENTRE, 866)}</g>
</svg>`;
}
