/** Pictures for the lower part of a 600 by 900 cover, from about y = 400 down. */
export interface Palette {
  paper: string;
  ink: string;
  accent: string;
  /** From the farthest to the nearest. */
  layers: [string, string, string];
}

const times = (count: number, draw: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => draw(index)).join('');
const path = (fill: string, d: string): string => `<path fill="${fill}" d="${d}"/>`;
const disc = (fill: string, x: number, y: number, radius: number): string =>
  `<circle fill="${fill}" cx="${x}" cy="${y}" r="${radius}"/>`;
const ring = (stroke: string, x: number, y: number, radius: number, width: number): string =>
  `<circle fill="none" stroke="${stroke}" stroke-width="${width}" cx="${x}" cy="${y}" r="${radius}"/>`;
const moved = (transform: string, content: string): string => `<g transform="${transform}">${content}</g>`;
const around = (count: number, x: number, y: number, content: string): string =>
  times(count, (index) => moved(`translate(${x} ${y}) rotate(${(index * 360) / count + 15})`, content));

const stars = (fill: string): string =>
  times(26, (i) => disc(fill, 20 + ((i * 173) % 565), 410 + ((i * i * 59) % 270), 1.5 + (i % 3)));
const wave = (fill: string, y: number, shift: number): string =>
  path(fill, `M${-shift} ${y}${'q50 44 100 0'.repeat(8)}V900H${-shift}z`);
const hill = (fill: string, y: number, swell: number): string =>
  path(fill, `M0 ${y}q150 ${-swell} 300 0t300 0V900H0z`);
const ground = ({ layers }: Palette, y: number): string => path(layers[2], `M0 ${y}H600V900H0z`);
const sea = ({ layers }: Palette): string => wave(layers[1], 725, 60) + wave(layers[2], 780, 10);
const land = ({ layers }: Palette): string => hill(layers[1], 735, 60) + hill(layers[2], 785, -50);

function houses(wall: string, light: string, top: number, shift: number): string {
  return times(7, (i) => {
    const [x, y] = [i * 92 - shift, top + ((i * 47 + shift) % 80)];
    const windows = times(4, (n) =>
      (n + i) % 3 ? path(light, `M${x + 22 + (n % 2) * 34} ${y + 16 + (n >> 1) * 40}h14v22h-14z`) : '',
    );
    return path(wall, `M${x} 900V${y}l46-42 20 18v-24h13v36l15 12V900z`) + windows;
  });
}

export const SCENES = {
  windmill: (p) =>
    disc(p.accent, 300, 610, 190) +
    hill(p.layers[0], 715, -50) +
    path(p.layers[2], 'M250 800l16-210 34-44 34 44 16 210z') +
    around(4, 300, 590, path(p.ink, 'M-3 0v-165h42v125H3V0z')) +
    disc(p.paper, 300, 590, 8) +
    land(p),
  ship: (p) =>
    disc(p.accent, 400, 570, 140) +
    wave(p.layers[0], 680, 30) +
    path(p.layers[2], 'M140 680h290l-50 75H185zM277 440h7v250h-7zM284 440l52 14-52 14z') +
    path(p.ink, 'M294 478q95 80 105 188H294zM267 495v171H160q75-70 107-171z') +
    sea(p),
  whale: (p) =>
    disc(p.accent, 300, 610, 185) +
    wave(p.layers[0], 690, 30) +
    path(
      p.ink,
      'M250 780q28-100 22-160-120-10-132-135 50 42 105 40 42 2 57 40 18-40 60-42 55 0 100-42-8 125-130 139-4 70 40 160z',
    ) +
    sea(p),
  city: (p) =>
    stars(p.ink) +
    disc(p.accent, 420, 520, 92) +
    houses(p.layers[1], p.layers[0], 590, 50) +
    houses(p.layers[2], p.accent, 670, 8),
  castle: (p) =>
    stars(p.ink) +
    disc(p.accent, 300, 590, 170) +
    hill(p.layers[0], 740, -40) +
    path(
      p.layers[2],
      'M185 800V610h-10l35-75 35 75h-10v40h30V540h-12l47-105 47 105h-12v130h30v-75h-10l33-70 33 70h-10v205z',
    ) +
    path(p.accent, 'M291 600v-26q9-20 18 0v26zM382 650v-20q6-14 12 0v20zM204 665v-20q6-14 12 0v20z') +
    land(p),
  peaks: (p) =>
    disc(p.accent, 430, 520, 85) +
    path(p.layers[0], 'M0 660l210-220 170 200 90-80 130 130v210H0z') +
    path(p.ink, 'M210 440l68 80-42-14-24 36-26-34-44 3z') +
    path(p.layers[1], 'M0 720l90-90 130 110 150-130 230 170v120H0z') +
    hill(p.layers[2], 785, 50),
  moor: (p) =>
    disc(p.accent, 250, 590, 160) +
    hill(p.layers[0], 700, -60) +
    path(
      p.layers[2],
      'M255 800q25-100 10-170l-55-70 62 50q10-60 50-115-25 65-22 110 50-50 125-62-85 35-122 97 50-15 110 0-70 0-115 30-5 60 12 130z',
    ) +
    times(4, (i) =>
      path(p.ink, `M${410 + ((i * 53) % 120)} ${440 + i * 26}q12-12 22 0 10-12 22 0-14-5-22 8-8-13-22-8z`),
    ) +
    land(p),
  flower: (p) =>
    path(p.layers[2], 'M296 600h8v220h-8z') +
    around(12, 300, 590, path(p.layers[0], 'M0 0q-62-105 0-180 62 75 0 180z')) +
    around(8, 300, 590, path(p.accent, 'M0 0q-55-70 0-125 55 55 0 125z')) +
    disc(p.paper, 300, 590, 38) +
    around(8, 300, 590, disc(p.layers[2], 0, 20, 5)) +
    hill(p.layers[2], 805, 24),
  clock: (p) =>
    land(p) +
    times(3, (i) => disc(p.layers[2 - i] ?? p.ink, 300, 610, 205 - i * 24)) +
    disc(p.paper, 300, 610, 135) +
    moved('rotate(-15 300 610)', around(12, 300, 610, path(p.ink, 'M-3-122h6v20h-6z'))) +
    path(p.accent, 'M292 610l8-100 8 100zM296 617l74 30-66-44z') +
    disc(p.accent, 300, 610, 13),
  lens: (p) =>
    houses(p.layers[1], p.layers[0], 690, 30) +
    ground(p, 800) +
    disc(p.accent, 270, 540, 115) +
    times(5, (i) => ring(p.paper, 270, 540 + i * 2, 14 + i * 17, 5)) +
    ring(p.ink, 270, 540, 115, 20) +
    moved('translate(270 540) rotate(-42)', path(p.ink, 'M-9 115H9v35h9v135q-18 16-36 0V150h9z')),
  balloon: (p) =>
    hill(p.layers[0], 745, -50) +
    land(p) +
    path(p.ink, 'M270 660h4l10 45h32l10-45h4l-10 45-4 28h-32l-4-28z') +
    times(3, (i) =>
      moved(
        `translate(300 0) scale(${1 - i * 0.36} 1)`,
        path(
          i % 2 ? p.ink : p.accent,
          'M-32 665C-70 615-120 585-120 520a120 115 0 0 1 240 0C120 585 70 615 32 665z',
        ),
      ),
    ),
  arches: (p) =>
    times(3, (i) =>
      path(
        p.layers[i] ?? p.ink,
        `M${100 + i * 38} 820V610a${200 - i * 38} ${200 - i * 38} 0 0 1 ${400 - i * 76} 0V820z`,
      ),
    ) +
    disc(p.accent, 300, 610, 62) +
    disc(p.layers[2], 326, 592, 54) +
    ground(p, 800) +
    times(3, (i) => path(p.layers[0], `M${240 - i * 24} ${740 + i * 22}h${120 + i * 48}v9H${240 - i * 24}z`)),
  chessboard: (p) =>
    disc(p.layers[0], 300, 590, 175) +
    ground(p, 720) +
    times(20, (i) =>
      (i + Math.floor(i / 10)) % 2
        ? path(p.ink, `M${(i % 10) * 60} ${720 + Math.floor(i / 10) * 40}h60v40h-60z`)
        : '',
    ) +
    path(
      p.accent,
      'M220 745q0-35 35-45 25-60 23-125h-28v-16h20l-30-85 38 35 22-55 22 55 38-35-30 85h20v16h-28q-2 65 23 125 35 10 35 45z',
    ) +
    disc(p.accent, 300, 446, 13),
} satisfies Record<string, (palette: Palette) => string>;
