// Lists every family. The modules are imported on first use, so a bundler can emit a chunk for
// each.
import {
  HeadsignError,
  type WithHybrids,
  type Modules,
  type Table,
  createFamily,
} from '../core.ts';
import type { Build } from '../types.ts';
import { banquet, type Id as BanquetId } from './banquet.ts';
import { faest, type Id as FaestId } from './faest.ts';
import { mesquite, type Id as MesquiteId } from './mesquite.ts';
import { mirith, type Id as MirithId } from './mirith.ts';
import { mqom, type Id as MqomId } from './mqom.ts';
import { rainier, type Id as RainierId } from './rainier.ts';
import { sofia, type Id as SofiaId } from './sofia.ts';

function createLazyFamily<Id extends string>(
  table: Table<Id>,
  load: () => Promise<{ default: Modules }>,
) {
  const createSource = (build: Build) => async () => {
    const modules = await load().catch((cause: unknown) => {
      const { family } = table.algorithms[0]!;
      throw new HeadsignError(
        'WASM_UNAVAILABLE',
        `Cannot load the chunk with ${family}'s modules; import headsign/${family}, which includes them`,
        { cause },
      );
    });
    return modules.default[build]();
  };
  return createFamily(table, { simd: createSource('simd'), scalar: createSource('scalar') });
}

/** The families of `headsign`, `hazmat` and the pool, in the order of the `algorithms` table. */
export const families = [
  createLazyFamily(mirith, () => import('wasm:mirith')),
  createLazyFamily(mesquite, () => import('wasm:mesquite')),
  createLazyFamily(sofia, () => import('wasm:sofia')),
  createLazyFamily(rainier, () => import('wasm:rainier')),
  createLazyFamily(banquet, () => import('wasm:banquet')),
  createLazyFamily(mqom, () => import('wasm:mqom')),
  createLazyFamily(faest, () => import('wasm:faest')),
];

/** The id of any algorithm. An id names one byte format permanently. */
export type AlgorithmId = WithHybrids<
  MirithId | MesquiteId | SofiaId | RainierId | BanquetId | MqomId | FaestId
>;
