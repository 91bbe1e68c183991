const SOON_MS = 400;
/** In pixels: how far apart the two halves of a double tap can land. A mouse stays still. */
const FINGER = 24;

const CONTROLS = 'a, button, label, dialog, input[type=checkbox], input[type=radio]';

/**
 * The second half of a double click does nothing, anywhere in the app. By then the first has done its work,
 * and the next row's button, or the answer to a question, may have slid under the pointer.
 * Inside an element with `data-repeats`, such as a page-turning button, every click counts.
 */
export function ignoreDoubleClicks(): void {
  let lastClick: MouseEvent | undefined;
  let pressedAgain = false;

  // A click's `detail` counts a mouse's presses on one element. Taps, and a page that moved, need timing.
  function notePress({ timeStamp, clientX, clientY, pointerType, target }: PointerEvent): void {
    if (!lastClick) return;
    const distance = Math.hypot(clientX - lastClick.clientX, clientY - lastClick.clientY);
    const sameSpot =
      pointerType === 'mouse' ? distance < 2 && target !== lastClick.target : distance < FINGER;
    pressedAgain = sameSpot && timeStamp - lastClick.timeStamp < SOON_MS;
  }

  function filterClick(event: MouseEvent): void {
    const byKeyboard = event.detail === 0;
    if (byKeyboard) return;
    lastClick = event;
    const target = event.target as Element;
    if ((event.detail > 1 || pressedAgain) && target.closest(CONTROLS) && !target.closest('[data-repeats]')) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  addEventListener('pointerdown', notePress, true);
  addEventListener('click', filterClick, true);
}
