import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import type { AlgorithmMetadata } from './metadata.ts';

interface FamilyModule {
  getMetadata(id: string): AlgorithmMetadata;
}

// Each generated file in parameters/ has a module of the same name in this directory.
const familyModules = new Map<string, FamilyModule>();
for (const name of readdirSync(new URL('parameters', import.meta.url))) {
  const url = new URL(name, import.meta.url).href;
  familyModules.set(basename(name, '.ts'), (await import(/* @vite-ignore */ url)) as FamilyModule);
}

export const getMetadata = ({ id, family }: { id: string; family: string }): AlgorithmMetadata =>
  familyModules.get(family)!.getMetadata(id);
