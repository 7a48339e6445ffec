// One record in IndexedDB, which can store a non-extractable CryptoKey but not a SecretKey.
export interface KeyRecord {
  protectedKey: string;
  wrappingKey: CryptoKey;
}

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('signing');
    request.onupgradeneeded = () => request.result.createObjectStore('keys');
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error!);
  });
}

async function runTransaction(
  createRequest: (store: IDBObjectStore) => IDBRequest,
): Promise<unknown> {
  const database = await openDatabase();
  const transaction = database.transaction('keys', 'readwrite', { durability: 'strict' });
  const request = createRequest(transaction.objectStore('keys'));
  database.close();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error!);
  });
}

export const readKeyRecord = () =>
  runTransaction((store) => store.get('key')) as Promise<KeyRecord | undefined>;
export const writeKeyRecord = (record: KeyRecord) =>
  runTransaction((store) => store.put(record, 'key'));
