// Runs before the first paint. The HTML holds the opening page's answers, which a link's visitor must never see.
{
  const root = document.documentElement;
  // The page leaves its last keystrokes here when it is reloaded before they reach the address.
  try {
    const unwritten = sessionStorage.getItem("ringsize.unwritten");
    sessionStorage.removeItem("ringsize.unwritten");
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (unwritten && arrival.type === "reload") history.replaceState(history.state, "", `#${unwritten}`);
  } catch {
    // A browser may refuse storage, and the page works without it.
  }
  const hideOpeningPage = () => root.toggleAttribute("data-linked", location.hash.length > 1);
  hideOpeningPage();
  addEventListener("popstate", hideOpeningPage);
  // Whatever is typed before the wasm is live is picked up from these marks.
  addEventListener("input", ({ target }) => {
    if (!root.hasAttribute("data-live") && target instanceof Element) target.toggleAttribute("data-early", true);
  });
  if (typeof WebAssembly !== "object") root.setAttribute("data-fault", "no-wasm");
}
