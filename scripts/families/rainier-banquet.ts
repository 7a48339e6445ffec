/**
 * Counts the Keccak permutations for the seed tree, commitments and tapes of one Rainier or Banquet
 * repetition, both with and without the hidden party.
 */
export function countPartyPermutations(
  partyCount: number,
  tapePermutations: number,
): [all: number, opened: number] {
  const depth = Math.ceil(Math.log2(partyCount));
  let all = partyCount * (1 + tapePermutations);
  for (let height = 1; height <= depth; height++) all += Math.ceil(partyCount / 2 ** height);
  return [all, all - depth - 1 - tapePermutations];
}
