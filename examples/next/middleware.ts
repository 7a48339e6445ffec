// Next.js runs middleware.ts in the edge runtime. Renamed to proxy.ts, it runs in Node.
import { authenticate } from './auth';

export const config = { matcher: '/api/:path*' };

export default async function requireToken(request: Request) {
  const result = await authenticate(request);
  return result instanceof Response ? result : undefined;
}
