import { stored } from '../host/stored';
import { currentVisit } from './visit';

/** Pixels from the top of the page or, once inside an endless list, from its top as if it had one column. */
interface Place {
  pixels: number;
  inList: boolean;
}

const TOP: Place = { pixels: 0, inList: false };
const KEPT_VISITS = 50;

const store = stored('sessionStorage', 'places');
const places = new Map(JSON.parse(store.read() ?? '[]') as [visit: number, Place][]);

/** Where to scroll as soon as the page is long enough. Each step towards it makes a list load more. */
let wanted: Place | undefined;

function endlessList(): { top: number; columns: number } | null {
  const list = document.querySelector<HTMLElement>('main [data-columns]');
  return (
    list && { top: list.getBoundingClientRect().top + scrollY, columns: Number(list.dataset['columns']) }
  );
}

function save(): void {
  if (wanted) return;
  const list = endlessList();
  const inList = list !== null && scrollY > list.top;
  places.set(currentVisit().id, { pixels: inList ? (scrollY - list.top) * list.columns : scrollY, inList });
}

function approach(): void {
  if (!wanted) return;
  const list = wanted.inList ? endlessList() : { top: 0, columns: 1 };
  const y = list ? list.top + wanted.pixels / list.columns : 0;
  if (Math.abs(scrollY - y) >= 1) scrollTo(0, y);
  if (list && Math.abs(scrollY - y) < 1) wanted = undefined;
}

/** Scrolls to where the reader last was in this visit. */
export function restorePlace(): void {
  wanted = places.get(currentVisit().id) ?? TOP;
  approach();
}

/** For when the page starts over within a visit, as with a new filter. */
export function scrollToTop(): void {
  places.delete(currentVisit().id);
  restorePlace();
}

/** Keeps each visit's place through Back, a reload and a turn of the screen. Call once. */
export function keepPlaces(): void {
  history.scrollRestoration = 'manual';
  addEventListener('scroll', save);
  new ResizeObserver(approach).observe(document.body);
  for (const action of ['wheel', 'pointerdown', 'keydown']) {
    addEventListener(action, () => (wanted = undefined), { capture: true, passive: true });
  }
  const persist = (): void => store.write(JSON.stringify([...places].slice(-KEPT_VISITS)));
  addEventListener('pagehide', persist);
  document.addEventListener('visibilitychange', persist);
}
