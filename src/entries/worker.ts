// `headsign/worker`: the pool's worker script. Outside a worker it does nothing.
import { serveParent } from '../pool/worker-main.ts';

serveParent();
