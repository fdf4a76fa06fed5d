// Turns what Trunk built into the site: the opening page prerendered, scripts inlined under a content security
// policy, the worker's files named by their content, and a service worker that lists them all.
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { transformSync } from "esbuild";

/** @type {(path: string) => string} */
const read = (path) => readFileSync(path, "utf8");
/** @type {(code: string, loader?: "js" | "css") => string} */
const minified = (code, loader = "js") => transformSync(code, { loader, minify: true }).code.trim();
/** @type {(content: string | Buffer, encoding: "hex" | "base64") => string} */
const hash = (content, encoding) => createHash("sha256").update(content).digest(encoding);
/** @type {(pattern: RegExp) => string} */
const built = (pattern) => `./${readdirSync("dist").find((name) => pattern.test(name))}`;

/**
 * @param {string} template
 * @param {Record<string, string>} values
 * @returns {string}
 */
function filled(template, values) {
  return template.replace(/\{\{(\w+)\}\}/g, (_, name) => values[name]);
}

/**
 * Names a program's wasm by its content, and takes its bindings out of the site.
 * @param {string} program
 * @returns {{ wasm: string, code: string }}
 */
function taken(program) {
  const wasm = `./${program}-${hash(readFileSync(`dist/${program}_bg.wasm`), "hex").slice(0, 16)}.wasm`;
  const code = read(`dist/${program}.js`);
  renameSync(`dist/${program}_bg.wasm`, `dist/${wasm}`);
  rmSync(`dist/${program}.js`);
  return { wasm, code };
}

/** @returns {string} The name of the script that starts the worker. */
function nameWorkerByContent() {
  const [worker, codecs] = [taken("worker"), taken("codecs")];
  const start = filled(read("static/worker-start.js"), { wasm: worker.wasm, codecs: codecs.wasm });
  const script = minified(`${worker.code}\nconst codecs = (() => { ${codecs.code}\nreturn wasm_bindgen; })();\n${start}`);
  const name = `./worker-${hash(script, "hex").slice(0, 16)}.js`;
  writeFileSync(`dist/${name}`, script);
  return name;
}

const [bindings, wasm] = [built(/^app-.*\.js$/), built(/^app-.*\.wasm$/)];
writeFileSync(`dist/${bindings}`, minified(read(`dist/${bindings}`)));

const scripts = [read("static/guards.js") + read("static/before-paint.js"), filled(read("static/start.js"), { bindings, wasm })].map((code) => minified(code));
const sheets = ["tokens", "base", "layout", "fields", "tables", "blocks", "schema", "charts", "failure", "practice", "print", "order"];
const styles = minified(sheets.map((name) => read(`static/styles/${name}.css`)).join("\n"), "css");
/** @type {(code: string) => string} */
const allowed = (code) => `'sha256-${hash(code, "base64")}'`;
const policy = `default-src 'self'; script-src 'self' 'wasm-unsafe-eval' ${scripts.map(allowed).join(" ")}; style-src ${allowed(styles)}; base-uri 'none'; form-action 'none'; object-src 'none'`;

// Trunk's own start-up script and preloads give way to ones that can report a failure.
const page = read("dist/index.html").replace(/<script type="module">.*?<\/script>|<link rel="(module)?preload".*?>/gs, "");
const head = `<link rel="preload" href="${wasm}" as="fetch" type="application/wasm" crossorigin /><link rel="modulepreload" href="${bindings}" />
    <script>${scripts[0]}</script><style>${styles}</style>`;
const html = filled(page.replace("<!-- head -->", () => head).replace("<!-- start -->", () => `<script>${scripts[1]}</script>`), {
  policy,
  worker: nameWorkerByContent(),
  // Link previews want a whole address, which only the publisher knows.
  address: process.env.SITE_ADDRESS?.replace(/\/?$/, "/") ?? "",
  opening: readFileSync(0, "utf8"),
});
writeFileSync("dist/index.html", html);

const files = ["./", ...readdirSync("dist").filter((name) => !["index.html", "preview.png"].includes(name))];
const release = { release: hash(html, "hex").slice(0, 16), files: files.join('", "') };
writeFileSync("dist/service-worker.js", minified(filled(read("static/service-worker.js"), release)));
