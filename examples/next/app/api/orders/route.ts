// A route takes its user from the token, and never from a header that the middleware adds.
import { authenticate } from '../../../auth';

export async function GET(request: Request) {
  const claims = await authenticate(request);
  return claims instanceof Response ? claims : Response.json({ user: claims.sub, orders: [] });
}
