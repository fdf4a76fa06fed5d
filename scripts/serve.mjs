// A static server with gzip, for `make run`, the browser tests and the benchmark.
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import compression from "compression";
import sirv from "sirv";

/**
 * Serves `folder` on loopback, under `base`.
 * @param {string} folder
 * @param {number} port 0 takes any free one.
 * @param {string} base
 * @returns {Promise<{ address: string, close: () => void }>}
 */
export function serve(folder, port = 0, base = "/") {
  const gzip = /** @type {import("sirv").RequestHandler} */ (/** @type {unknown} */ (compression({ filter: () => true })));
  const files = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(base)) {
      response.writeHead(404).end();
      return;
    }
    request.url = request.url.slice(base.length - 1);
    request.headers["accept-encoding"] = request.headers["accept-encoding"]?.includes("gzip") ? "gzip" : "";
    gzip(request, response, () => files(request, response));
  });
  const close = () => server.close().closeAllConnections();
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ address: `http://127.0.0.1:${bound.port}${base}`, close });
    });
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [folder, port, base] = process.argv.slice(2);
  const { address } = await serve(folder, Number(port), base);
  console.log(`Ringsize is at ${address}`);
}
