// Runs before the first paint. The HTML holds the opening page's answers, which a link's visitor must never see.
{
  const root = document.documentElement;
  const hideOpeningPage = () => root.toggleAttribute("data-linked", location.hash.length > 1);
  hideOpeningPage();
  addEventListener("popstate", hideOpeningPage);
  // Whatever is typed before the wasm is live is picked up from these marks.
  addEventListener("input", ({ target }) => {
    if (!root.hasAttribute("data-live") && target instanceof Element) target.toggleAttribute("data-early", true);
  });
  if (typeof WebAssembly !== "object") root.setAttribute("data-fault", "no-wasm");
}
