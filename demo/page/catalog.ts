// Derives algorithm lists, display names and colours from the `algorithms` table.
import { type Algorithm, type AlgorithmId, algorithms } from 'headsign';

export type AlgorithmRow = Algorithm<AlgorithmId>;

export const rows: readonly AlgorithmRow[] = Object.values(algorithms);
export const families = [...new Set(rows.map(({ family }) => family))];

const HYBRID_SUFFIX = '+ed25519';

export const isHybrid = (id: AlgorithmId) => id.endsWith(HYBRID_SUFFIX);
export const getBaseId = (id: AlgorithmId) => id.replace(HYBRID_SUFFIX, '') as AlgorithmId;
export const buildAlgorithmId = (id: AlgorithmId, includesEd25519: boolean) =>
  `${getBaseId(id)}${includesEd25519 ? HYBRID_SUFFIX : ''}` as AlgorithmId;

/** Whether docs/choosing.md recommends another variant of this parameter set instead. */
export const isDiscouraged = ({ id }: AlgorithmRow) =>
  /^rainier3-|^mqom3-.*-ct$|^mirith-(?!hypercube)/.test(id);

const FAMILIES: Record<string, readonly [name: string, description: string]> = {
  mirith: ['MiRitH', 'Based on MinRank: finding a matrix of low rank. The main scheme here.'],
  mqom: ['MQOM', 'Based on quadratic equations. The smallest here, and in NIST’s third round.'],
  faest: ['FAEST', 'Based on AES, or on Rijndael in the em sets. In NIST’s third round.'],
  mesquite: ['Mesquite', 'Based on quadratic equations. An older design than MQOM, and larger.'],
  sofia: ['SOFIA', 'Based on quadratic equations. Large, with a proof against quantum attackers.'],
  rainier: ['Rainier', 'Based on RAIN, a recent cipher designed for signatures.'],
  banquet: ['Banquet', 'Based on AES or a variant. FAEST’s predecessor, in a format of our own.'],
};

export const getFamilyName = (family: string) => FAMILIES[family]?.[0] ?? family;
export const getFamilyDescription = (family: string) => FAMILIES[family]?.[1];

/** The number of `--series-` colours in styles/theme.css. */
const SERIES_COLOR_COUNT = 8;

export const getFamilyColor = (family: string) =>
  `var(--series-${families.indexOf(family) % SERIES_COLOR_COUNT})`;
