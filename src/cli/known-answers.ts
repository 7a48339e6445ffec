// Implements `headsign kat`, which generates and checks known-answer test files.
import * as hazmat from '../entries/hazmat.ts';
import { type AlgorithmId, selectedBuild } from '../entries/index.ts';
import { checkRsp, formatCheckResult } from '../kat/check.ts';
import { generateRspChunks, MAX_RECORDS, parseRecordCount } from '../kat/generate.ts';
import { MAX_RSP_BYTES, parseRsp } from '../kat/rsp.ts';
import {
  type AlgorithmInfo,
  findAlgorithm,
  isHybrid,
  NON_HYBRID_ALGORITHMS,
} from './algorithms.ts';
import {
  type Arguments,
  getFileOperands,
  getRequiredOption,
  rejectConflictingOptions,
  rejectOperands,
} from './command.ts';
import { createValueError, describeError, withFileContext } from './errors.ts';
import { combineStatuses, EXIT_ERROR, EXIT_INVALID, EXIT_SUCCESS } from './exit-status.ts';
import { readBoundedFile, rejectRepeatedStreams } from './input.ts';
import { printDiagnostic, printLines, reportOutputError, writeStandardOutput } from './terminal.ts';

async function resolveAlgorithm(id: string): Promise<AlgorithmInfo> {
  if (isHybrid(id)) throw createValueError('--algorithm', 'a non-hybrid id', id);
  // For an unknown `id`, `hazmat.keygen` throws an error that suggests the nearest id.
  if (!findAlgorithm(id)) await hazmat.keygen(id as AlgorithmId, new Uint8Array(0));
  return findAlgorithm(id)!;
}

async function printRsp(args: Arguments): Promise<number> {
  rejectOperands(args, 'pass --check to check a file');
  const algorithm = await resolveAlgorithm(getRequiredOption(args, 'algorithm'));
  const recordCount = parseRecordCount(args.options.get('count') ?? String(MAX_RECORDS));
  const signer = { hazmat, algorithm, build: selectedBuild() };
  for await (const chunk of generateRspChunks(signer, recordCount)) {
    try {
      await writeStandardOutput(chunk);
    } catch (error) {
      reportOutputError(error);
      break;
    }
  }
  return EXIT_SUCCESS;
}

async function checkRspFiles(args: Arguments): Promise<number> {
  rejectConflictingOptions(args, 'check', 'count');
  const paths = getFileOperands(args);
  rejectRepeatedStreams(paths);
  const id = args.options.get('algorithm');
  const algorithms = id === undefined ? NON_HYBRID_ALGORITHMS : [await resolveAlgorithm(id)];
  const statuses = [];
  for (const path of paths) {
    try {
      const file = await readBoundedFile(path, MAX_RSP_BYTES, parseRsp);
      const result = await withFileContext(path, () =>
        checkRsp(file, algorithms, { hazmat, build: selectedBuild() }),
      );
      printLines((paths.length > 1 ? `${path}: ` : '') + formatCheckResult(result, file));
      statuses.push(result.difference ? EXIT_INVALID : EXIT_SUCCESS);
    } catch (error) {
      printDiagnostic(describeError(error));
      statuses.push(EXIT_ERROR);
    }
  }
  return combineStatuses(statuses);
}

export const runKat = (args: Arguments) =>
  args.options.has('check') ? checkRspFiles(args) : printRsp(args);
