// Signs one request, sends it and prints the response. The method is POST if BODY is present.
import { readFile } from 'node:fs/promises';
import { importSecretKey, type JwkInput } from 'headsign';
import { signRequest } from 'headsign/http';

function parseKey(text: string): JwkInput {
  try {
    return JSON.parse(text.trim()) as JwkInput;
  } catch {
    // The error message of `JSON.parse` would quote the secret key.
    throw new Error('The key file must be an unencrypted JWK in UTF-8');
  }
}

async function main([keyPath, url, body]: string[]): Promise<number> {
  if (!keyPath || !url) throw new Error('Usage: client.mts NAME.key URL [BODY]');
  const key = await importSecretKey(parseKey(await readFile(keyPath, 'utf8')));
  const request = new Request(url, body === undefined ? {} : { method: 'POST', body });
  const response = await fetch(await signRequest(key, request), { redirect: 'manual' });
  console.log(response.status, (await response.text()).trim());
  return response.ok ? 0 : 1;
}

main(process.argv.slice(2)).then(
  (status) => (process.exitCode = status),
  ({ message, cause }: Error) => {
    console.error(cause instanceof Error ? `${message}: ${cause.message}` : message);
    process.exitCode = 2;
  },
);
