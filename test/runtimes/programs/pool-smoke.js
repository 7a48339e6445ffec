// Uses each kind of pool task once, and checks the results on the calling thread.
export async function runPoolSmokeTest(pool, id) {
  try {
    const { publicKey, secretKey } = await pool.generateKeyPair(id);
    const message = new Uint8Array([1, 2, 3]);
    const signature = await pool.sign(secretKey, message);
    const items = [message, new Uint8Array(3)].map((m) => ({ publicKey, message: m, signature }));

    const chunk = new Uint8Array(1 << 20);
    const source = [chunk, chunk, message];
    const progress = [];
    const streamed = await pool.signStream(secretKey, source, {
      onProgress: (bytes) => progress.push(bytes),
    });

    const controller = new AbortController();
    const infiniteSource = { [Symbol.iterator]: () => ({ next: () => ({ value: chunk }) }) };
    const aborted = await pool
      .signStream(secretKey, infiniteSource, {
        signal: controller.signal,
        onProgress: () => controller.abort('stopped'),
      })
      .catch((reason) => reason);

    return {
      signed: await publicKey.verify({ message, signature }),
      many: await pool.verifyMany(items),
      streamed: await publicKey.verifyStream({ source, signature: streamed }),
      progress,
      aborted,
    };
  } finally {
    await pool.close();
  }
}
