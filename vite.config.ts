import { defineConfig, type Plugin } from "vite";

// CodeMirror writes a <style> element, hence 'unsafe-inline' for styles alone.
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  "connect-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** In the page itself, so that it holds on any file host. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: (html) =>
    html.replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}">$&`),
};

export default defineConfig({
  root: "www",
  base: "./",
  cacheDir: "../build/vite",
  plugins: [contentSecurityPolicy],
  worker: { format: "es" },
  build: {
    outDir: "../dist/site",
    emptyOutDir: true,
    // The themes rely on light-dark(), which older targets would rewrite.
    target: ["chrome123", "firefox125", "safari17.5"],
    modulePreload: { polyfill: false },
  },
});
