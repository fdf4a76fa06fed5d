// Turns what Trunk built into the site: the opening page prerendered, scripts inlined under a content security
// policy, each program's files named by their content, and a service worker that lists them all.
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { transformSync } from "esbuild";

/** @type {(path: string) => string} */
const read = (path) => readFileSync(path, "utf8");
/** @type {(code: string, loader?: "js" | "css") => string} */
const minified = (code, loader = "js") => transformSync(code, { loader, minify: true }).code.trim();
/** @type {(content: string | Buffer, encoding: "hex" | "base64") => string} */
const hash = (content, encoding) => createHash("sha256").update(content).digest(encoding);

/**
 * @param {string} template
 * @param {Record<string, string>} values
 * @returns {string}
 */
function filled(template, values) {
  return template.replace(/\{\{(\w+)\}\}/g, (_, name) => values[name]);
}

/** @type {(name: string, content: string | Buffer, extension: string) => string} */
function namedByContent(name, content, extension) {
  const file = `${name}-${hash(content, "hex").slice(0, 16)}.${extension}`;
  writeFileSync(`dist/${file}`, content);
  return file;
}

/** @type {(file: string) => Buffer} */
function taken(file) {
  const content = readFileSync(`dist/${file}`);
  rmSync(`dist/${file}`);
  return content;
}

/** Those that hold the page. All but the first are also workers, each for some of what `parsers` can do. */
const PAGES = ["app", "tabs", "cluster", "practice"];
const bindings = Object.fromEntries([...PAGES, "parsers", "codecs"].map((name) => [name, String(taken(`${name}.js`))]));
/** @type {(name: string) => string} Every program's bindings have the same name, so each gets a scope. */
const scoped = (name) => `() => { ${bindings[name]}\nreturn wasm_bindgen; }`;
const programs = Object.fromEntries(Object.keys(bindings).map((name) => [name, { wasm: namedByContent(name, taken(`${name}_bg.wasm`), "wasm"), script: "" }]));
for (const name of [...PAGES.slice(1), "parsers"]) {
  const codecs = name === "parsers" ? `const codecs = (${scoped("codecs")})();` : "";
  programs[name].script = namedByContent(name, minified([bindings[name], codecs, read("static/worker-start.js")].join("\n")), "js");
}
// At the foot of the page, they arrive while the line would be idle, waiting for the first bytes of wasm.
const ofPages = minified(`self.pageBindings = { ${PAGES.map((name) => `${name}: ${scoped(name)}`)} };`);

const sources = ["before-paint", "programs", "guards"].map((name) => read(`static/${name}.js`)).join("\n");
const sheets = ["tokens", "base", "layout", "fields", "tables", "blocks", "schema", "charts", "failure", "practice", "print", "order"];
const styles = minified(sheets.map((name) => read(`static/styles/${name}.css`)).join("\n"), "css");
// Trunk's own start-up script and preloads give way to ones that can report a failure.
const page = read("dist/index.html").replace(/<script type="module">.*?<\/script>|<link rel="(module)?preload".*?>/gs, "");
const opening = readFileSync(0, "utf8");
// Link previews want a whole address, which only the publisher knows.
const address = process.env.SITE_ADDRESS?.replace(/\/?$/, "/") ?? "";
const release = hash([page, opening, address, sources, ofPages, styles, JSON.stringify(programs)].join(), "hex").slice(0, 16);
const script = minified(filled(sources, { programs: JSON.stringify(programs), release }));

/** @type {(code: string) => string} */
const allowed = (code) => `'sha256-${hash(code, "base64")}'`;
const policy = `default-src 'self'; script-src 'self' 'wasm-unsafe-eval' ${allowed(script)} ${allowed(ofPages)}; style-src ${allowed(styles)}; base-uri 'none'; form-action 'none'; object-src 'none'`;
const head = `<script>${script}</script><style>${styles}</style>`;
writeFileSync("dist/index.html", filled(page, { policy, release, address, opening }).replace("<!-- head -->", () => head).replace("<!-- bindings -->", () => `<script>${ofPages}</script>`));

const kept = readdirSync("dist").filter((name) => !["index.html", "preview.png"].includes(name));
const files = JSON.stringify(Object.fromEntries(kept.map((name) => [name, `sha256-${hash(readFileSync(`dist/${name}`), "base64")}`])));
writeFileSync("dist/service-worker.js", minified(filled(read("static/service-worker.js"), { release, files })));
