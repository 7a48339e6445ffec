// Selects the trusted signatures of a request (RFC 9421), and builds their signature bases.
import { isSignatureError, type SignatureParameters, verifySignature } from 'http-message-sig';
import { getKeyIndex } from '../jose/key-list.ts';
import { resolveKeys, type TrustedKeys } from '../jose/key-selection.ts';
import type { PublicKey } from '../types.ts';
import { describeRequest } from './components.ts';
import { createMalformedError, createRequestError } from './errors.ts';
import { decodeByteSequence, getKeyIdHint, type Member, splitMembers } from './fields.ts';

const MAX_SIGNATURE_INPUT_LENGTH = 2048;

/** A signature that has been parsed, but not verified. */
export interface ParsedSignature {
  base: Uint8Array;
  signature: Uint8Array;
  components: string[];
  parameters: SignatureParameters;
}

/** A member of Signature-Input whose `keyid` is the id of the trusted `key`. */
export interface TrustedMember<Key> extends Member {
  key: Key;
  keyid: string;
}

function readSignatureInput(headers: Headers): Member[] {
  const field = headers.get('signature-input');
  if (!field || !headers.has('signature')) {
    throw createMalformedError('The request must have the headers Signature and Signature-Input');
  }
  if (field.length > MAX_SIGNATURE_INPUT_LENGTH) {
    throw createMalformedError(
      `Signature-Input must be at most ${MAX_SIGNATURE_INPUT_LENGTH} characters; received ${field.length}`,
    );
  }
  const members = splitMembers(field);
  if (!members.some(({ value }) => /^\(.*\)/.test(value))) {
    throw createMalformedError('Signature-Input must be a dictionary of inner lists');
  }
  return members;
}

/**
 * Resolves to the members of Signature-Input that have a trusted key, or throws `UNKNOWN_KEY` if
 * there are none. If `keys` is a resolver, it is called for each `keyid` until its result contains
 * the key of any member.
 */
export async function selectSignatures<Key extends PublicKey>(
  headers: Headers,
  keys: TrustedKeys<Key>,
): Promise<TrustedMember<Key>[]> {
  const members = readSignatureInput(headers).flatMap((member) => {
    const keyid = getKeyIdHint(member);
    return keyid ? [{ ...member, keyid }] : [];
  });
  const resolverErrors: unknown[] = [];
  for (const { keyid } of members) {
    try {
      const { byId } = await getKeyIndex(await resolveKeys(keys, { kid: keyid }));
      const trustedMembers = members
        .filter((member) => byId.has(member.keyid))
        .map((member) => ({ ...member, key: byId.get(member.keyid)! }));
      if (trustedMembers.length > 0) return trustedMembers;
    } catch (error) {
      // The lookup of a proxy's key may fail while the client's key is cached.
      resolverErrors.push(error);
    }
  }
  if (resolverErrors.length > 0) throw resolverErrors[0];
  throw createRequestError('UNKNOWN_KEY', 'No keyid in Signature-Input is the id of a trusted key');
}

function readSignatureBytes(headers: Headers, label: string): Uint8Array {
  const member = splitMembers(headers.get('signature')).findLast(({ name }) => name === label);
  const signature = member && decodeByteSequence(member.value);
  if (signature) return signature;
  throw createMalformedError(
    'Signature must have a byte sequence for the label in Signature-Input',
  );
}

/**
 * Returns the entries of `headers` that the component `list` names. Throws `INVALID_ARGUMENT` for a
 * component with a parameter or for 32 consecutive spaces or tabs, on which http-message-sig takes
 * quadratic time.
 */
function readNamedHeaders(headers: Headers, { value: list }: Member): [string, string][] {
  const [identifiers = ''] = list.split(')', 1);
  if (/;|"signature(-input)?"/.test(identifiers)) {
    throw createMalformedError(
      'A covered component must not have a parameter, or be "signature" or "signature-input"',
    );
  }
  const named = [...headers].filter(([name]) => identifiers.includes(`"${name}"`));
  for (const [name, value] of named) {
    if (/[\t ]{32}/.test(value)) {
      throw createMalformedError(
        `The header ${name} must have fewer than 32 consecutive spaces or tabs`,
      );
    }
  }
  return named;
}

/** Parses `member` of Signature-Input, and ignores the other signatures of `request`. */
export async function parseSignature(request: Request, member: Member): Promise<ParsedSignature> {
  const signature = readSignatureBytes(request.headers, member.name);
  const message = describeRequest(request, [
    ...readNamedHeaders(request.headers, member),
    ['signature-input', `${member.name}=${member.value}`],
    ['signature', `${member.name}=::`],
  ]);
  // http-message-sig passes the signature base only to a verifier. `recordBase` stores the base and
  // returns true, and `policy` has no requirements. verify.ts performs the checks instead, so that
  // each check has its own error code.
  let base!: Uint8Array;
  const recordBase = (data: Uint8Array) => ((base = data), true);
  try {
    const { components, parameters } = await verifySignature(message, {
      policy: {
        algorithms: [''],
        requiredComponents: [],
        requiredParameters: [],
        clockSkew: Number.MAX_SAFE_INTEGER,
      },
      resolveVerifier: () => ({ algorithm: '', verify: recordBase }),
    });
    return { base, signature, components: components.map(({ name }) => name), parameters };
  } catch (error) {
    if (!isSignatureError(error)) throw error;
    // With this `policy`, `PolicyViolation` occurs only if the signature has an `alg` parameter.
    if (error.code === 'PolicyViolation') {
      const reason =
        'The signature must have no alg parameter, because the key determines the algorithm';
      throw createRequestError('INVALID_SIGNATURE', reason);
    }
    throw createMalformedError(`The signature is malformed: ${error.message}`, { cause: error });
  }
}
