// Starts the page, and once it is live, keeps a copy for use offline. The site build fills in the names.
{
  const root = document.documentElement;
  const start = async () => {
    const bindings = "{{bindings}}";
    await (await import(bindings)).default({ module_or_path: "{{wasm}}" });
  };
  // Where this is refused, the site simply needs a connection.
  const keepOffline = () => setTimeout(() => navigator.serviceWorker?.register("service-worker.js").catch(() => {}), 1_000);
  if (!root.hasAttribute("data-fault")) {
    start().then(keepOffline, () => root.hasAttribute("data-fault") || root.setAttribute("data-fault", "not-loaded"));
  }
}
