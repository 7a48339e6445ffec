import { rows } from './catalog.ts';
import { describeBrowserLimitation } from './browser-support.ts';
import { Icon } from './ui/icon.tsx';
import { Link } from './ui/link.tsx';
import { Notice } from './ui/notice.tsx';

const limitation = describeBrowserLimitation();

export const Intro = () => (
  <div class="intro">
    <div>
      <h1>Post-quantum signatures that rest on no lattice</h1>
      <p>
        {rows.length} algorithms from one C core, running here as WebAssembly. Your files and secret
        keys stay in this tab: the page stores nothing and sends nothing. To use them in a program,
        read <Link to="README.html">the docs</Link>.
      </p>
    </div>
    <p class="warning" role="note">
      <Icon name="warning" />
      <span>
        <strong>These schemes are not standards, and this library is unaudited.</strong> To protect
        something real, use a <Link to="docs/hybrids.html">hybrid key</Link>. If you need a
        standard, use ML‑DSA or SLH‑DSA.
      </span>
    </p>
    {limitation && <Notice tone="info">{limitation}</Notice>}
  </div>
);
