// Obtains Node's built-in modules at run time, so that no bundler has to resolve an import.

export interface NodeEmitter {
  on(event: string, listener: (value: never) => void): unknown;
}

export interface Port {
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
}

interface Builtins {
  crypto: {
    getHashes(): string[];
    hash(name: string, bytes: Uint8Array, encoding: 'buffer'): Uint8Array;
    createHash(
      name: string,
      options: { outputLength: number },
    ): { update(bytes: Uint8Array): unknown; digest(): Uint8Array };
  };
  worker_threads: {
    Worker: new (source: string, options: { eval: true; execArgv: string[] }) => unknown;
    MessageChannel: typeof MessageChannel;
    parentPort: (Port & NodeEmitter) | null;
  };
}

interface Host {
  process?: { getBuiltinModule?(name: string): unknown };
}

export function getNodeBuiltin<Name extends keyof Builtins>(name: Name) {
  return (globalThis as Host).process?.getBuiltinModule?.(name) as Builtins[Name] | undefined;
}
