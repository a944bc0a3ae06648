// The entry for development servers. Vite moves a package whose entry ends in .js into its cache,
// and before version 8 leaves the worker and the weights behind. It serves any other in place.

export * from "./octello.js";
