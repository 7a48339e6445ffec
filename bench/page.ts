// The benchmark script that is bundled with the built package, for a browser or Node. Each
// evaluation is a new package instance.
import * as headsign from 'headsign';
import * as hazmat from 'headsign/hazmat';
import { interceptInstances, type Job, timeApi, timePermutation } from './api.ts';
import type { Samples } from './sample.ts';

export async function measureJob(
  job: Job,
  forceScalar: boolean,
  kernelModule?: number[],
): Promise<Samples> {
  const originalProperties = Object.getOwnPropertyDescriptors(WebAssembly);
  try {
    interceptInstances();
    if (forceScalar) WebAssembly.validate = () => false;
    const samples = await timeApi(headsign, hazmat, job);
    if (!kernelModule) return samples;
    return { ...samples, permutation: await timePermutation(kernelModule) };
  } finally {
    Object.defineProperties(WebAssembly, originalProperties);
  }
}
