// Fetches the wasm programs, each once, and runs them as the page and as its workers. It runs from the page's head, so
// that what a link needs is asked for at the first moment. The site build fills in the names.
{
  /** @type {Record<string, { script: string, wasm: string }>} */
  const PROGRAMS = JSON.parse('{{programs}}');
  const CACHE = `ringsize ${new URL("./", location.href).href} {{release}}`;
  const STALLED_MILLISECONDS = 10_000;
  const root = document.documentElement;

  /** @type {Map<string, Promise<WebAssembly.Module>>} */
  const modules = new Map();
  /** @type {Map<string, Promise<Worker>>} */
  const workers = new Map();

  /**
   * Keeps a promise, unless it fails.
   * @type {<T>(kept: Map<string, Promise<T>>, name: string, make: () => Promise<T>) => Promise<T>}
   */
  const once = (kept, name, make) => {
    const promise = kept.get(name) ?? make();
    kept.set(name, promise);
    promise.catch(() => kept.delete(name));
    return promise;
  };

  /**
   * Gives up if no bytes come for a while. A file that compiles is whole, and goes into the offline copy.
   * @type {(url: string, cache: RequestCache) => Promise<WebAssembly.Module>}
   */
  const download = async (url, cache) => {
    const stop = new AbortController();
    let timer = setTimeout(() => stop.abort(), STALLED_MILLISECONDS);
    /** @type {TransformStream<Uint8Array, Uint8Array>} */
    const watch = new TransformStream({
      transform(chunk, stream) {
        clearTimeout(timer);
        timer = setTimeout(() => stop.abort(), STALLED_MILLISECONDS);
        stream.enqueue(chunk);
      },
    });
    const { body } = await fetch(url, { cache, signal: stop.signal });
    const response = new Response(body?.pipeThrough(watch), { headers: { "content-type": "application/wasm" } });
    const module = await WebAssembly.compileStreaming(response.clone());
    clearTimeout(timer);
    // Where storage is refused, the site simply needs a connection.
    if (!navigator.serviceWorker?.controller) self.caches?.open(CACHE).then((files) => files.put(url, response)).catch(() => {});
    return module;
  };

  // The browser's own cache may hold a file that was cut short.
  /** @type {(name: string) => Promise<WebAssembly.Module>} */
  const compiled = (name) => once(modules, name, () => download(PROGRAMS[name].wasm, "default").catch((error) => {
    if (error instanceof WebAssembly.CompileError) return download(PROGRAMS[name].wasm, "reload");
    throw error;
  }));

  /** @type {(worker: Worker, message: object) => Promise<Uint8Array | undefined>} */
  const exchange = (worker, message) => new Promise((resolve, reject) => {
    [worker.onmessage, worker.onerror] = [({ data }) => resolve(data), reject];
    worker.postMessage(message);
  });

  /** @type {(name: string) => Promise<Worker>} */
  const started = (name) => once(workers, name, async () => {
    const worker = new Worker(PROGRAMS[name].script);
    /** @type {Promise<never>} */
    const failure = new Promise((_, reject) => (worker.onerror = reject));
    try {
      const module = await Promise.race([compiled(name), failure]);
      const stall = new Promise((_, reject) => setTimeout(reject, STALLED_MILLISECONDS));
      await Promise.race([exchange(worker, { module }), stall]);
      return worker;
    } catch (error) {
      worker.terminate();
      throw error;
    }
  });

  self.askWorker = async (name, request, text, isASample, then) => {
    let worker;
    try {
      worker = await started(name);
      // Without the compressors a sample is still measured by LZ4, and the next one tries again.
      const compressors = isASample ? await compiled("codecs").catch(() => undefined) : undefined;
      then(await exchange(worker, { request, text, compressors }));
    } catch {
      worker?.terminate();
      workers.delete(name);
      then(undefined);
    }
  };

  // Someone who is about to paste should not then wait for the parsers.
  for (const type of ["focusin", "dragenter"]) {
    addEventListener(type, ({ target }) => target instanceof HTMLTextAreaElement && started("parsers").catch(() => {}));
  }

  // It waits for the downloads that someone is waiting for.
  const keepOffline = () => setTimeout(async () => {
    await Promise.allSettled(modules.values());
    navigator.serviceWorker?.register("service-worker.js").catch(() => {});
  }, 1_500);

  /** @type {(name: string) => Promise<void>} */
  const showPage = async (name) => {
    const isParsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    const [module] = await Promise.all([compiled(name), isParsed]);
    const bindings = pageBindings[name]();
    await bindings({ module_or_path: module });
    bindings.showPage();
  };

  /** @type {Record<string, string>} Only a guess at what `Program::for_job` will say, since a wrong one costs no more than time. */
  const WORKERS = { schema: "parsers", benchmark: "parsers", describe: "parsers", cluster: "cluster", practice: "practice", help: "practice" };
  const link = new URLSearchParams(location.hash.slice(1));
  const place = [link.get("view"), link.get("tab")].find((name) => name && !["plan", "overview"].includes(name));
  const worker = place && (Object.hasOwn(WORKERS, place) ? WORKERS[place] : "tabs");
  // The other workers hold the page too.
  const page = worker && worker !== "parsers" ? worker : "app";
  if (!root.hasAttribute("data-fault")) {
    showPage(page).then(keepOffline, () => root.hasAttribute("data-fault") || root.setAttribute("data-fault", "not-loaded"));
    // Over a network the parsers wait for the page, so that its answers come first. A failure shows when the page asks again.
    const turn = worker === page || navigator.serviceWorker?.controller ? Promise.resolve() : compiled(page);
    if (worker) turn.then(() => started(worker)).catch(() => {});
  }
}
