/** The page lays itself out a few frames after a change, so whatever measures it must wait here first. */

/** In the page: resolves once fonts are loaded, animations are over, and nothing has moved for two frames. */
export async function untilSteady() {
  const giveUpAt = Date.now() + 60_000;
  const isMoving = (animation) =>
    animation.playState === 'running' && animation.effect.getComputedTiming().endTime < Infinity;
  const boxes = () =>
    [...document.querySelectorAll('body :not(svg *)')]
      .map((element) => element.getBoundingClientRect())
      .map(({ x, y, width, height }) => [x, y, width, height])
      .join();
  await document.fonts.ready;
  // One still frame is too few: a ResizeObserver may have left its work to the next.
  for (let stillFrames = 0, before; stillFrames < 2;) {
    await new Promise(requestAnimationFrame);
    const now = boxes();
    stillFrames = now === before && !document.getAnimations().some(isMoving) ? stillFrames + 1 : 0;
    before = now;
    if (Date.now() > giveUpAt) throw new Error('the page never stands still');
  }
}

export const steady = (page) => page.evaluate(untilSteady);

export async function resize(page, viewport) {
  await page.setViewportSize(viewport);
  await page.waitForFunction(({ width, height }) => innerWidth === width && innerHeight === height, viewport);
  await steady(page);
}

/** Where these are, once they are in sight and the page stands still. */
export async function boxesOf(...locators) {
  for (const locator of locators) await locator.waitFor();
  await steady(locators[0].page());
  return Promise.all(locators.map((locator) => locator.boundingBox()));
}

export const boxOf = async (locator) => (await boxesOf(locator))[0];

/**
 * Keeps what the page shows only in passing, such as a toast, however slow the machine is: timeouts of a second or
 * more that are set from now on don't run until the returned function is called.
 */
export async function holdTimeouts(page) {
  const release = await page.evaluateHandle(() => {
    const { setTimeout: realSet, clearTimeout: realClear } = window;
    const held = new Map();
    window.setTimeout = (work, ms) => {
      if (!(ms >= 1000)) return realSet(work, ms);
      const id = realSet(() => {});
      held.set(id, work);
      return id;
    };
    window.clearTimeout = (id) => held.delete(id) || realClear(id);
    return () => {
      Object.assign(window, { setTimeout: realSet, clearTimeout: realClear });
      for (const work of held.values()) work();
    };
  });
  return () => release.evaluate((run) => run());
}
