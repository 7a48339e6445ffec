import { getFamilyColor, families, getFamilyDescription, getFamilyName } from '../catalog.ts';
import { Link } from '../ui/link.tsx';

export const Glossary = () => (
  <div class="card">
    <div class="card-head">
      <h3>What the names mean</h3>
      <p class="hint">
        More on <Link to="docs/choosing.html#categories">categories</Link>,{' '}
        <Link to="docs/choosing.html#the-families">the families</Link> and{' '}
        <Link to="docs/security.html">their security</Link>
      </p>
    </div>
    <dl class="glossary">
      <div>
        <dt>Category</dt>
        <dd>NIST’s scale of strength: 1, 3 and 5 claim that of AES‑128, AES‑192 and AES‑256.</dd>
      </div>
      {families.map((family) => (
        <div>
          <dt>
            <span class="shape" style={{ color: getFamilyColor(family) }} /> {getFamilyName(family)}
          </dt>
          <dd>{getFamilyDescription(family)}</dd>
        </div>
      ))}
    </dl>
  </div>
);
