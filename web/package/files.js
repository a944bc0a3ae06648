// The files that the worker fetches. A bundler copies a file only if its name is spelt out like this.

const FILES = {
  "octello.wasmz": new URL("./octello.wasmz", import.meta.url),
  "6x6.weights": new URL("./6x6.weights", import.meta.url),
  "8x8.weights": new URL("./8x8.weights", import.meta.url),
  "10x10.weights": new URL("./10x10.weights", import.meta.url),
  "full.weights": new URL("./full.weights", import.meta.url),
  "fast.weights": new URL("./fast.weights", import.meta.url),
  "kids.weights": new URL("./kids.weights", import.meta.url),
  "four.weights": new URL("./four.weights", import.meta.url),
};

/**
 * The address of each file, by its name.
 * @param {string | URL} [assets] Their folder, if they have been moved.
 * @returns {Record<string, string>}
 */
export function locate(assets) {
  const folder = assets && new URL(assets, FILES["octello.wasmz"]).href.replace(/\/?$/, "/");
  return Object.fromEntries(Object.entries(FILES).map(([name, url]) => [name, folder ? folder + name : url.href]));
}
