// scripts/package/worker-script.ts writes this module while bundling, from entries/worker.ts.
declare module 'worker:source' {
  const source: string;
  export default source;
}
