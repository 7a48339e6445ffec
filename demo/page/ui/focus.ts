// Manages the keyboard focus and the scroll position as the page changes.

/** The elements of `activeSection` that have had the focus, oldest first. */
let focusHistory: HTMLElement[] = [];
let activeSection: HTMLElement | null = null;

const isFocusable = (element: HTMLElement) => element.isConnected && !element.matches(':disabled');

/**
 * When the focused control in `root` is removed or disabled, focuses the previously focused
 * control.
 */
export function restoreFocusOnRemoval(root: HTMLElement): void {
  root.addEventListener('focusin', (event) => {
    const target = event.target as HTMLElement;
    const section = target.closest('section');
    const previousHistory = section === activeSection ? focusHistory : [];
    focusHistory = [
      ...previousHistory.filter((element) => element !== target && element.isConnected),
      target,
    ];
    activeSection = section;
  });
  new MutationObserver(() => {
    const last = focusHistory.at(-1);
    if (last && !isFocusable(last))
      (focusHistory.findLast(isFocusable) ?? activeSection)?.focus({ preventScroll: true });
  }).observe(root, { subtree: true, childList: true, attributeFilter: ['disabled'] });
}

/** Scrolls `element` into view, if it is in the active section and its card is in the viewport. */
export function scrollToUpdate(element: HTMLElement): void {
  if (!activeSection?.contains(element)) return;
  const { top, bottom } = (element.closest('.card') ?? activeSection).getBoundingClientRect();
  if (bottom > 0 && top < innerHeight) element.scrollIntoView({ block: 'nearest' });
}

/**
 * Scrolls to the section in the URL's fragment, which is rendered after the browser's own fragment
 * navigation. Content above the section loads later, so each resize of `root` repeats the scroll
 * until the first user input.
 */
export function scrollToFragment(root: HTMLElement): void {
  const target = document.getElementById(location.hash.slice(1));
  if (!target) return;
  const observer = new ResizeObserver(() => target.scrollIntoView({ behavior: 'instant' }));
  observer.observe(root);
  target.focus({ preventScroll: true });
  for (const type of ['pointerdown', 'keydown', 'wheel', 'drop', 'hashchange']) {
    addEventListener(type, () => observer.disconnect(), { once: true, passive: true });
  }
}
