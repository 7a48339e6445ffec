// scripts/package/wasm-modules.ts writes these modules while bundling, from wasm/<family>-*.wasm.
declare module 'wasm:*' {
  const modules: import('./keys/family.ts').Modules;
  export default modules;
}
