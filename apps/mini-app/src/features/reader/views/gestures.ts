import type { Step } from './book-view';

/** In pixels. */
const [JITTER, SWIPE] = [10, 45];
/** The share of the screen's width, at each side, in which a tap turns the page. */
const EDGE = 0.3;
const WHEEL_PAUSE_MS = 180;

export interface Gestures {
  rightToLeft: boolean;
  /** Whether the tap was on something of its own, such as a link. */
  tapsOn(event: MouseEvent): boolean;
  tapMiddle(): void;
  turn(step: Step): void;
  /** Who acts on a drag: these gestures, the engine that slides pages under the finger, or the browser. */
  dragger(): 'gestures' | 'engine' | 'browser';
  zoom?(factor: number, x: number, y: number): void;
}

function isSelecting({ ownerDocument }: HTMLElement): boolean {
  return ownerDocument.getSelection()?.type === 'Range';
}

/** -1 on the left edge, 1 on the right, 0 between. */
function sideOf({ view, clientX }: MouseEvent): number {
  const frame = view === window ? null : view?.frameElement;
  const x = (clientX + (frame?.getBoundingClientRect().left ?? 0)) / innerWidth;
  return Number(x > 1 - EDGE) - Number(x < EDGE);
}

function watchTouches(target: HTMLElement, gestures: Gestures, turnTo: (side: number) => void): void {
  let start: Touch | undefined;
  let [hasMoved, spread] = [false, 0];
  const first = { capture: true, passive: false };

  target.addEventListener(
    'touchstart',
    ({ touches }) => {
      [start, hasMoved, spread] = [touches.length === 1 ? touches[0] : undefined, false, 0];
    },
    first,
  );
  target.addEventListener(
    'touchmove',
    (event) => {
      const [one, other] = event.touches;
      if (one && other && gestures.zoom) {
        event.preventDefault();
        const now = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
        if (spread)
          gestures.zoom(now / spread, (one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2);
        spread = now;
      }
      if (one && start)
        hasMoved ||= Math.hypot(one.screenX - start.screenX, one.screenY - start.screenY) > JITTER;
      // The engine would take an unsteady tap for a drag.
      if (!hasMoved || gestures.dragger() !== 'engine') event.stopImmediatePropagation();
    },
    first,
  );
  target.addEventListener(
    'touchend',
    (event) => {
      const [end] = event.changedTouches;
      if (!hasMoved || gestures.dragger() !== 'engine') event.stopImmediatePropagation();
      if (!start || !end || gestures.dragger() !== 'gestures' || isSelecting(target)) return;
      const [across, down] = [start.screenX - end.screenX, start.screenY - end.screenY];
      if (Math.abs(across) > Math.max(SWIPE, Math.abs(down))) turnTo(Math.sign(across));
    },
    first,
  );
}

/** Taps, swipes, pinches and the wheel, on the app's element or on the root of a book's page. */
export function watchGestures(target: HTMLElement, gestures: Gestures): void {
  const turnTo = (side: number): void => gestures.turn(side > 0 === gestures.rightToLeft ? -1 : 1);
  let [wasSelecting, lastWheel] = [false, -Infinity];

  watchTouches(target, gestures, turnTo);
  target.addEventListener('pointerdown', () => (wasSelecting = isSelecting(target)));
  // Quick clicks turn pages, and select no word.
  target.addEventListener(
    'mousedown',
    (event) => event.detail > 1 && sideOf(event) && event.preventDefault(),
  );
  target.addEventListener('click', (event) => {
    if ((event.target as Element).closest('audio, video, summary')) return;
    event.preventDefault();
    if (wasSelecting || isSelecting(target) || gestures.tapsOn(event)) return;
    if (sideOf(event)) turnTo(sideOf(event));
    else gestures.tapMiddle();
  });
  target.addEventListener(
    'wheel',
    (event) => {
      if (event.ctrlKey && gestures.zoom) {
        event.preventDefault();
        return gestures.zoom(event.deltaY < 0 ? 1.1 : 1 / 1.1, event.clientX, event.clientY);
      }
      if (event.ctrlKey || gestures.dragger() === 'browser') return;
      // One flick of a touchpad is a long run of events.
      const isNew = event.timeStamp - lastWheel > WHEEL_PAUSE_MS;
      lastWheel = event.timeStamp;
      if (!isNew) return;
      if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) turnTo(event.deltaX);
      else gestures.turn(event.deltaY < 0 ? -1 : 1);
    },
    { passive: false },
  );
}
