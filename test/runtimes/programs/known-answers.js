// Runs in every host, so it uses only ECMAScript. The test checks the returned values.
export const toHex = (bytes) => bytes.toHex();
export const fromHex = (text) => Uint8Array.fromHex(text);

/** The results of `verify` on `message` and on `message` with one more byte. */
const verifyWithAndWithoutChange = async (verifyMessage, message) => [
  await verifyMessage(message),
  await verifyMessage(Uint8Array.of(...message, 0)),
];

async function computeKnownAnswer(hazmat, record, build) {
  const { set } = record;
  const message = fromHex(record.message);
  const { publicKey, secretKey } = await hazmat.keygen(set, fromHex(record.seed), { build });
  const signature = await hazmat.sign(set, secretKey, message, fromHex(record.coins), { build });
  const verifyMessage = (bytes) => hazmat.verify(set, publicKey, bytes, signature, { build });
  const results = await verifyWithAndWithoutChange(verifyMessage, message);
  return { set, build, publicKey: toHex(publicKey), signature: toHex(signature), results };
}

/** Runs `records` on the SIMD and scalar modules, and through the main entry point's key API. */
export async function computeKnownAnswers({ headsign, hazmat }, records) {
  const rows = [];
  for (const record of records) {
    for (const build of ['simd', 'scalar']) {
      rows.push(await computeKnownAnswer(hazmat, record, build));
    }
    const { publicKey } = await headsign.importSecretKey(record.set, fromHex(record.secretKey));
    const { signature } = rows.at(-1);
    const verifyMessage = (message) => publicKey.verify({ message, signature: fromHex(signature) });
    rows.push({
      set: record.set,
      build: headsign.selectedBuild(),
      publicKey: toHex(publicKey.toBytes()),
      signature,
      results: await verifyWithAndWithoutChange(verifyMessage, fromHex(record.message)),
    });
  }
  return rows;
}

/** Repeats `records` during JIT optimisation, and returns the runs whose output changed. */
export async function warmUpModules({ hazmat }, records) {
  const changed = [];
  for (const record of records) {
    for (const build of ['simd', 'scalar']) {
      const first = JSON.stringify(await computeKnownAnswer(hazmat, record, build));
      const deadline = Date.now() + 700;
      for (let round = 0; round < 3 || Date.now() < deadline; round++) {
        const current = JSON.stringify(await computeKnownAnswer(hazmat, record, build));
        if (current !== first) changed.push({ set: record.set, build, round });
        // Some engines install optimised code only between tasks.
        await new Promise((resolve) => setTimeout(resolve, 0));
      }
    }
  }
  return changed;
}
