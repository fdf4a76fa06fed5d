// Keeps a gesture from doing what the user did not mean. It runs before the wasm, so that it guards the opening page too.
{
  const SIDEWAYS_PIXELS = 8;
  /** @type {{ slider: HTMLInputElement, value: string, x: number, y: number } | undefined} */
  let undecided;

  // A finger that lands on a slider may be scrolling, so the slider holds still until the finger moves sideways.
  window.addEventListener("pointerdown", ({ target, pointerType, clientX, clientY }) => {
    const isSlider = target instanceof HTMLInputElement && target.type === "range";
    undecided = isSlider && pointerType === "touch" ? { slider: target, value: target.value, x: clientX, y: clientY } : undefined;
  }, true);
  window.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (undecided && Math.abs(clientX - undecided.x) > Math.max(SIDEWAYS_PIXELS, Math.abs(clientY - undecided.y))) undecided = undefined;
  }, true);
  window.addEventListener("input", (event) => {
    if (undecided?.slider !== event.target) return;
    undecided.slider.value = undecided.value;
    event.stopImmediatePropagation();
  }, true);

  // The first click of a double-click may slide another button under the pointer.
  window.addEventListener("click", (event) => {
    const isOnAButton = event.target instanceof Element && event.target.closest(":is(main, .notices) button");
    if (event.detail > 1 && isOnAButton) event.stopImmediatePropagation();
  }, true);

  // On a closed list, arrows and letters would load another example over the plan. Space or Enter opens it.
  window.addEventListener("keydown", (event) => {
    const isOnTheExamples = event.target instanceof Element && event.target.matches("[name=preset]");
    const isAShortcut = event.altKey || event.ctrlKey || event.metaKey;
    if (isOnTheExamples && !isAShortcut && /^(Arrow|Page|Home|End|\S$)/.test(event.key)) event.preventDefault();
  }, true);
}
