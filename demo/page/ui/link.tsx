/** Opens `to` in a new tab, because navigating this tab would discard the key and the files. */
export const Link = ({ to, children }: { to: string; children: string }) => (
  <a href={to} target="_blank">
    {children}
    <span class="visually-hidden"> (in a new tab)</span>
  </a>
);
