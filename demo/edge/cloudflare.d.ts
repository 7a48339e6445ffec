// Declares the subset of workerd's API that this example uses. `wrangler types` generates the
// complete declarations.
declare module 'cloudflare:workers' {
  export class DurableObject {
    protected ctx: {
      storage: {
        getAlarm(): Promise<number | null>;
        setAlarm(time: number): Promise<void>;
        deleteAll(): Promise<void>;
      };
    };
  }
}
